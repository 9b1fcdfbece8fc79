"""The paired bootstrap (Koehn, 2004) over per-segment counts."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

Key = TypeVar("Key", bound=Hashable)
_WEIGHTS_AT_ONCE = 1 << 20


class Statistics(NamedTuple):
    counts: np.ndarray
    """A row a segment."""
    score: Callable[[np.ndarray], np.ndarray]
    """From summed rows to scores."""

    def select(self, rows: np.ndarray) -> "Statistics":
        return Statistics(self.counts[rows], self.score)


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
    counts = np.hstack([entry.counts for entry in statistics.values()]).astype(float)
    segments = len(counts)
    random = np.random.default_rng(seed)
    totals = [counts.sum(axis=0, keepdims=True)]
    block = max(1, _WEIGHTS_AT_ONCE // segments)
    for start in range(0, draws, block):
        size = min(block, draws - start)
        picks = random.integers(segments, size=(size, segments)) + segments * np.arange(size)[:, None]
        weights = np.bincount(picks.ravel(), minlength=size * segments).reshape(size, segments)
        totals.append(weights.astype(float) @ counts)
    ends = np.cumsum([entry.counts.shape[1] for entry in statistics.values()])
    results = {}
    for (key, entry), part in zip(statistics.items(), np.hsplit(np.vstack(totals), ends[:-1]), strict=True):
        with np.errstate(invalid="ignore", divide="ignore"):
            scores = entry.score(part)
        results[key] = Resampled(float(scores[0]), scores[1:])
    return results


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
