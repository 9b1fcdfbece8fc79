"""Declaring tidy tables, and keeping them in a folder."""

import json
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.io.files import write_lines
from mtdisparity.io.tidy import read_tsv, write_tsv

Compute = Callable[[Any], pd.DataFrame]
PAIR = ("system", "baseline")
ONE_SET, SUITE = "one set", "suite"
_EMPTY_TABLES = "empty.json"
"""Holds the columns of the tables that have no rows, and so no file."""


class Scale(NamedTuple):
    """How one metric's scores are shown."""

    label: str
    direction: int
    step: float
    decimals: int

    @property
    def heading(self) -> str:
        return self.label if self.direction > 0 else f"{self.label} (lower is better)"


def where(frame: pd.DataFrame, **values: object) -> pd.DataFrame:
    """The rows that have these values."""
    matches = [(frame[column] == value).to_numpy(bool, na_value=False) for column, value in values.items()]
    return frame[np.logical_and.reduce(matches)] if matches else frame


def table(*text_columns: str, only: str = "") -> Callable[[Compute], "cached_property[pd.DataFrame]"]:
    """Make a method a table that is computed when first asked for.

    The columns named hold text, even `007`. `only` is `ONE_SET` or `SUITE` for a table that the other lacks.
    """

    def declare(compute: Compute) -> "cached_property[pd.DataFrame]":
        declared = cached_property(compute)
        vars(declared).update(text_columns=text_columns, only=only)
        return declared

    return declare


def write_table(folder: Path, name: str, frame: pd.DataFrame) -> list[str] | None:
    """Write `<name>.tsv`. For a table without rows, return its columns instead."""
    if not len(frame):
        return list(frame.columns)
    write_tsv(frame, folder / f"{name}.tsv")
    return None


def write_empty_tables(folder: Path, columns: Mapping[str, list[str]]) -> None:
    write_lines(folder / _EMPTY_TABLES, [json.dumps(columns, ensure_ascii=False)])


def read_folder(folder: Path, text_columns: Mapping[str, Collection[str]]) -> dict[str, pd.DataFrame]:
    """Those of the named tables that the folder has, including the empty ones."""
    listing = folder / _EMPTY_TABLES
    empty = json.loads(listing.read_bytes()) if listing.exists() else {}
    tables = {}
    for name, text in text_columns.items():
        if name in empty:
            tables[name] = pd.DataFrame(columns=empty[name])
        elif (path := folder / f"{name}.tsv").exists():
            tables[name] = read_tsv(path, text)
    return tables
