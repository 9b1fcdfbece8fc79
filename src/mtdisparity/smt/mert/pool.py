"""The candidate translations of all iterations so far, laid out for line searches."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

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
        """The features that tell some candidates of a sentence apart. The weights of the others don't matter."""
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
    orders = np.empty(features.shape, np.uint32)
    # Sorting a feature's bits and the place as one number is faster than a stable sort, and as repeatable.
    bits = features.view(np.int32).astype(np.int64)
    keys = (bits ^ (bits >> 31 & 0x7FFFFFFF)) << 32 | np.arange(starts[-1])
    for start, end in zip(starts, starts[1:], strict=False):
        orders[:, start:end] = np.sort(keys[:, start:end]) & 0xFFFFFFFF
    return Pool(starts, features, orders, np.concatenate([sentence.counts for sentence in sentences]))
