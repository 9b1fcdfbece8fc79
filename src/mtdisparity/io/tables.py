"""One reader for tables as people and spreadsheets save them: CSV, TSV or xlsx."""

import codecs
import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.files import open_binary
from mtdisparity.io.tidy import unguard_formula

DELIMITERS = ",;\t|"
HEADER_SEARCH_ROWS = 50
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?", re.IGNORECASE | re.ASCII)
_MINUS_SIGNS = str.maketrans("−–—‐‑", "-----")

Cells = tuple[int, list[str]]


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


class Sheet(NamedTuple):
    columns: dict[str, str]
    """Each column's key (see `column_key`) and its heading as written."""
    rows: list[Row]


def column_key(heading: str) -> str:
    """`Text Hash`, `text-hash` and `TEXT_HASH` are all `text_hash`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", heading).casefold()).strip("_")


def parse_number(text: str) -> float | None:
    """The value of `+1`, `1.0`, `1,0`, `−1` or `１`; None for anything that is no finite number."""
    plain = unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).strip().removeprefix("'")
    return float(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None


def read_sheet(
    path: Path, required: Sequence[str], encoding: str = "utf-8", key: Callable[[str], str] = column_key
) -> Sheet:
    """The rows under the first header that has all the `required` column keys.

    Titles above the header, empty rows and repeats of the header are passed over.
    """
    found = []
    closest: set[str] = set()
    for rows in _readings(path, encoding):
        for line, cells in _first_rows(rows):
            present = set(required) & set(map(key, cells))
            closest = max(closest, present, key=len)
            if len(present) == len(required):
                found.append(_under_header(path, (line, cells), rows, key))
                break
    if len(found) > 1:
        raise InputError("several worksheets hold such a table; save each as a file of its own", path)
    if not found:
        missing = ", ".join(name for name in required if name not in closest)
        raise InputError(f"no header row has the column(s) {missing}; expected {', '.join(required)}", path)
    return found[0]


def read_headless(path: Path, encoding: str = "utf-8") -> list[Cells]:
    """The non-empty rows of a table with no header, under the delimiter that splits it most."""

    def width(rows: Iterator[Cells]) -> int:
        return sum(len(cells) - 1 for _, cells in _first_rows(rows))

    widths = [width(rows) for rows in _readings(path, encoding)]
    return list(_readings(path, encoding)[widths.index(max(widths))])


def _first_rows(rows: Iterator[Cells]) -> Iterator[Cells]:
    """For telling readings apart: under a delimiter that the file does not use, stray quotes are no fault."""
    with suppress(InputError):
        yield from islice(rows, HEADER_SEARCH_ROWS)


def _under_header(path: Path, header: Cells, rows: Iterable[Cells], to_key: Callable[[str], str]) -> Sheet:
    header_line, headings = header
    keys = [to_key(heading) for heading in headings]
    for key in keys:
        if key and keys.count(key) > 1:
            raise InputError(f"the column {key!r} appears twice; rename or remove one", path, header_line)
    sheet = Sheet({key: heading for key, heading in zip(keys, headings, strict=True) if key}, [])
    for line, cells in rows:
        if any(cells[len(keys) :]):
            message = f"the row has {len(cells)} cells and the header {len(keys)}"
            raise InputError(f"{message}; put quotes around a cell that holds the separator", path, line)
        padded = cells + [""] * (len(keys) - len(cells))
        if not all(to_key(cell) == key for cell, key in zip(padded, keys, strict=False)):
            sheet.rows.append(Row(line, {key: cell for key, cell in zip(keys, padded, strict=False) if key}))
    return sheet


def _readings(path: Path, encoding: str) -> list[Iterator[Cells]]:
    """The ways to see a file as rows: one a worksheet, or one a delimiter."""
    with open_binary(path) as stream:
        content = stream.read()
    if content.startswith(b"PK\x03\x04"):
        return _worksheets(path, content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this is an old or encrypted Excel file; save it as .xlsx or CSV", path)
    text = _decode(path, content, encoding)
    return [_non_empty(_split(path, text, delimiter)) for delimiter in DELIMITERS]


def _decode(path: Path, content: bytes, encoding: str) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS.items() if content.startswith(mark)), encoding)
    try:
        return content.decode(encoding).replace("\ufeff", "").removesuffix("\x1a")
    except LookupError:
        raise InputError(f"unknown `encoding` {encoding!r}; try utf-8, cp932 or cp949", path) from None
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        message = f"the text is not {encoding}; save it as UTF-8, or set `encoding` (such as cp932 or cp1252)"
        raise InputError(message, path, line) from None


def _split(path: Path, text: str, delimiter: str) -> Iterator[Cells]:
    # A quote that is never closed swallows the rest of the file, and then this last row with it.
    last = "\x00end"
    reader = csv.reader(
        io.StringIO(f"{text}\n{last}", newline=""), delimiter=delimiter, skipinitialspace=True
    )
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(last):
                if cells == [last]:
                    return
                break
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        pass
    raise InputError("a quotation mark is never closed; close or remove it", path, line)


def _worksheets(path: Path, content: bytes) -> list[Iterator[Cells]]:
    import openpyxl  # Slow to import, and most sheets are CSV.

    try:
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError):
        raise InputError("this is not a readable .xlsx file; save it again as .xlsx or CSV", path) from None
    return [_non_empty(enumerate(sheet.iter_rows(values_only=True), 1)) for sheet in book.worksheets]


def _non_empty(rows: Iterable[tuple[int, Sequence[object]]]) -> Iterator[Cells]:
    for line, values in rows:
        texts = ("" if value is None else unicodedata.normalize("NFC", str(value)) for value in values)
        cells = [unguard_formula(text.strip()) for text in texts]
        if any(cells):
            yield line, cells
