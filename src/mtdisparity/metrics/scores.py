"""What one metric found: every system's counts and scores."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from mtdisparity.errors import Distrust
from mtdisparity.metrics.base import BySystem, Metric
from mtdisparity.metrics.failures import LeftOut, failure_warnings
from mtdisparity.stats.counts import Statistics

Summary = dict[str, Any]
"""The corpus score under the metric's name, its details, `signatures`, and any `warnings`."""
STEPS_A_SCALE = 20


@dataclass(frozen=True)
class Scores:
    metric: Metric
    counts: BySystem
    segments: BySystem
    summaries: Mapping[str, Mapping[str, Summary]]
    """By segmenter, then by system. The counts are the first segmenter's."""
    given_totals: Mapping[str, float] = field(default_factory=dict)
    """Scores of whole systems that came with imported segment scores, and need not be their means."""
    left_out: LeftOut = field(default_factory=dict)
    """The segments on which the metric failed for some system."""
    errors: Mapping[str, Sequence[Mapping[str, Any]]] = field(default_factory=dict)
    """By system, the errors that a model has marked: `segment`, `span`, `category`, `severity`, `reason`."""

    @property
    def name(self) -> str:
        return self.metric.name

    @property
    def label(self) -> str:
        return self.metric.label

    @property
    def direction(self) -> int:
        return self.metric.direction

    @property
    def warnings(self) -> list[str]:
        """What only the scoring could tell."""
        stored = (self.summary(system).get("warnings", {}).get(self.name, ()) for system in self.counts)
        found = list(dict.fromkeys(as_warning(record) for records in stored for record in records))
        # Imported scores may cover a part of the test set, which is the same for every system.
        scored = ~np.isnan(next(iter(self.segments.values())))
        found += failure_warnings(self.name, self.label, self.left_out, int(scored.sum()))
        if scored.sum() + len(self.left_out) < scored.size:
            share = f"{scored.sum()} of {scored.size} segments"
            found.append(f"{self.label} covers only the {share} on which every system has a score")
        return found

    def summary(self, system: str) -> Summary:
        return next(iter(self.summaries.values()))[system]

    def statistics(self, system: str) -> Statistics:
        return Statistics(self.counts[system], self.metric.corpus_score)

    def corpus(self, system: str, rows: Any = slice(None)) -> float:
        return float(self.metric.corpus_score(self.counts[system][rows].sum(axis=0)))

    def gain(self, system: str, baseline: str) -> np.ndarray:
        """By segment; positive where the metric prefers `system`."""
        return np.round(self.direction * (self.segments[system] - self.segments[baseline]), 6) + 0.0

    @cached_property
    def step(self) -> float:
        """A round difference that is to this metric's scale what 5 is to a percentage."""
        if self.metric.scale:
            return self.metric.scale / STEPS_A_SCALE
        if np.isnan(list(self.segments.values())).all():
            return 1
        low, high = np.nanquantile(list(self.segments.values()), [0.01, 0.99])
        rough = (high - low) / STEPS_A_SCALE or 1
        unit = 10.0 ** math.floor(math.log10(rough))
        return min((unit * factor for factor in (1, 2, 5, 10)), key=lambda step: abs(step - rough))

    @property
    def point(self) -> float:
        """What one point of a percentage is on this metric's scale."""
        return self.step * STEPS_A_SCALE / 100

    @property
    def decimals(self) -> int:
        """Enough to show a hundredth of a point: 2 for a percentage, 4 for scores from 0 to 1."""
        return max(2, 2 - math.floor(round(math.log10(self.point), 9)))


def as_record(warning: str) -> dict[str, Any]:
    """A warning as a summary holds it, ready for JSON."""
    return {"text": str(warning), **(vars(warning) if isinstance(warning, Distrust) else {})}


def as_warning(record: Mapping[str, Any]) -> str:
    return Distrust(**record) if "reason" in record else record["text"]
