"""The paired bootstrap (Koehn, 2004) over per-segment counts."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

Key = TypeVar("Key", bound=Hashable)
_WEIGHTS_AT_ONCE = 1 << 19
_EXACT_IN_SINGLE = 1 << 24


class Statistics(NamedTuple):
    counts: np.ndarray
    """A row a segment."""
    score: Callable[[np.ndarray], np.ndarray]
    """From summed rows to scores."""

    def select(self, rows: np.ndarray) -> "Statistics":
        return Statistics(self.counts[rows], self.score)

    def grouped(self, groups: np.ndarray) -> "Statistics":
        """A row a group, such as a document, so that a draw takes or leaves it whole."""
        order = np.argsort(groups, kind="stable")
        starts = np.unique(groups[order], return_index=True)[1]
        return Statistics(np.add.reduceat(self.counts[order], starts), self.score)


class Resampled(NamedTuple):
    score: float
    draws: np.ndarray

    def interval(self, confidence: float) -> tuple[float, float]:
        draws = self.draws[~np.isnan(self.draws)]
        if not draws.size:
            return np.nan, np.nan
        low, high = np.quantile(draws, [(1 - confidence) / 2, (1 + confidence) / 2])
        return float(low), float(high)


class Difference(NamedTuple):
    delta: float
    low: float
    high: float
    p: float


def mean_statistics(scores: ArrayLike) -> Statistics:
    """For a metric that is the mean of its segments' scores; NaN marks a segment with none."""
    values = np.asarray(scores, dtype=float)
    counts = np.column_stack([np.nan_to_num(values), ~np.isnan(values)])
    return Statistics(counts, lambda totals: totals[..., 0] / totals[..., 1])


def resample(statistics: Mapping[Key, Statistics], draws: int, seed: int) -> dict[Key, Resampled]:
    """Score every entry on the same random draws of segments, which is what pairs them."""
    random = np.random.default_rng(seed)

    def times_drawn(size: int, segments: int) -> np.ndarray:
        picks = random.integers(segments, size=(size, segments))
        picks += segments * np.arange(size)[:, None]
        return np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape)

    results = {}
    for key, totals in weighted_totals(statistics, times_drawn, draws):
        counts, score = statistics[key]
        with np.errstate(invalid="ignore", divide="ignore"):
            results[key] = Resampled(float(score(counts.sum(axis=0, dtype=float))), score(totals))
    return results


def weighted_totals(
    statistics: Mapping[Key, Statistics], weights: Callable[[int, int], np.ndarray], draws: int
) -> Iterator[tuple[Key, np.ndarray]]:
    """Each entry's counts summed under every draw. `weights(draws, segments)` gives the next few draws."""
    counts = np.hstack([entry.counts for entry in statistics.values()], dtype=float).T
    segments = counts.shape[1]
    # Single precision is twice as fast, and exact for whole numbers whose sums stay small enough.
    exact = (counts == counts.round()).all(axis=1) & (
        np.abs(counts).max(axis=1) * segments < _EXACT_IN_SINGLE
    )
    parts = [(exact, counts[exact].astype(np.float32)), (~exact, counts[~exact])]
    # A column of totals lies together in memory, where a metric's formula reads it fastest.
    totals = np.empty((len(counts), draws))
    block = max(1, _WEIGHTS_AT_ONCE // segments)
    for start in range(0, draws, block):
        drawn = weights(min(block, draws - start), segments)
        for columns, part in parts:
            totals[columns, start : start + block] = part @ drawn.astype(part.dtype).T
    ends = np.cumsum([entry.counts.shape[1] for entry in statistics.values()])
    return zip(statistics, np.hsplit(totals.T, ends[:-1]), strict=True)


def difference(system: Resampled, baseline: Resampled, confidence: float = 0.95) -> Difference:
    """The percentile interval of a difference, and its two-sided p-value.

    p is the share of draws that lie at least as far from the observed difference as that lies from zero,
    so two identical outputs get p = 1.
    """
    # Rounding removes the last-bit noise of summing in another order.
    delta = Resampled(round(system.score - baseline.score, 9), np.round(system.draws - baseline.draws, 9))
    draws = delta.draws[~np.isnan(delta.draws)]
    as_extreme = np.count_nonzero(np.abs(draws - delta.score) >= abs(delta.score))
    return Difference(delta.score, *delta.interval(confidence), (1 + int(as_extreme)) / (1 + draws.size))
