"""Counts that add up over segments, so that a score can be found for any choice of them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Statistics(NamedTuple):
    """A score's sufficient statistics."""

    counts: np.ndarray
    """A row a segment."""
    score: Callable[[np.ndarray], np.ndarray]
    """From summed rows to scores."""

    def select(self, rows: np.ndarray) -> "Statistics":
        return Statistics(self.counts[rows], self.score)

    def grouped(self, groups: np.ndarray) -> "Statistics":
        """With one row for each group, from the number of each row's group."""
        return Statistics(np.column_stack([np.bincount(groups, kind) for kind in self.counts.T]), self.score)


def mean_statistics(scores: ArrayLike) -> Statistics:
    """For a metric that is the mean of its segments' scores; NaN marks a segment with none."""
    values = np.asarray(scores, dtype=float)
    return Statistics(np.column_stack([np.nan_to_num(values), ~np.isnan(values)]), quotient)


def quotient(totals: np.ndarray) -> np.ndarray:
    return totals[..., 0] / totals[..., 1]


def gap_in_percent(totals: np.ndarray) -> np.ndarray:
    """One share less another, from a part and its whole, and then the other part and its whole."""
    return 100 * (quotient(totals) - quotient(totals[..., 2:]))
