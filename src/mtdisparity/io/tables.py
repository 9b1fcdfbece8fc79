"""One reader for tables as people and programs save them: CSV, TSV, xlsx, JSON Lines, JSON and Parquet."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.delimited import (
    CSV_SEPARATORS,
    SAMPLE_ROWS,
    Cells,
    guess_separator,
    is_quoted,
    plain_rows,
    quoted_rows,
)
from mtdisparity.io.encodings import decode_chunks
from mtdisparity.io.files import read_whole
from mtdisparity.io.headers import CountHeadings, find_header
from mtdisparity.io.lines import compose
from mtdisparity.io.records import is_json, json_rows, parquet_rows
from mtdisparity.io.tidy import unguard_formula
from mtdisparity.io.workbooks import worksheet_rows

SEPARATORS = ("\t", *CSV_SEPARATORS, "|")
PANDAS_INDEX = "Unnamed: 0"
"""What pandas calls the first column if it has no heading, as when it holds a frame's index."""
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e-\d{1,3}|e\+?\d{1,2})?", re.IGNORECASE | re.ASCII)
_MINUS_SIGNS = str.maketrans("−–—‐‑", "-----")


Required = Sequence[str | tuple[str, ...]]
"""Columns by their keys. Of those in a tuple, any one will do."""


class MissingColumns(InputError):
    """No row of a table has the headings that were asked for."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


class Sheet(NamedTuple):
    columns: dict[str, str]
    """Each column's key (see `column_key`) and its heading as written."""
    rows: list[Row]


class _Grid(NamedTuple):
    rows: Iterable[Cells]
    from_spreadsheet: bool
    """Whether it may have guarded formulas, repeated headers and empty rows at its end."""


def first_present(keys: Iterable[str], columns: Container[str]) -> str:
    """The first of a column's usual keys that a table has, or an empty string."""
    return next((key for key in keys if key in columns), "")


def missing_columns(required: Required, columns: Container[str]) -> list[str]:
    choices = ([keys] if isinstance(keys, str) else keys for keys in required)
    return [keys[0] for keys in choices if not any(key in columns for key in keys)]


@lru_cache(maxsize=1024)  # Each row's first cell is looked at, in case it repeats the header.
def column_key(heading: str) -> str:
    """`Text Hash`, `text-hash` and `TEXT_HASH` are all `text_hash`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", heading).casefold()).strip("_")


@lru_cache(maxsize=4096)
def parse_number(text: str) -> float | None:
    """The value of `+1`, `1.0`, `1,0`, `−1` or `１`; None for anything that is no finite number."""
    plain = unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).strip().removeprefix("'")
    return float(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None


def read_sheet(
    path: Path,
    required: Required,
    encoding: str = "utf-8",
    key: Callable[[str], str] = column_key,
    *,
    quoting: str = "csv",
    every_row: bool = False,
) -> Sheet:
    """The rows under the first header that has all the `required` column keys.

    Cells are composed (NFC) and stripped, and keep the line breaks inside them. `quoting` is `csv`, `none`
    for quotes that are text, or `auto` to tell which from the file. Titles above the header are passed over.
    So are empty rows and repeats of the header, unless `every_row` says that a row's place is its meaning.
    """

    grids = _grids(path, encoding, quoting, _counting(required, key))
    place, header, rows = table_with(path, [_cleaned(grid) for grid in grids], required, key)
    if not every_row:
        return under_header(path, header, without_filler(rows, header[1], key), key)
    header[1][0] = header[1][0] or PANDAS_INDEX
    return under_header(path, header, _up_to_the_end(rows, grids[place], len(header[1])), key)


def table_with(
    path: Path, worksheets: Iterable[Iterable[Cells]], required: Required, key: Callable[[str], str]
) -> tuple[int, Cells, Iterator[Cells]]:
    """The place of the one worksheet that has the `required` columns, its header, and the rows below."""
    present = _counting(required, key)
    found, others = [], []
    for place, worksheet in enumerate(worksheets):
        header, rows = find_header(worksheet, present if required else any, len(required) or 1)
        if header:
            found.append((place, header, rows))
        else:
            others += [cells for _, cells in islice(rows, SAMPLE_ROWS) if any(cells)]
    if len(found) > 1:
        raise InputError("several worksheets hold such a table; save each as a file of its own", path)
    if not (found or required):
        raise InputError("the file is empty; write it again", path)
    if not found:
        closest = max(others, key=lambda cells: (present(cells), sum(map(bool, cells))), default=[])
        missing = ", ".join(missing_columns(required, set(map(key, closest))))
        headings = ", ".join(cell[:60] for cell in closest[:20]) or "nothing"
        expected = f"expected {', '.join(missing_columns(required, ()))} (found: {headings})"
        raise MissingColumns(f"no header row has the column(s) {missing}; {expected}", path)
    return found[0]


def _counting(required: Required, key: Callable[[str], str]) -> CountHeadings:
    return lambda cells: len(required) - len(missing_columns(required, set(map(key, cells))))


def read_headless(
    path: Path, encoding: str = "utf-8", *, quoting: str = "csv", separators: Sequence[str] = SEPARATORS
) -> list[Cells]:
    """The non-empty rows of a table that needs no header; of a workbook, those of its widest worksheet."""
    grids = _grids(path, encoding, quoting, lambda cells: 0, separators)
    tables = ([row for row in _cleaned(grid) if any(row[1])] for grid in grids)
    return max(tables, key=lambda rows: sum(len(cells) - 1 for _, cells in rows[:SAMPLE_ROWS]), default=[])


def _grids(
    path: Path,
    encoding: str,
    quoting: str,
    headings_in: CountHeadings,
    separators: Sequence[str] = SEPARATORS,
) -> list[_Grid]:
    """A file's rows, told by its content: one grid, or one for each worksheet."""
    content = read_whole(path)
    if content.startswith(b"PK\x03\x04"):
        return [_Grid(rows, True) for rows in worksheet_rows(path, content)]
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this is an old or encrypted Excel file; save it as .xlsx or CSV", path)
    if content.startswith(b"PAR1\x15"):
        return [_Grid(parquet_rows(path, content), False)]
    text = table_text(path, content, encoding)
    if is_json(path, text):
        return [_Grid(json_rows(path, text), False)]
    sample = [line.rstrip("\r\n") for line in islice(filter(str.strip, _lines(text)), SAMPLE_ROWS)]
    separator = guess_separator(sample, separators, quoting == "csv", headings_in) or "\t"
    cut_by = {way: [headings_in(line.split(way)) for line in sample] for way in (separator, None)}
    if any(cut_by[None]) and not any(cut_by[separator]) and not any(mark in text for mark in '",;'):
        # Spaces separate the columns, as in Google's files of average MQM scores.
        return [_Grid(enumerate(map(str.split, _lines(text)), 1), True)]
    if is_quoted(text, separator, quoting, path):
        return [_Grid(quoted_rows(io.StringIO(text, newline=""), separator, path), True)]
    return [_Grid(plain_rows(_lines(text), separator), True)]


