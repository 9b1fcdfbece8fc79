"""Sorting occurrences so that equal phrases lie together, in shards that threads handle apart."""

from itertools import pairwise

import numpy as np

from mtdisparity.jit import bare_kernel, inline
from mtdisparity.smt.parallel import ordered_map, progress
from mtdisparity.smt.phrases.corpus import AlignedCorpus, Side
from mtdisparity.smt.sentences import offsets

SHARD_OCCURRENCES = 50_000
# The largest count that Good-Turing discounts.
DISCOUNTED_COUNTS = 8


def group(
    corpus: AlignedCorpus, occurrences: np.ndarray, threads: int
) -> tuple[list[np.ndarray], np.ndarray]:
    """Shards in the table's order, each with whole source phrases, and the counts of small pair counts."""
    spare = np.empty_like(occurrences)

    def total_targets(shard: np.ndarray) -> None:
        _sort(corpus, shard, np.empty_like(shard), False)
        _total_targets(corpus, shard)

    def sort_pairs(shard: np.ndarray) -> np.ndarray:
        _sort(corpus, shard, np.empty_like(shard), True)
        counts_of_counts = np.zeros(DISCOUNTED_COUNTS + 2, np.int64)
        _count_counts(corpus, shard, counts_of_counts)
        return counts_of_counts

    shards = _shard(occurrences, corpus.target.words[occurrences["target"]], spare)
    list(
        progress(
            ordered_map(total_targets, shards, threads), "counting target phrases", "shards", len(shards)
        )
    )
    shards = _shard(spare, corpus.source.words[spare["source"]], occurrences)
    counts = progress(
        ordered_map(sort_pairs, shards, threads), "counting phrase pairs", "shards", len(shards)
    )
    return shards, np.sum(list(counts), axis=0)


def _shard(occurrences: np.ndarray, first_words: np.ndarray, ordered: np.ndarray) -> list[np.ndarray]:
    starts = offsets(np.bincount(first_words))
    cuts = np.unique(
        [*starts[np.searchsorted(starts, range(0, len(ordered), SHARD_OCCURRENCES))], len(ordered)]
    )
    _distribute(occurrences, first_words, starts, ordered)
    return [ordered[start:end] for start, end in pairwise(cuts)]


@bare_kernel
def _distribute(
    occurrences: np.ndarray, keys: np.ndarray, next_place: np.ndarray, ordered: np.ndarray
) -> None:
    for index, key in enumerate(keys):
        ordered[next_place[key]] = occurrences[index]
        next_place[key] += 1


@inline
def _compare(side: Side, start: int, length: int, other_start: int, other_length: int) -> int:
    for offset in range(min(length, other_length)):
        if side.words[start + offset] != side.words[other_start + offset]:
            return side.words[start + offset] - side.words[other_start + offset]
    if length < other_length:
        return side.separator - side.words[other_start + length]
    return side.words[start + other_length] - side.separator if length > other_length else 0


@inline
def compare_sources(corpus: AlignedCorpus, one: np.record, other: np.record) -> int:
    return _compare(corpus.source, one.source, one.source_length, other.source, other.source_length)


@inline
def compare_targets(corpus: AlignedCorpus, one: np.record, other: np.record) -> int:
    return _compare(corpus.target, one.target, one.target_length, other.target, other.target_length)


@inline
def end_of_source(corpus: AlignedCorpus, shard: np.ndarray, start: int) -> int:
    end = start + 1
    while end < len(shard) and compare_sources(corpus, shard[start], shard[end]) == 0:
        end += 1
    return end


@inline
def end_of_target(corpus: AlignedCorpus, shard: np.ndarray, start: int, limit: int) -> int:
    end = start + 1
    while end < limit and compare_targets(corpus, shard[start], shard[end]) == 0:
        end += 1
    return end


@bare_kernel
def _sort(corpus: AlignedCorpus, shard: np.ndarray, spare: np.ndarray, source_first: bool) -> None:
    """A merge sort by target phrase, or by source phrase and then target phrase."""
    width = 1
    while width < len(shard):
        for start in range(0, len(shard) - width, 2 * width):
            right, end = start + width, min(start + 2 * width, len(shard))
            for index in range(width):
                spare[index] = shard[start + index]
            left, place = 0, start
            while left < width:
                order = -1
                if right < end:
                    order = compare_sources(corpus, spare[left], shard[right]) if source_first else 0
                    if order == 0:
                        order = compare_targets(corpus, spare[left], shard[right])
                if order <= 0:
                    shard[place] = spare[left]
                    left += 1
                else:
                    shard[place] = shard[right]
                    right += 1
                place += 1
        width *= 2


@bare_kernel
def _total_targets(corpus: AlignedCorpus, shard: np.ndarray) -> None:
    start = 0
    while start < len(shard):
        end = end_of_target(corpus, shard, start, len(shard))
        for index in range(start, end):
            shard[index].target_total = end - start
        start = end


@bare_kernel
def _count_counts(corpus: AlignedCorpus, shard: np.ndarray, counts_of_counts: np.ndarray) -> None:
    start = source_end = 0
    while start < len(shard):
        if start == source_end:
            source_end = end_of_source(corpus, shard, start)
        end = end_of_target(corpus, shard, start, source_end)
        if end - start < len(counts_of_counts):
            counts_of_counts[end - start] += 1
        start = end
