"""One pair of systems under a metric or under the votes, from either side, and how that is put in words."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd

from mtdisparity.human.votes import HUMAN, KIND_LABELS
from mtdisparity.meta.systems import ALL
from mtdisparity.report.results import Results, where
from mtdisparity.report.wording import counted, listed, p_equals, signed, with_interval

MOST_NAMED = 4


class Finding(NamedTuple):
    text: str
    role: str
    """best, metrics, people, disparity or caution."""
    pair: tuple[str, str] | None = None
    """The system and the baseline that it is about."""
    kind: str = HUMAN
    metric: str = ""


class Contest(NamedTuple):
    """Figures are positive where `system` is the better."""

    system: str
    baseline: str
    measure: str
    decimals: int
    gain: float
    interval: tuple[float, float]
    by_document: tuple[float, float]
    p: float
    p_adjusted: float
    standing: int
    row: Any

    def turned(self) -> "Contest":
        return self._replace(
            system=self.baseline,
            baseline=self.system,
            gain=-self.gain,
            interval=(-self.interval[1], -self.interval[0]),
            by_document=(-self.by_document[1], -self.by_document[0]),
            standing=-self.standing,
        )

    @property
    def figures(self) -> str:
        return f"{self.measure} {with_interval(self.gain, *self.interval, self.decimals, sign=True)}"

    @property
    def p_values(self) -> str:
        before, after = p_equals(self.p), p_equals(self.p_adjusted)
        if before == after:
            return before
        return (
            f"{before}, but {after} after correction"
            if abs(self.standing) == 1
            else f"{after} after correction"
        )

    @property
    def significance(self) -> str:
        level = ("not significant", "significant only before correction", "significant")[abs(self.standing)]
        return f"{level} ({self.p_values})"

    @property
    def documents_disagree(self) -> bool:
        """Whether just one of the two intervals rules out a tie."""
        by_segment, by_document = (low * high > 0 for low, high in (self.interval, self.by_document))
        return not pd.isna(self.by_document[0]) and by_segment != by_document

    @property
    def caveat(self) -> str:
        """A sentence to follow the figures, if whole documents tell another story than segments."""
        if not self.documents_disagree:
            return ""
        low, high = (signed(bound, self.decimals) for bound in self.by_document)
        outcome = "rules out" if self.by_document[0] * self.by_document[1] > 0 else "includes"
        return f" But with whole documents resampled the interval is [{low}, {high}], which {outcome} a tie."


def names(results: Results, systems: Iterable[str]) -> str:
    labels = [f"“{label}”" if "," in label else label for label in map(results.label, systems)]
    return listed(labels) if len(labels) <= MOST_NAMED else counted(len(labels), "system")


def by_metric(results: Results, metric: str, system: str, baseline: str) -> Contest:
    rows = where(results.analysis.differences, metric=metric, scope=ALL)
    found = _find(
        results, rows, system, baseline, ("gain", "p"), results.metrics[metric], results.decimals[metric]
    )
    assert found, "every pair has a row"
    return found


def by_votes(results: Results, kind: str, system: str, baseline: str) -> Contest | None:
    """Nothing if the two have not met."""
    rows = where(results.analysis.comparisons, judge_kind=kind)
    return _find(results, rows, system, baseline, ("preference", "p_sign"), KIND_LABELS[kind], 2)


def _find(
    results: Results,
    rows: pd.DataFrame,
    system: str,
    baseline: str,
    columns: tuple[str, str],
    measure: str,
    decimals: int,
) -> Contest | None:
    for pair in ((system, baseline), (baseline, system)):
        for row in where(rows, system=pair[0], baseline=pair[1]).itertuples():
            gain, p = (getattr(row, column) for column in columns)
            intervals = (row.low, row.high), (row.low_documents, row.high_documents)
            tests = p, row.p_adjusted, results.standing(gain, p, row.p_adjusted)
            contest = Contest(*pair, measure, decimals, gain, *intervals, *tests, row)
            return contest if pair[0] == system else contest.turned()
    return None
