"""Reading chosen columns of a file with one pair a row: TSV, CSV, or a separator such as ` ||| `."""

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
    below_titles,
    guess_separator,
    is_named_csv,
    is_quoted,
    plain_rows,
    quoted_rows,
)
from mtdisparity.io.lines import iter_raw_blocks, normalize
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
        raw_rows = quoted_rows(ended, separator, path, skip_lines + 1, strict=True)
    else:
        raw_rows = plain_rows(lines, separator, skip_lines + 1)
    rows = ((number, [normalize(cell) for cell in cells]) for number, cells in raw_rows)
    if isinstance(columns, int):
        return _pick(path, *_notice_header(path, rows, None, columns, languages), separator, None)
    if all(column.isdecimal() for column in columns):
        indices = [int(column) - 1 for column in columns]
        if min(indices) < 0:
            raise InputError("`columns` are numbered from 1", path)
        return _pick(path, *_notice_header(path, rows, indices, len(indices), languages), separator, None)
    header, indices = _find_header(path, rows, columns)
    return _pick(path, (row for row in rows if any(row[1])), indices, separator, header)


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


def _find_header(path: Path, rows: Iterator[Cells], columns: Sequence[str]) -> tuple[Cells, list[int]]:
    """Consume rows up to the header, which may stand below a title."""
    wanted = [normalize(column).casefold() for column in columns]
    seen: list[list[str]] = [[]]

    def is_header(cells: list[str]) -> bool:
        seen.append(cells)
        return set(wanted) <= set(map(str.casefold, cells))

    if not (table := below_titles(rows, is_header)):
        found = ", ".join(cell[:30] for cell in max(seen, key=len)) or "nothing"
        raise InputError(
            f"no header row has the columns {', '.join(columns)} (found: {found}); set `columns`", path
        )
    number, cells = next(table)
    names = [cell.casefold() for cell in cells]
    if repeated := [name for name in wanted if names.count(name) > 1]:
        raise InputError(f"two columns are named {repeated[0]}; rename one", path, number)
    return (number, cells), [names.index(name) for name in wanted]


def _notice_header(
    path: Path, rows: Iterator[Cells], given: list[int] | None, count: int, languages: Languages
) -> tuple[Iterator[Cells], list[int]]:
    """The rows below a header such as `source,target` or `id,ja,ko`, if any, and the columns to read."""
    top = []
    for number, cells in islice(rows, SAMPLE_ROWS):
        top.append((number, cells))
        if sum(map(bool, cells)) < 2:
            continue
        sides = [side_named(cell, *languages) for cell in cells]
        sources, targets = ([i for i, side in enumerate(sides) if side == name] for name in SIDE_TITLES)
        if not (sources and targets):
            if not given and any(cells[count:]):
                logger.warning("warning: %s: only its first %d columns are read; see `columns`", path, count)
            break
        indices = given or sources + targets
        if len(indices) != count or indices[0] not in sources or not set(indices[1:]) <= set(targets):
            message = f"this is a header ({', '.join(cells)}); give `columns` by name, the source first"
            raise InputError(message, path, number)
        logger.info("%s: line %d is a header, not a pair", path, number)
        return (row for row in rows if any(row[1])), indices
    return chain(top, rows), given or list(range(count))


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
