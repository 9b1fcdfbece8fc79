"""What `compare` returns."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pandas as pd

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.gate import check_candidates
from mtdisparity.analysis.gate.checks import Check
from mtdisparity.analysis.settings import Settings
from mtdisparity.comparison.frames import with_index
from mtdisparity.comparison.inputs import Inputs
from mtdisparity.errors import InputError
from mtdisparity.io.tidy import plain_types
from mtdisparity.report.gate import gate_sentences, why_distrusted
from mtdisparity.report.records import as_json, check_frame, gain_frame, score_frame
from mtdisparity.report.results import Results
from mtdisparity.report.terminal import as_html, as_markdown, as_text
from mtdisparity.report.verdict import verdict


class Comparison(Mapping[str, pd.DataFrame]):
    """A verdict, and every tidy table by name, as an item or an attribute, computed when first asked for.

    Where a method takes a `margin`, giving one adds the gate's outcome.
    """

    def __init__(self, board: Results, index: pd.Index | None = None) -> None:
        self._board, self._index = board, index
        self._tables: dict[str, pd.DataFrame] = {}
        self._checked: dict[float, list[Check]] = {}

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row a system and a column a metric."""
        return score_frame(self._board)

    @cached_property
    def gains(self) -> pd.DataFrame:
        """The rows of `differences` that set a system against the baseline on all segments."""
        return gain_frame(self._board)

    @cached_property
    def answer(self) -> str:
        return verdict(self._board).answer

    @cached_property
    def verdict(self) -> str:
        return "\n".join(verdict(self._board).sentences)

    @property
    def warnings(self) -> list[str]:
        return self._board.suite.warnings

    def failures(self, margin: float = 0) -> pd.DataFrame:
        """A row for each check of the gate that a candidate fails."""
        checks = check_frame(self._board, self._checks(margin))
        return checks[checks["failed"]].reset_index(drop=True)

    def to_text(self, margin: float | None = None) -> str:
        return as_text(self._board, self._gate(margin))

    def to_markdown(self, margin: float | None = None) -> str:
        return as_markdown(self._board, self._gate(margin))

    def to_json(self, margin: float | None = None) -> str:
        return as_json(self._board, None if margin is None else self._checks(margin))

    @abstractmethod
    def write(self, folder: str | Path) -> None:
        """What the workflow's results folder gets. An earlier comparison there is replaced."""

    def _checks(self, margin: float) -> list[Check]:
        if len(self._board.suite.order) < 2:
            raise InputError("the gate needs a baseline and a candidate; give two systems")
        if margin not in self._checked:
            self._checked[margin] = check_candidates(
                self._board.analysis, margin, partial(why_distrusted, self._board)
            )
        return self._checked[margin]

    def _gate(self, margin: float | None) -> list[str]:
        return [] if margin is None else gate_sentences(self._board, self._checks(margin))

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._board.analysis.table_names:
            raise KeyError(name)
        if name not in self._tables:
            self._tables[name] = with_index(plain_types(getattr(self._board.analysis, name)), self._index)
        return self._tables[name]

    def __getattr__(self, name: str) -> Any:
        is_table = not name.startswith("_") and name in self._board.analysis.table_names
        return self[name] if is_table else self.__getattribute__(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._board.analysis.table_names)

    def __len__(self) -> int:
        return len(self._board.analysis.table_names)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return as_html(self._board)


class StudyComparison(Comparison):
    """The comparison on one test set."""

    def __init__(
        self, analysis: Analysis, inputs: Inputs, index: pd.Index | None, folder: str | None
    ) -> None:
        self._results, self._inputs = Results(analysis, folder), inputs
        super().__init__(self._results, index)

    def write(self, folder: str | Path) -> None:
        from mtdisparity.comparison.folder import write_folder  # Matplotlib is slow to import.

        write_folder(self._results.analysis, self._inputs, Path(folder))


class SuiteComparison(Comparison):
    """The comparison on average over several test sets. `sets` holds each one's own."""

    def __init__(self, sets: Mapping[str, StudyComparison], settings: Settings, folder: str | None) -> None:
        self.sets = sets
        self._analysis = Analysis({name: one._results.study for name, one in sets.items()}, settings)
        self._analysis.sets = {name: one._results.analysis for name, one in sets.items()}
        super().__init__(Results(self._analysis, folder))

    def write(self, folder: str | Path) -> None:
        from mtdisparity.comparison.folder import write_suite_folder  # Matplotlib is slow to import.

        write_suite_folder(
            self._analysis, {name: one._inputs for name, one in self.sets.items()}, Path(folder)
        )
