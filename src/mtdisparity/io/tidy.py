"""Tidy TSV files that programs read back exactly and spreadsheets never run as formulas."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mtdisparity.io.files import write_text

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

Rows = Iterable[Iterable[object]]

_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?(e[+-]?\d+)?")
_DIGITS = 8
_ROWS_AT_ONCE = 50_000
_BREAKS = re.compile(r"[\t\r\n]+")


def guard_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would evaluate."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def format_rows(rows: Rows, digits: int = _DIGITS) -> str:
    """The first row is the header. Floats get `digits` significant digits; None and NaN stay empty."""
    return _joined([_cell(value, digits) for value in row] for row in rows)


def write_rows(path: Path, rows: Rows, digits: int = _DIGITS) -> None:
    with write_text(path) as output:
        output.write(format_rows(rows, digits))


def write_tsv(frame: "pd.DataFrame", path: Path, separator: str = "\t") -> None:
    with write_text(path) as output:
        output.write(_joined([[_cell(name, _DIGITS) for name in frame.columns]], separator))
        for start in range(0, len(frame), _ROWS_AT_ONCE):
            columns = [
                _cells_of(column, separator)
                for _, column in frame.iloc[start : start + _ROWS_AT_ONCE].items()
            ]
            output.write(_lines_of(columns, separator))


def write_columns(path: Path, columns: Mapping[str, "np.ndarray"], digits: int) -> None:
    """A table of numbers. It needs no pandas."""
    import numpy as np

    with write_text(path) as output:
        output.write(format_rows([columns]))
        for start in range(0, max(map(len, columns.values())), _ROWS_AT_ONCE):
            found = (
                np.unique(one[start : start + _ROWS_AT_ONCE], return_inverse=True) for one in columns.values()
            )
            cells = [
                np.array(_numbers(distinct, digits), object)[codes].tolist() for distinct, codes in found
            ]
            output.write(_lines_of(cells, "\t"))


def plain_types(frame: "pd.DataFrame") -> "pd.DataFrame":
    """Long tables save memory with categories and short integers, which would surprise a caller."""
    plain = {"category": str, "int8": int, "uint8": int, "int32": int}
    return frame.astype({name: plain[kind.name] for name, kind in frame.dtypes.items() if kind.name in plain})


def read_tsv(path: Path, text_columns: Collection[str] = ()) -> "pd.DataFrame":
    """Read what `write_tsv` wrote. Text columns stay as they are, so that `007` is not read as 7."""
    import pandas as pd  # The workflow writes tables too, and must start quickly.

    as_text = dict.fromkeys(text_columns, str)
    frame = pd.read_csv(path, sep="\t", keep_default_na=False, na_values=[""], dtype=as_text)
    for column in frame.columns.intersection(text_columns):
        names = frame[column].fillna("")
        frame[column] = names.map({name: unguard_formula(name) for name in names.unique()}).astype(str)
    return frame.rename(columns=unguard_formula)


def write_tables(tables: Any, folder: Path) -> None:
    """Write each field of a dataclass of frames as `<field>.tsv`."""
    for field in fields(tables):
        write_tsv(getattr(tables, field.name), folder / f"{field.name}.tsv")


def _joined(cells: Rows, separator: str = "\t") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(cells)
    return text.getvalue()


def _cells_of(column: "pd.Series", separator: str) -> list[str]:
    """Long columns repeat a few names and numbers, so each distinct value is formatted and quoted once."""
    import numpy as np

    codes, distinct = column.factorize()
    if column.dtype.kind in "fiub":
        cells = _numbers(distinct, _DIGITS)
    else:
        texts = (str(_cell(value, _DIGITS)) for value in distinct.tolist())
        cells = [text and _joined([[text]], separator).removesuffix("\n") for text in texts]
    return np.array([*cells, ""], object)[codes].tolist()  # A missing value has the code -1.


def _numbers(values: Any, digits: int) -> list[str]:
    if values.dtype.kind != "f":
        return list(map(str, values.tolist()))
    return ["" if cell == "nan" else cell for cell in map(f"%.{digits}g".__mod__, (values + 0.0).tolist())]


def _lines_of(columns: list[list[str]], separator: str) -> str:
    if len(columns) == 1:  # A line with nothing on it would be skipped.
        columns = [[cell or '""' for cell in columns[0]]]
    return "\n".join([*map(separator.join, zip(*columns, strict=True)), ""])


def _cell(value: object, digits: int) -> object:
    if isinstance(value, float):
        return "" if value != value else f"{value + 0.0:.{digits}g}"  # Adding 0.0 turns -0 into 0.
    return guard_formula(_BREAKS.sub(" ", value)) if isinstance(value, str) else value
