"""Reading chosen columns of a file with one pair a row: any table, or text with ` ||| ` between them."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.delimited import (
    CSV_SEPARATORS,
    SAMPLE_ROWS,
    Cells,
    guess_separator,
    is_named_csv,
    is_quoted,
    plain_rows,
    quoted_rows,
)
from mtdisparity.io.headers import find_header
from mtdisparity.io.lines import iter_raw_blocks, normalize
from mtdisparity.io.segments import is_workbook_or_records
from mtdisparity.io.tables import read_headless, table_with
from mtdisparity.text.languages import SIDE_TITLES, side_named

logger = logging.getLogger(__name__)

SEPARATOR_NAMES = {"tab": "\t", r"\t": "\t"}
EXCEL_HINT = re.compile(r"sep=(.)\s*")

Languages = tuple[str | None, str | None]


def read_delimited(
    path: Path,
    columns: Sequence[str] | int,
    separator: str | None = None,
    quoting: str = "auto",
    encoding: str = "utf-8",
    skip_lines: int = 0,
    languages: Languages = (None, None),
) -> Iterator[tuple[str, ...]]:
    """`columns` are numbers from 1, names in a header row, or just how many there are to read.

    Without a header, an empty line inside the file is an empty pair, so that line numbers hold.
    """
    if is_workbook_or_records(path):
        raw_rows: Iterable[Cells] = read_headless(path, encoding)[skip_lines:]
        separator = "\t"
    else:
        raw_rows, separator = _text_rows(path, separator, quoting, encoding, skip_lines)
    rows = ((number, [normalize(cell) for cell in cells]) for number, cells in raw_rows)
    if isinstance(columns, int):
        return _pick(path, *_by_side(path, rows, None, columns, languages), separator, None)
    if all(column.isdecimal() for column in columns):
        indices = [int(column) - 1 for column in columns]
        if min(indices) < 0:
            raise InputError("`columns` are numbered from 1", path)
        return _pick(path, *_by_side(path, rows, indices, len(indices), languages), separator, None)
    wanted = [normalize(column).casefold() for column in columns]
    _, header, below = table_with(path, [rows], wanted, str.casefold)
    names = [cell.casefold() for cell in header[1]]
    if repeated := [name for name in wanted if names.count(name) > 1]:
        raise InputError(f"two columns are named {repeated[0]}; rename one", path, header[0])
    return _pick(path, (row for row in below if any(row[1])), [*map(names.index, wanted)], separator, header)


def _text_rows(
    path: Path, separator: str | None, quoting: str, encoding: str, skip_lines: int
) -> tuple[Iterator[Cells], str]:
    """The rows, and their separator. A corpus may be too large to cut into cells all at once."""
    blocks = list(iter_raw_blocks(path, encoding))
    if nuls := sum(block.count("\0") for block in blocks):
        logger.warning("%s: NUL characters read as white space: %d", path, nuls)
    if not skip_lines and (hint := EXCEL_HINT.fullmatch(next(_lines(blocks, 0), ""))):
        separator, skip_lines = separator or hint[1], 1
    separator = SEPARATOR_NAMES.get(separator or "", separator) or _separator(path, blocks, skip_lines)
    if quoting == "csv" and len(separator) > 1:
        raise InputError(f"CSV quoting needs a separator of one character, not {separator!r}", path)
    lines = _lines(blocks, skip_lines)
    if is_quoted(next((block for block in blocks if '"' in block), ""), separator, quoting, path):
        ended = (line.replace("\r", " ").rstrip(" ") + "\n" for line in lines)
        return quoted_rows(ended, separator, path, skip_lines + 1, strict=True), separator
    return plain_rows(lines, separator, skip_lines + 1), separator


def _lines(blocks: Sequence[str], skip: int) -> Iterator[str]:
    return islice(chain.from_iterable(block[:-1].split("\n") for block in blocks), skip, None)


def _separator(path: Path, blocks: Sequence[str], skip: int) -> str:
    sample = list(islice(filter(str.strip, _lines(blocks, skip)), SAMPLE_ROWS))
    # Sentences are full of commas, so only a file's name makes them a candidate.
    is_csv = is_named_csv(path)
    separator = guess_separator(sample, ("\t", " ||| ", *(CSV_SEPARATORS if is_csv else ())), is_csv)
    if sample and not separator:
        message = "cannot tell what separates the columns; set `separator` (--separator)"
        raise InputError(message, path, skip + 1)
    return separator or "\t"


def _by_side(
    path: Path, rows: Iterator[Cells], given: list[int] | None, count: int, languages: Languages
) -> tuple[Iterator[Cells], list[int]]:
    """The rows below a header such as `source,target` or `id,ja,ko`, if any, and the columns to read."""

    def columns_of_sides(cells: list[str]) -> list[list[int]]:
        sides = [side_named(cell, *languages) for cell in cells]
        return [[index for index, side in enumerate(sides) if side == name] for name in SIDE_TITLES]

    # Both sides count as one heading, so that a later pair such as `Source, Target` stays a pair.
    header, below = find_header(rows, lambda cells: all(columns_of_sides(cells)))
    if not header:
        top = list(islice(below, SAMPLE_ROWS))
        if not given and any(any(cells[count:]) for _, cells in top):
            logger.warning("warning: %s: only its first %d columns are read; see `columns`", path, count)
        return chain(top, below), given or list(range(count))
    number, cells = header
    sources, targets = columns_of_sides(cells)
    indices = given or sources + targets
    if len(indices) != count or indices[0] not in sources or not set(indices[1:]) <= set(targets):
        message = f"this is a header ({', '.join(cells)}); give `columns` by name, the source first"
        raise InputError(message, path, number)
    logger.info("%s: line %d is a header, not a pair", path, number)
    return (row for row in below if any(row[1])), indices


def _pick(
    path: Path, rows: Iterable[Cells], indices: Sequence[int], separator: str, model: Cells | None
) -> Iterator[tuple[str, ...]]:
    """The chosen cells of each row. A row wider than the first may have the separator inside its text."""
    empty_rows, needed = 0, max(indices) + 1
    for number, cells in rows:
        if not any(cells):
            empty_rows += 1
            continue
        model = model or (number, cells)
        if len(cells) < needed:
            message = f"expected {needed} columns separated by {separator!r}, but found {len(cells)}"
            raise InputError(
                f"{message}; mend the row, or set `separator`, `columns` or `skip_lines`", path, number
            )
        if any(cells[len(model[1]) :]):
            message = f"found {len(cells)} columns, but line {model[0]} has {len(model[1])}"
            raise InputError(
                f"{message}; if {separator!r} is part of the text, use a file a language", path, number
            )
        yield from [("",) * len(indices)] * empty_rows
        empty_rows = 0
        yield tuple(cells[index] for index in indices)