def table_text(path: Path, content: bytes, encoding: str) -> str:
    text = "".join(decode_chunks(iter([content]), encoding, str(path)))
    return text.replace("\ufeff", "").removesuffix("\x1a")


def _lines(text: str) -> Iterator[str]:
    end = "\n" if "\n" in text else "\r"
    return (line[0] for line in re.finditer(f"[^{end}]*{end}|[^{end}]+", text))


def _cleaned(grid: _Grid) -> Iterator[Cells]:
    for line, cells in grid.rows:
        texts = [cell if cell.isascii() else compose(cell) for cell in map(str.strip, cells)]
        yield line, list(map(unguard_formula, texts)) if grid.from_spreadsheet else texts


def without_filler(
    rows: Iterable[Cells], headings: list[str], key: Callable[[str], str] = column_key
) -> Iterator[Cells]:
    """The rows that are neither empty nor a repeat of the header."""
    keys = [key(heading) for heading in headings]
    for line, cells in rows:
        padded = cells + [""] * (len(keys) - len(cells))
        if any(cells) and not all(key(cell) == name for cell, name in zip(padded, keys, strict=False)):
            yield line, cells


def _up_to_the_end(rows: Iterable[Cells], grid: _Grid, width: int) -> list[Cells]:
    """Where there is one column, a last empty cell may be an empty segment, and so it stays."""
    kept = list(rows)
    while grid.from_spreadsheet and kept and not any(kept[-1][1]) and not width == len(kept[-1][1]) == 1:
        kept.pop()
    return kept


def under_header(
    path: Path, header: Cells, rows: Iterable[Cells], to_key: Callable[[str], str] = column_key
) -> Sheet:
    header_line, headings = header
    keys = [to_key(heading) for heading in headings]
    for key, count in Counter(keys).items():
        if key and count > 1:
            raise InputError(f"the column {key!r} appears twice; rename or remove one", path, header_line)
    sheet = Sheet({key: heading for key, heading in zip(keys, headings, strict=True) if key}, [])
    for line, cells in rows:
        if any(cells[len(keys) :]):
            message = f"the row has {len(cells)} cells and the header {len(keys)}"
            raise InputError(f"{message}; put quotes around a cell that holds the separator", path, line)
        padded = cells + [""] * (len(keys) - len(cells))
        sheet.rows.append(Row(line, {key: cell for key, cell in zip(keys, padded, strict=False) if key}))
    return sheet
