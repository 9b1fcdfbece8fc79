"""Tidy TSV files that programs read back exactly and spreadsheets never run as formulas."""

import csv
import math
import re
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from mtdisparity.io.files import write_text

Tables = TypeVar("Tables")

_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?(e[+-]?\d+)?")
_NAME_COLUMNS = ("system", "baseline", "metric", "label", "domain", "tags")


def guard_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would evaluate."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _cell(value: object) -> object:
    if isinstance(value, str):
        return guard_formula(re.sub(r"[\t\r\n]+", " ", value))
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value + 0.0:.8g}"  # Adding 0.0 turns -0 into 0.
    return "" if value is pd.NA or value is None else value


def write_tsv(frame: pd.DataFrame, path: Path) -> None:
    """Write eight significant digits, and an empty cell for a missing value."""
    with write_text(path) as output:
        writer = csv.writer(output, delimiter="\t", lineterminator="\n")
        writer.writerow(map(_cell, frame.columns))
        writer.writerows(map(_cell, row) for row in frame.itertuples(index=False))


def read_tsv(path: Path) -> pd.DataFrame:
    """Read what `write_tsv` wrote. A system called `NA` or `007` keeps its name."""
    frame = pd.read_csv(
        path, sep="\t", keep_default_na=False, na_values=[""], dtype=dict.fromkeys(_NAME_COLUMNS, str)
    )
    for column in frame.columns.intersection(_NAME_COLUMNS):
        frame[column] = frame[column].fillna("").map(unguard_formula).astype(str)
    return frame.rename(columns=unguard_formula)


def write_tables(tables: Any, folder: Path) -> None:
    """Write each field of a dataclass of frames as `<field>.tsv`."""
    for field in fields(tables):
        write_tsv(getattr(tables, field.name), folder / f"{field.name}.tsv")


def read_tables(kind: type[Tables], folder: Path) -> Tables:
    return kind(*(read_tsv(folder / f"{field.name}.tsv") for field in fields(kind)))  # type: ignore[arg-type]
