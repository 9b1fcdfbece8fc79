"""One candidate beside the baseline: the evidence that the gate's checks share."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.gains import decide_gain, jackknife_runs, scored_rows
from mtdisparity.analysis.gate.margins import scale_width
from mtdisparity.analysis.suite import Suite
from mtdisparity.analysis.tables import where
from mtdisparity.analysis.trust import why_set_aside
from mtdisparity.stats.jackknife import Jackknife, TTest, weighted_sum
from mtdisparity.stats.runs import RunVariance

ENOUGH_COVERAGE = 0.9
"""The share of each set that scores must cover to speak for it."""
_RESCALED = 5
"""No real gain is so many times the width of the baseline's scale."""


@dataclass(frozen=True)
class Candidate:
    analysis: Analysis
    system: str
    first_margin: float
    why_distrusted: Callable[[str], str]

    @property
    def suite(self) -> Suite:
        return self.analysis.suite

    def margin(self, metric: str) -> float:
        """The user's margin is the first metric's alone."""
        return self.first_margin if metric == next(iter(self.analysis.scales)) else 0

    def runs(self, metric: str) -> tuple[list[Jackknife], list[Jackknife]]:
        """The score of each of its runs, and of each of the baseline's, on average over the sets."""
        return self._runs[metric][self.system], self._runs[metric][self.suite.baseline]

    @cached_property
    def _runs(self) -> dict[str, dict[str, list[Jackknife]]]:
        pair = [self.system, self.suite.baseline]
        return {m: jackknife_runs(self.suite, m, pair, self._scored(m)) for m in self.analysis.scales}

    def _scored(self, metric: str) -> dict[str, np.ndarray]:
        studies = self.suite.studies
        return {name: scored_rows(studies[name].scores[metric], of) for name, of in self.suite.rows.items()}

    def covered(self, metric: str) -> list[int]:
        """How many segments of each set the metric has scored."""
        return list(map(len, self._scored(metric).values()))

    @cached_property
    def metrics(self) -> list[str]:
        """The trusted metrics, in order, up to the first that is enough for a pass."""
        found = []
        for metric in self.analysis.scales:
            if not self.why_set_aside(metric):
                found.append(metric)
            if not self.why_not_enough(metric):
                break
        return found

    def why_not_enough(self, metric: str) -> str:
        """Why a pass can't rest on this metric. Empty if it can."""
        if reason := self.why_set_aside(metric):
            return reason
        label = self.analysis.scales[metric].label
        for (name, study), covered in zip(self.suite.studies.items(), self.covered(metric), strict=True):
            if covered < ENOUGH_COVERAGE * study.size:
                place = name if len(self.suite.studies) > 1 else "the test set"
                return f"{label} covers only {covered} of the {study.size} segments of {place}"
        if self.gain(metric).gain > _RESCALED * scale_width(self.analysis, metric):
            return f"its {label} scores are on another scale than the baseline's"
        if math.isnan(self.gain(metric).p):
            return f"no test is possible on one {self.suite.unit}"
        return ""

    @cached_property
    def votes(self) -> list[tuple[str, Any]]:
        """Its rows of `comparisons`, each with its set's name. That of an average over sets is empty."""
        pair, in_sets = (
            {"system": self.system, "baseline": self.suite.baseline},
            self.analysis.set_comparisons,
        )
        average = (
            where(self.analysis.comparisons, **pair).itertuples() if in_sets["set"].nunique() > 1 else ()
        )
        return [
            *(("", row) for row in average),
            *((row.set, row) for row in where(in_sets, **pair).itertuples()),
        ]

    def gain(self, metric: str) -> TTest:
        """Its gain over the baseline, as the verdict tests it."""
        return decide_gain(*self.runs(metric), self.analysis.scales[metric].direction)

    def why_set_aside(self, metric: str) -> str:
        return why_set_aside(self.suite, metric, self.analysis.scales[metric].label, self.system)


def tests_over_runs(ours: Sequence[Jackknife], theirs: Sequence[Jackknife], direction: int) -> list[TTest]:
    """Tests of the gain, of which the last is the verdict's. A loss in any of them counts.

    A bad run adds doubt, which must not hide the loss of the others. So the best run is tested, then the best
    two, and so on. Each choice is also tested as if the candidate's runs varied only as the baseline's do.
    """
    ranked, tests = sorted(ours, key=lambda run: -direction * run.value), []
    spread = float(np.var([run.value for run in theirs], ddof=1)) if len(theirs) > 1 else 0
    for count in range(1, len(ranked) + 1):
        if count > 1:
            weights = [direction / count] * count + [-direction / len(theirs)] * len(theirs)
            noise = RunVariance(spread / count + spread / len(theirs), len(theirs) - 1) if spread else None
            tests.append(weighted_sum([*ranked[:count], *theirs], weights).test(noise))
        tests.append(decide_gain(ranked[:count], theirs, direction))
    return tests
