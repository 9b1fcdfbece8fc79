"""The test that decides whether a difference is real: Student's t on the jackknife's error.

The jackknife leaves out one unit at a time, and sees how far the gain moves. A unit is a stretch of text
whose segments rise and fall together, such as a document. Nothing is drawn at random.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from mtdisparity.stats.counts import Statistics
from mtdisparity.stats.runs import RunVariance

DECIMALS = 9
"""Rounding to these removes the noise of summing in another order, so that no change is exactly 0."""
_FEWEST_BLOCKS, _MOST_BLOCKS, _SEGMENTS_A_BLOCK = 8, 20, 50
_MOST_SHARED_BLOCKS = 10
"""An average over sets evens out the segments' luck, but not that of a document which two blocks share. So
it needs fewer cuts than a single set to keep its false alarms as low."""
_LINEAR = ("value", "by_unit", "by_segment", "by_judges", "alone")
"""The fields of a `Jackknife` that add and scale as its value does."""


def blocks(segments: int, sets: int = 1) -> np.ndarray:
    """The block of each of so many consecutive segments. Blocks stand in for documents that are not known.

    `sets` is the number of test sets that are averaged.

    >>> blocks(12).tolist()
    [0, 0, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7]
    """
    most = _MOST_BLOCKS if sets == 1 else _MOST_SHARED_BLOCKS
    count = min(segments, max(_FEWEST_BLOCKS, min(most, segments // _SEGMENTS_A_BLOCK)))
    return np.arange(segments) * count // max(1, segments)


class TTest(NamedTuple):
    """Student's t test of a gain. Where no test is possible, the error, p and interval are NaN."""

    gain: float
    error: float = math.nan
    freedom: float = math.nan
    units: int = 0
    units_ahead: int = 0
    units_behind: int = 0
    """How many units favour each side by themselves."""

    @property
    def p(self) -> float:
        return self.p_against(0)

    def p_against(self, true_gain: float) -> float:
        """The two-sided p of the hypothesis that this is the true gain."""
        from scipy.special import stdtr  # Slow to import, and scoring alone needs no test.

        gap = abs(self.gain - true_gain)
        return float(not gap) if self.error == 0 else 2 * float(stdtr(self.freedom, -gap / self.error))

    def interval(self, alpha: float) -> tuple[float, float]:
        """It leaves out 0 exactly when p is under `alpha`."""
        from scipy.special import stdtrit

        reach = self.error * float(stdtrit(self.freedom, 1 - alpha / 2))
        return self.gain - reach, self.gain + reach

    def as_row(self, alpha: float) -> dict[str, float]:
        low, high = self.interval(alpha)
        return self._asdict() | {"low": low, "high": high, "p": self.p}


@dataclass(frozen=True)
class Jackknife:
    """A score or a gain, and how much it changes when each unit, or each segment, is left out."""

    value: float
    units: np.ndarray
    """The units' numbers, in rising order."""
    shares: np.ndarray
    """Each unit's share of the segments."""
    by_unit: np.ndarray
    by_segment: np.ndarray
    alone: np.ndarray
    """The value on each unit by itself."""
    by_judges: np.ndarray = field(default_factory=lambda: np.empty(0))
    """For ratings without documents: leaving out each stretch of segments that have the same judges."""
    most_freedom: float = math.inf
    """For ratings: the degrees of freedom, where only a few units tell the judges from the systems."""

    def test(self, runs: RunVariance | None = None) -> TTest:
        """The test of a gain. `runs` is the variance that comes from training again with other seeds."""
        # Where every segment gains alike, the jackknife sees no spread. The last term keeps so few
        # segments from being more convincing than as many heads in a row.
        return self._difference(self.value**2 / len(self.by_segment), runs)

    def interval(self, alpha: float) -> tuple[float, float]:
        """The interval of a score, which is not set against 0."""
        return self._difference(0, None).interval(alpha)

    def _difference(self, floor: float, runs: RunVariance | None) -> TTest:
        variances = [_variance(self.by_unit), _variance(self.by_segment) + floor, _variance(self.by_judges)]
        variance, freedom = float(np.max(variances)), min(degrees_of_freedom(self.shares), self.most_freedom)
        if len(self.units) < 2 or math.isnan(variance):
            variance = freedom = math.nan
        elif runs:
            variance, freedom = runs.plus(variance, freedom)
        alone = self.alone.round(DECIMALS)
        sides = int(np.count_nonzero(alone > 0)), int(np.count_nonzero(alone < 0))
        gain, error = round(self.value, DECIMALS) + 0.0, round(math.sqrt(variance), DECIMALS)
        return TTest(gain, error, round(freedom, DECIMALS), len(self.units), *sides)


def degrees_of_freedom(shares: np.ndarray) -> float:
    """One less than the number of equal units that units with these shares are worth (Kish, 1965)."""
    return 1 / float(shares @ shares) - 1


def jackknife(statistics: Statistics, units: np.ndarray) -> Jackknife:
    """Of a score, from each segment's counts and the number of its unit."""
    numbers, places = np.unique(units, return_inverse=True)
    counts, sums = statistics.counts, statistics.grouped(places).counts
    total = sums.sum(axis=0)
    with np.errstate(invalid="ignore", divide="ignore"):
        value = float(statistics.score(total))
        by_unit, by_segment = (statistics.score(total - left_out) - value for left_out in (sums, counts))
        alone = statistics.score(sums)
    if len(numbers) == 1:  # Nothing is left, whatever a metric makes of that.
        by_unit = np.full(1, np.nan)
    return Jackknife(value, numbers, np.bincount(places) / len(units), by_unit, by_segment, alone)


def weighted_sum(parts: Sequence[Jackknife], weights: Sequence[float]) -> Jackknife:
    """Of scores on the same segments: a mean of runs, or with weights of both signs, a gain."""
    sums: dict[str, Any] = {
        name: sum(weight * getattr(part, name) for part, weight in zip(parts, weights, strict=True))
        for name in _LINEAR
    }
    return replace(parts[0], **sums)


def mean_over_sets(sets: Sequence[Jackknife]) -> Jackknife:
    """Sets weigh the same. A unit whose number several sets have is left out of all of them at once."""
    if len(sets) == 1:
        return sets[0]

    def joined(name: str) -> np.ndarray:
        return np.concatenate([getattr(one, name) for one in sets]) / len(sets)

    units, places = np.unique(np.concatenate([one.units for one in sets]), return_inverse=True)
    shares, by_unit, alone = (np.bincount(places, joined(name)) for name in ("shares", "by_unit", "alone"))
    value = float(np.mean([one.value for one in sets]))
    freedom = min(one.most_freedom for one in sets)
    return Jackknife(value, units, shares, by_unit, joined("by_segment"), alone, joined("by_judges"), freedom)


def decide_rate(statistics: Statistics, segments: np.ndarray, units: np.ndarray) -> TTest:
    """The test of a figure that is set against 0, whose rows may be several for one segment."""
    _, first, places = np.unique(segments, return_index=True, return_inverse=True)
    return jackknife(statistics.grouped(places), units[first]).test()


def _variance(changes: np.ndarray) -> float:
    return (len(changes) - 1) / max(1, len(changes)) * float(changes @ changes)
