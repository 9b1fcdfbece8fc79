"""One-sided permutation tests between several predictors of the same items, and the ranks that follow.

Each test swaps two predictors' values item by item with probability 1/2 (Deutsch et al., 2021). What a
swap changes is a sum over the swapped items, so one set of draws serves every pair.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np

_ROWS_AT_ONCE, _SWAPS_AT_ONCE = 500, 1 << 22
_NOISE = 1e-9
"""Of summing in another order."""


class Tests(NamedTuple):
    values: np.ndarray
    p: np.ndarray
    """At [i, j]: the share of draws in which i leads j by at least as much as it does."""


def sign_flip_p(differences: np.ndarray, draws: int, seed: int) -> np.ndarray:
    """For each row, the share of draws whose sum is at least as large as its own."""
    parts = (
        differences[start : start + _ROWS_AT_ONCE] for start in range(0, len(differences), _ROWS_AT_ONCE)
    )
    return np.concatenate([(_swapped_sums(part, draws, seed) <= _NOISE).mean(axis=1) for part in parts])


def sum_tests(terms: np.ndarray, draws: int, seed: int) -> Tests:
    """For a statistic that is the sum of a row."""
    swapped = _swapped_sums(terms, draws, seed)
    return Tests(terms.sum(axis=1), np.array([(row - swapped <= _NOISE).mean(axis=1) for row in swapped]))


def correlation_tests(gold: np.ndarray, predictions: np.ndarray, draws: int, seed: int) -> Tests:
    """For Pearson's r of each row, standardized first. A constant row has none."""
    target, scores = _standardized(gold), _standardized(predictions)
    terms = np.stack([scores * target, scores, scores**2], axis=1) / len(gold)
    moments = terms.sum(axis=2, keepdims=True)
    swapped = _swapped_sums(terms.reshape(-1, len(gold)), draws, seed).reshape(len(scores), -1, draws)
    values, p = np.clip(moments[:, 0, 0], -1, 1), np.ones((len(scores), len(scores)))
    for first, second in permutations(np.flatnonzero(~np.isnan(values)), 2):
        moved = swapped[second] - swapped[first]
        leads = _pearson(moments[first] + moved) - _pearson(moments[second] - moved)
        p[first, second] = np.mean(leads >= values[first] - values[second] - _NOISE)
    return Tests(values, p)


def significance_ranks(values: np.ndarray, p: np.ndarray, alpha: float) -> np.ndarray:
    """Going down from the best, a new rank starts with the first that one of the current rank beats."""
    ranks = np.full(len(values), np.nan)
    rank = 1
    for index in np.argsort(-values, kind="stable")[: np.count_nonzero(~np.isnan(values))]:
        rank += (p[ranks == rank, index] <= alpha).any()
        ranks[index] = rank
    return ranks


def _swapped_sums(terms: np.ndarray, draws: int, seed: int) -> np.ndarray:
    """By row and draw, the sum over the items that the draw swaps."""
    random, items = np.random.default_rng(seed), terms.shape[1]
    step, sums = max(1, _SWAPS_AT_ONCE // items), []
    for start in range(0, draws, step):
        bits = random.integers(256, size=(min(step, draws - start), -(-items // 8)), dtype=np.uint8)
        sums.append(terms @ np.unpackbits(bits, axis=1, count=items).astype(float).T)
    return np.hstack(sums)


def _standardized(values: np.ndarray) -> np.ndarray:
    varies = np.ptp(values, axis=-1, keepdims=True) > 0
    spread = np.where(varies, values.std(axis=-1, keepdims=True), np.nan)
    return (values - values.mean(axis=-1, keepdims=True)) / spread


def _pearson(moments: np.ndarray) -> np.ndarray:
    """With a standardized target, from the means of the products, the values and their squares."""
    product, mean, square = moments
    with np.errstate(invalid="ignore", divide="ignore"):
        return product / np.sqrt(square - mean**2)
