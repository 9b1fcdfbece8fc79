"""The candidate translations of all iterations so far, laid out for line searches."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mtdisparity.jit import bare_kernel
from mtdisparity.smt.sentences import offsets


class Candidates(NamedTuple):
    """A row of tuned features and a row of BLEU counts for each translation of one sentence."""

    features: np.ndarray
    counts: np.ndarray


class Pool(NamedTuple):
    """Sentence n has the candidates `starts[n]:starts[n + 1]`.

    `features[f]` is one feature of all candidates; `orders[f]` sorts each sentence's candidates by it.
    """

    starts: np.ndarray
    features: np.ndarray
    orders: np.ndarray
    counts: np.ndarray

    def varying_features(self) -> np.ndarray:
        """The features that tell some candidates of a sentence apart. The others' weights don't matter."""
        lowest = np.take_along_axis(self.features, self.orders[:, self.starts[:-1]], axis=1)
        highest = np.take_along_axis(self.features, self.orders[:, self.starts[1:] - 1], axis=1)
        return np.flatnonzero((lowest < highest).any(axis=1))


def merge(old: Candidates | None, new: Candidates) -> Candidates:
    """The old candidates, then the new ones that differ from them in features or counts."""
    both = new if old is None else Candidates(*map(np.concatenate, zip(old, new, strict=True)))
    rows = np.hstack([both.features.view(np.uint8), both.counts.view(np.uint8)])
    first = np.sort(np.unique(rows.view(f"V{rows.shape[1]}"), return_index=True)[1])
    return Candidates(both.features[first], both.counts[first])


def build_pool(sentences: Sequence[Candidates]) -> Pool:
    starts = offsets(np.array([len(sentence.counts) for sentence in sentences]))
    features = np.ascontiguousarray(np.concatenate([sentence.features for sentence in sentences]).T)
    return _sorted_pool(starts, features, np.concatenate([sentence.counts for sentence in sentences]))


def rotate(pool: Pool, directions: np.ndarray) -> Pool:
    """The same candidates, with a weighted sum of their features for each row of `directions`."""
    sums = np.array([scores(pool, direction) for direction in directions], np.float32)
    return _sorted_pool(pool.starts, sums, pool.counts)


def scores(pool: Pool, weights: np.ndarray) -> np.ndarray:
    # A matrix product would round differently from one processor to the next.
    totals = np.zeros(len(pool.counts))
    for values, weight in zip(pool.features, weights, strict=True):
        add_scaled(totals, values, weight)
    return totals


@bare_kernel
def add_scaled(totals: np.ndarray, values: np.ndarray, weight: float) -> None:
    for index in range(len(totals)):
        totals[index] += weight * values[index]


def _sorted_pool(starts: np.ndarray, features: np.ndarray, counts: np.ndarray) -> Pool:
    orders = np.empty(features.shape, np.uint32)
    for start, end in pairwise(starts):
        # Sorting a feature's bits and its place as one number is as repeatable as a stable sort, but faster.
        bits = features[:, start:end].view(np.int32).astype(np.int64)
        keys = (bits ^ (bits >> 31 & 0x7FFFFFFF)) << 32 | np.arange(start, end)
        orders[:, start:end] = np.sort(keys) & 0xFFFFFFFF
    return Pool(starts, features, orders, counts)
