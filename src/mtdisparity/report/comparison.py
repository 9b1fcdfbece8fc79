"""What `compare` returns."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pandas as pd

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.gate import check_candidates
from mtdisparity.analysis.gate.checks import Check
from mtdisparity.errors import InputError
from mtdisparity.io.tidy import plain_types
from mtdisparity.io.versioned import read_record
from mtdisparity.report.gate import gate_sentences, why_distrusted
from mtdisparity.report.records import as_json, check_frame, gain_frame, score_frame
from mtdisparity.report.results import Results
from mtdisparity.report.terminal import as_html, as_markdown, as_text
from mtdisparity.report.verdict import verdict
from mtdisparity.study import layout
from mtdisparity.study.frames import with_index


class Comparison(Mapping[str, pd.DataFrame]):
    """A verdict, and every tidy table by name, as an item or an attribute, computed when first asked for.

    Where a method takes a `margin`, giving one adds the gate's outcome.
    """

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, first = analysis, next(iter(analysis.suite.studies.values()))
        self.sets = {name: Comparison(one) for name, one in analysis.sets.items()}
        """Each test set's own comparison, if there are several."""
        folder = str(Path(first.results).parents[1]) if self.sets and first.results else first.results
        self._results, self._index = Results(analysis, folder), None if self.sets else first.index
        self._tables: dict[str, pd.DataFrame] = {}
        self._checked: dict[float, list[Check]] = {}

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row a system and a column a metric."""
        return score_frame(self._results)

    @cached_property
    def gains(self) -> pd.DataFrame:
        """The rows of `differences` that set a system against the baseline on all segments."""
        return gain_frame(self._results)

    @cached_property
    def answer(self) -> str:
        return verdict(self._results).answer

    @cached_property
    def verdict(self) -> str:
        return "\n".join(verdict(self._results).sentences)

    @property
    def warnings(self) -> list[str]:
        return self._results.suite.warnings

    def failures(self, margin: float = 0) -> pd.DataFrame:
        """A row for each check of the gate that a candidate fails."""
        checks = check_frame(self._results, self._checks(margin))
        return checks[checks["failed"]].reset_index(drop=True)

    def to_text(self, margin: float | None = None) -> str:
        return as_text(self._results, self._gate(margin))

    def to_markdown(self, margin: float | None = None) -> str:
        return as_markdown(self._results, self._gate(margin))

    def to_json(self, margin: float | None = None) -> str:
        return as_json(self._results, None if margin is None else self._checks(margin))

    def write(self, folder: str | Path) -> None:
        """What the workflow's results folder gets. An earlier comparison there is replaced."""
        from mtdisparity.report.folder import write_folder  # That module imports this one.

        sets = self.analysis.suite.studies
        names = {study.name for study in sets.values()}
        for own in (Path(folder), *(Path(folder, layout.SETS, name) for name in sets)):
            # Another experiment's results are ours too, but the user did not mean to lose them.
            if (stored := own / layout.STUDY_FILE).is_file() and read_record(stored).get("name") not in names:
                raise InputError(
                    "this is not from an earlier comparison, so it is kept; write elsewhere", stored
                )
        write_folder(self, Path(folder))

    def _checks(self, margin: float) -> list[Check]:
        if len(self._results.suite.order) < 2:
            raise InputError("the gate needs a baseline and a candidate; give two systems")
        if margin not in self._checked:
            self._checked[margin] = check_candidates(
                self.analysis, margin, partial(why_distrusted, self._results)
            )
        return self._checked[margin]

    def _gate(self, margin: float | None) -> list[str]:
        return [] if margin is None else gate_sentences(self._results, self._checks(margin))

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self.analysis.table_names:
            raise KeyError(name)
        if name not in self._tables:
            self._tables[name] = with_index(plain_types(getattr(self.analysis, name)), self._index)
        return self._tables[name]

    def __getattr__(self, name: str) -> Any:
        is_table = not name.startswith("_") and name in self.analysis.table_names
        return self[name] if is_table else self.__getattribute__(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.analysis.table_names)

    def __len__(self) -> int:
        return len(self.analysis.table_names)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return as_html(self._results)
