"""Tidy tables that are computed when first asked for, or else read from their folder."""

from collections.abc import Callable
from functools import cached_property, partial, wraps
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import pandas as pd

from mtdisparity.analysis.settings import Settings
from mtdisparity.errors import InputError
from mtdisparity.io.tidy import read_tsv, write_tsv
from mtdisparity.processes import map_in_processes

Compute = Callable[[Any], pd.DataFrame]
PAIR = ("system", "baseline")
_CORRECTIONS = {"holm": "Holm's correction", "benjamini-hochberg": "the Benjamini–Hochberg correction"}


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
    for column, value in values.items():
        frame = frame[frame[column] == value]
    return frame


def table(*text_columns: str) -> Callable[[Compute], "cached_property[pd.DataFrame]"]:
    """Makes a method a table. The columns named hold text, which must be read back as it is, even `007`."""

    def declare(compute: Compute) -> "cached_property[pd.DataFrame]":
        @wraps(compute)
        def read_or_compute(tables: "TidyTables") -> pd.DataFrame:
            return tables.read(compute.__name__) if tables.folder else compute(tables)

        declared = cached_property(read_or_compute)
        vars(declared)["text_columns"] = text_columns
        return declared

    return declare


class TidyTables:
    """The tables of a study or of a suite. Each is an attribute, and the file `<name>.tsv`."""

    slow_parts: ClassVar[tuple[str, ...]] = ()
    """Attributes that need nothing of each other, slowest first, and so can be computed side by side."""
    bulky_parts: ClassVar[tuple[str, ...]] = ()
    """Attributes that are quick to compute again, and so are not kept in memory once all is written."""

    def __init__(self, options: Settings | None, folder: Path | None) -> None:
        self.options, self.folder = options or Settings(), folder

    @classmethod
    def text_columns(cls) -> dict[str, tuple[str, ...]]:
        """Every table's, by its name."""
        members = (member for parent in reversed(cls.__mro__) for member in vars(parent).items())
        return {name: member.text_columns for name, member in members if hasattr(member, "text_columns")}

    def read(self, name: str) -> pd.DataFrame:
        assert self.folder
        if not (path := self.folder / f"{name}.tsv").exists():
            raise InputError("this table is missing; analyze the study again", path)
        return read_tsv(path, self.text_columns()[name])

    def write(self, folder: Path, processes: int = 1) -> None:
        missing = [name for name in self.slow_parts if name not in vars(self)]
        vars(self).update(
            zip(missing, map_in_processes(partial(getattr, self), missing, processes), strict=True)
        )
        map_in_processes(partial(self._write_table, folder), self.text_columns(), processes)
        for name in self.bulky_parts:
            vars(self).pop(name, None)

    def _write_table(self, folder: Path, name: str) -> None:
        write_tsv(getattr(self, name), folder / f"{name}.tsv")

    @table()
    def settings(self) -> pd.DataFrame:
        return self.options.as_row()

    @table("metric", "label")
    def metrics(self) -> pd.DataFrame:
        raise NotImplementedError

    @cached_property
    def used(self) -> Any:
        """The settings that the tables were made with."""
        return next(self.settings.itertuples())

    @cached_property
    def scales(self) -> dict[str, Scale]:
        """By the metric's name, in the order chosen."""
        return {name: Scale(*scale) for name, *scale in self.metrics.itertuples(index=False)}

    @property
    def interval(self) -> str:
        return f"{100 * self.used.confidence:g}% interval"

    @property
    def correction(self) -> str:
        return _CORRECTIONS[self.used.correction]
