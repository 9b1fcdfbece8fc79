"""What `compare` returns."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from mtdisparity.comparison.inputs import Inputs
from mtdisparity.meta.analysis import TABLES, Analysis
from mtdisparity.meta.systems import ALL
from mtdisparity.report.results import Results, where
from mtdisparity.report.terminal import as_json, as_text
from mtdisparity.report.verdict import verdict


class Comparison(Mapping[str, pd.DataFrame]):
    """Every tidy table by name, as an item or an attribute. Each is computed when it is first asked for."""

    def __init__(self, analysis: Analysis, inputs: Inputs) -> None:
        self._results, self._inputs = Results(analysis.study, analysis), inputs

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row a system and a column a metric."""
        return self._results.scores(ALL).rename_axis(index="system", columns=None).reset_index()

    @cached_property
    def gains(self) -> pd.DataFrame:
        """The rows of `differences` that set a system against the baseline on all segments."""
        rows = where(self["differences"], scope=ALL, baseline=self._results.study.baseline)
        return rows.drop(columns="scope").dropna(axis="columns", how="all").reset_index(drop=True)

    @cached_property
    def verdict(self) -> str:
        return "\n".join(finding.text for finding in verdict(self._results))

    @property
    def warnings(self) -> list[str]:
        return self._results.study.warnings

    def to_json(self) -> str:
        return as_json(self._results)

    def write(self, folder: str | Path) -> None:
        """What the workflow's results folder gets. An earlier comparison there is replaced whole."""
        from mtdisparity.comparison.folder import write_folder  # Matplotlib is slow to import.

        write_folder(self._results, self._inputs, Path(folder))

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in TABLES:
            raise KeyError(name)
        return getattr(self._results.analysis, name)

    def __getattr__(self, name: str) -> Any:
        return self[name] if name in TABLES else self.__getattribute__(name)

    def __iter__(self) -> Iterator[str]:
        return iter(TABLES)

    def __len__(self) -> int:
        return len(TABLES)

    def __repr__(self) -> str:
        return as_text(self._results)
