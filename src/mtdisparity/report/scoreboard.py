"""The systems of a study or of a suite, scored and tested: all that a verdict is drawn from."""

import json
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from mtdisparity.analysis.causes.base import Caution
from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.tables import where
from mtdisparity.display.tables import MARKS, standing
from mtdisparity.display.views import View
from mtdisparity.judgments.votes import KIND_LABELS
from mtdisparity.report.contests import Contest

if TYPE_CHECKING:
    from mtdisparity.analysis.analysis import Analysis
    from mtdisparity.analysis.suite.analysis import SuiteAnalysis
    from mtdisparity.analysis.suite.model import Suite
    from mtdisparity.study.model import Study


class PartContest(NamedTuple):
    """A system against the baseline in one domain, or in one set of a suite."""

    by: str
    group: str
    contest: Contest


class Ask(NamedTuple):
    """How to collect votes: the options that `compare` needs first, if any, and then the command."""

    lacking: list[str]
    command: str


class Scoreboard(ABC):
    """What the reports of a study and of a suite read alike. A suite's figures are averages over its sets."""

    analysis: "Analysis | SuiteAnalysis"

    @property
    @abstractmethod
    def subject(self) -> "Study | Suite": ...

    @property
    @abstractmethod
    def cautions(self) -> Sequence[Caution]:
        """Those that the verdict may give, the gravest first."""

    @abstractmethod
    def ask_people(self, system: str) -> Ask: ...

    def forecast(self, system: str) -> tuple[float, str] | None:
        """The chance that people prefer it to the baseline, or why that is withheld."""
        return None

    @property
    def paper_pair(self) -> tuple[str, str] | None:
        """In the paper's experiment, the systems that stand for its submission and its baseline."""
        return None

    def why_not_compared(self, system: str) -> str:
        return "neither a metric nor a vote compares the two"

    def link(self, view: View) -> str:
        """Where the report shows these segments."""
        return view.address

    def mean_ratings(self, kind: str) -> pd.Series:
        return pd.Series(dtype=float)

    @property
    def settings(self) -> Any:
        return self.analysis.used

    @cached_property
    def metrics(self) -> dict[str, str]:
        """Each metric's label, by name, in the order chosen."""
        return {name: scale.label for name, scale in self.analysis.scales.items()}

    @cached_property
    def decimals(self) -> dict[str, int]:
        return {name: scale.decimals for name, scale in self.analysis.scales.items()}

    @cached_property
    def directions(self) -> dict[str, int]:
        return {name: scale.direction for name, scale in self.analysis.scales.items()}

    @property
    def main(self) -> str:
        """The first metric; empty in a study of judgments alone."""
        return next(iter(self.metrics), "")

    @property
    def baselines(self) -> list[str]:
        """The baseline, and any others that a table for a paper marks against."""
        others = json.loads(self.settings.other_baselines)
        return list(
            dict.fromkeys([self.subject.baseline, *(name for name in others if name in self.subject.systems)])
        )

    @cached_property
    def kinds(self) -> list[str]:
        """The kinds of judge that have voted."""
        return [kind for kind in KIND_LABELS if len(where(self.analysis.comparisons, judge_kind=kind))]

    @property
    def warnings(self) -> list[str]:
        return [f"Warning: {warning}" for warning in self.subject.warnings]

    @property
    def interval(self) -> str:
        return self.analysis.interval

    @property
    def correction(self) -> str:
        return self.analysis.correction

    @property
    def marks_note(self) -> str:
        marks = f"{MARKS[2]} is significantly better and {MARKS[-2]} significantly worse"
        marks += f": p < {self.settings.alpha:g}"
        if len(self.subject.order) <= 2:
            return f"{marks}."
        return f"{marks} after {self.correction}. {MARKS[1]} and {MARKS[-1]} are so only before it."

    def label(self, system: str) -> str:
        return self.subject.label(system)

    def standing(self, gain: float, p: float, p_adjusted: float) -> int:
        return standing(gain, p, p_adjusted, self.settings.alpha)

    def scores(self, scope: str = ALL, column: str = "score") -> pd.DataFrame:
        """A row a system and a column a metric."""
        table = where(self.analysis.systems, scope=scope).pivot(
            index="system", columns="metric", values=column
        )
        return table.reindex(index=list(self.subject.systems), columns=list(self.metrics))

    def by_metric(self, metric: str, system: str, baseline: str | None = None) -> Contest | None:
        """Against the baseline unless another is named. Nothing if one of the two lacks the score."""
        return self._find(self._gains, metric, system, baseline)

    def by_votes(self, kind: str, system: str, baseline: str | None = None) -> Contest | None:
        """Nothing if the two have not met."""
        return self._find(self._preferences, kind, system, baseline)

    def against_baseline(self, measure: str, votes: bool = False) -> dict[str, Contest]:
        """Every system's contest under a metric, or under a kind of judge's votes."""
        find = self.by_votes if votes else self.by_metric
        return {system: found for system in self.subject.order[1:] if (found := find(measure, system))}

    def parts(self, measure: str, system: str, votes: bool = False) -> Iterator[PartContest]:
        for row in self._parts[votes, measure, system]:
            yield PartContest(row.by, row.group, self.contest(row))

    def contest(self, row: Any) -> Contest:
        """From a row of gains or of preferences, in whichever table."""
        if hasattr(row, "metric"):
            label, direction, _, decimals = self.analysis.scales[row.metric]
            plain = gain = row.gain
        else:
            label, direction, decimals, plain = KIND_LABELS[row.judge_kind], 1, 2, row.preference
            gain = plain if pd.isna(row.adjusted) else row.adjusted
        tested = (plain, gain, row.low, row.high, self.standing(gain, row.p, row.p_adjusted))
        is_tested = pd.notna(row.p_adjusted)
        pair = row.system, getattr(row, "baseline", self.subject.baseline)
        return Contest(*pair, label, decimals, direction, *tested, is_tested, row)

    def _find(
        self, rows: dict[tuple, Any], measure: object, system: str, baseline: str | None
    ) -> Contest | None:
        baseline = self.subject.baseline if baseline is None else baseline
        if row := rows.get((measure, system, baseline)):
            return self.contest(row)
        return self.contest(row).turned() if (row := rows.get((measure, baseline, system))) else None

    @cached_property
    def _gains(self) -> dict[tuple, Any]:
        return {
            (r.metric, r.system, r.baseline): r
            for r in where(self.analysis.differences, scope=ALL).itertuples()
        }

    @cached_property
    def _preferences(self) -> dict[tuple, Any]:
        return {(r.judge_kind, r.system, r.baseline): r for r in self.analysis.comparisons.itertuples()}

    @cached_property
    def _parts(self) -> dict[tuple, list[Any]]:
        found = defaultdict(list)
        for row in self.analysis.parts.dropna(subset="gain").itertuples():
            found[False, row.metric, row.system].append(row)
        for row in self.analysis.judged_parts.itertuples():
            found[True, row.judge_kind, row.system].append(row)
        return found
