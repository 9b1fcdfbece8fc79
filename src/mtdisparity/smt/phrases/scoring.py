"""Scoring the phrase pairs of a shard."""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import bare_kernel, callee, inline
from mtdisparity.smt.phrases.corpus import AlignedCorpus, Side
from mtdisparity.smt.phrases.grouping import DISCOUNTED_COUNTS, Shard, run_starts
from mtdisparity.smt.phrases.orientations import ORIENTATIONS
from mtdisparity.smt.phrases.table import REORDERING_SCORES, TRANSLATION_SCORES, distinct_rows

# Of a score in a text table. A binary table holds the same values.
DIGITS = 6
ORIENTATION_SMOOTHING = 0.5


class Pairs(NamedTuple):
    """Distinct pairs, each known by an occurrence with its commonest inner alignment.

    Pair n has the reordering scores `reordering[reordering_ids[n]]`. Scores are probabilities.
    """

    occurrences: np.ndarray
    opens_source: np.ndarray
    counts: np.ndarray
    source_totals: np.ndarray
    translation: np.ndarray
    reordering_ids: np.ndarray
    reordering: np.ndarray


def good_turing_discounts(counts_of_counts: np.ndarray) -> np.ndarray:
    """The factor for each count from 0 to DISCOUNTED_COUNTS."""
    counts = np.arange(1, DISCOUNTED_COUNTS + 1)
    factors = (counts + 1) / counts * (counts_of_counts[counts + 1] + 0.1) / (counts_of_counts[counts] + 0.1)
    return np.maximum.accumulate(np.minimum([0.01, *factors], 1))


def score_shard(corpus: AlignedCorpus, shard: Shard, discounts: np.ndarray) -> Pairs:
    occurrences, opens_source, opens_pair = (column[:] for column in shard)
    starts, totals = run_starts(opens_pair), np.diff(run_starts(opens_source))
    counts, opens_source = np.diff(starts), opens_source[starts[:-1]]
    chosen, translation = (
        np.empty(len(counts), occurrences.dtype),
        np.empty((len(counts), TRANSLATION_SCORES)),
    )
    orientations, tally = (
        np.zeros((len(counts), REORDERING_SCORES), np.uint32),
        np.empty((counts.max(), 2), int),
    )
    _summarize_pairs(corpus, occurrences, starts, tally, chosen, translation, orientations)

    source_totals = totals[np.cumsum(opens_source) - 1]
    discounted = counts * np.append(discounts, 1).take(counts, mode="clip")
    translation[:, 0], translation[:, 2] = discounted / chosen["target_total"], discounted / source_totals
    reordering_ids, seen = distinct_rows(orientations)
    smoothed = seen + ORIENTATION_SMOOTHING
    reordering = smoothed / smoothed[:, :ORIENTATIONS].sum(axis=1, keepdims=True)
    return Pairs(chosen, opens_source, counts, source_totals, translation, reordering_ids, reordering)


@bare_kernel
def _summarize_pairs(
    corpus: AlignedCorpus,
    occurrences: np.ndarray,
    starts: np.ndarray,
    tally: np.ndarray,
    chosen: np.ndarray,
    translation: np.ndarray,
    orientations: np.ndarray,
) -> None:
    """Choose each pair's occurrence, enter its lexical weights, and count its orientations."""
    for row in range(len(chosen)):
        same_pair = occurrences[starts[row] : starts[row + 1]]
        pair = chosen[row] = same_pair[_most_frequent_alignment(corpus, same_pair, tally)]
        translation[row, 1] = _lexical_weight(corpus.source, pair.source, pair.source_length)
        translation[row, 3] = _lexical_weight(corpus.target, pair.target, pair.target_length)
        for index in range(len(same_pair)):
            orientations[row, same_pair[index].backward] += 1
            orientations[row, ORIENTATIONS + same_pair[index].forward] += 1


@callee
def _compare_links(corpus: AlignedCorpus, one: np.record, other: np.record) -> int:
    """Order two inner alignments of one pair by each target word's list of links in turn."""
    for offset in range(one.target_length):
        start, other_start = (
            corpus.link_starts[one.target + offset],
            corpus.link_starts[other.target + offset],
        )
        count = corpus.link_starts[one.target + offset + 1] - start
        other_count = corpus.link_starts[other.target + offset + 1] - other_start
        for link in range(min(count, other_count)):
            order = (corpus.links[start + link] - one.source) - (
                corpus.links[other_start + link] - other.source
            )
            if order:
                return order
        if count != other_count:
            return count - other_count
    return 0


@inline
def _most_frequent_alignment(corpus: AlignedCorpus, same_pair: np.ndarray, tally: np.ndarray) -> int:
    """Which occurrence has the pair's commonest inner alignment. `tally` rows are (index, count)."""
    kinds = best = 0
    for index in range(len(same_pair)):
        kind = 0
        while kind < kinds and _compare_links(corpus, same_pair[tally[kind, 0]], same_pair[index]) != 0:
            kind += 1
        if kind == kinds:
            tally[kind, 0], tally[kind, 1] = index, 0
            kinds += 1
        tally[kind, 1] += 1
    for kind in range(1, kinds):
        lead = tally[kind, 1] - tally[best, 1]
        if lead == 0:
            lead = _compare_links(corpus, same_pair[tally[kind, 0]], same_pair[tally[best, 0]])
        if lead > 0:
            best = kind
    return tally[best, 0]


@inline
def _lexical_weight(side: Side, start: int, length: int) -> float:
    product = 1.0
    for position in range(start, start + length):
        product *= side.lexical_weights[np.uint64(position)]
    return product
