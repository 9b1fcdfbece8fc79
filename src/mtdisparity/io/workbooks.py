"""The rows of an xlsx file, at a cost that follows its filled cells."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.delimited import Cells
from mtdisparity.io.files import refuse_expansion

MAX_ROWS = 1_048_576  # Excel's own limit.


def worksheet_rows(path: Path, content: bytes) -> list[list[Cells]]:
    """The rows of each worksheet, up to the last that holds a value."""
    import openpyxl  # Slow to import, and most sheets are CSV.

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            refuse_expansion(sum(part.file_size for part in archive.infolist()), len(content), path)
        # openpyxl warns of styles and extensions that it would not write back.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            sheets = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()  # The stated size counts formatted cells, or is plain wrong.
            return [list(_filled(path, sheet.iter_rows(values_only=True))) for sheet in sheets]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, LookupError, OSError, SyntaxError, TypeError, ValueError):
        raise InputError("this is not a readable .xlsx file; save it again as .xlsx or CSV", path) from None


def _filled(path: Path, rows: Iterable[Sequence[object]]) -> Iterator[Cells]:
    """Empty rows and cells are given only where something follows them."""
    previous = 0
    for line, values in enumerate(rows, 1):
        if line > MAX_ROWS:
            raise InputError(f"a worksheet goes past the limit of {MAX_ROWS:,} rows; save it as CSV", path)
        if values.count(None) == len(values):
            continue
        yield from ((empty, []) for empty in range(previous + 1, line))
        width = max(column for column, value in enumerate(values, 1) if value is not None)
        yield line, [_text(value) for value in values[:width]]
        previous = line


def _text(value: object) -> str:
    # This is how Excel stores a carriage return, and openpyxl leaves it so.
    return "" if value is None else str(value).replace("_x000D_", "\r")
