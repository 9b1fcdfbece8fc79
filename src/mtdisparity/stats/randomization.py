"""Approximate randomization (Riezler and Maxwell, 2005): would swapping outputs give such a difference?"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from mtdisparity.stats.bootstrap import Key, Statistics, weighted_totals


class Swapped(NamedTuple):
    statistics: Statistics
    given: np.ndarray
    """For each trial, the summed counts of the segments that go to the other system."""


def swap(statistics: Mapping[Key, Statistics], trials: int, seed: int) -> dict[Key, Swapped]:
    """All entries swap the same segments, so one pass serves every pair of them."""
    random = np.random.default_rng(seed)

    def coins(size: int, segments: int) -> np.ndarray:
        packed = random.integers(256, size=(size, -(-segments // 8)), dtype=np.uint8)
        return np.unpackbits(packed, axis=1, count=segments)

    return {key: Swapped(statistics[key], given) for key, given in weighted_totals(statistics, coins, trials)}


def randomization_p(first: Swapped, second: Swapped) -> float:
    """Two-sided: the share of trials whose difference is at least as large. Identical outputs get 1."""
    score = first.statistics.score
    ours, theirs = (side.statistics.counts.sum(axis=0) for side in (first, second))
    moved = second.given - first.given
    with np.errstate(invalid="ignore", divide="ignore"):
        observed, trials = score(ours) - score(theirs), score(ours + moved) - score(theirs - moved)
    # The allowance covers the last-bit noise of summing in another order.
    as_large = np.count_nonzero(np.abs(trials) >= abs(observed) - 1e-9)
    return (1 + int(as_large)) / (1 + len(trials))
