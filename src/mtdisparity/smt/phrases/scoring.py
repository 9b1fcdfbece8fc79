"""Scoring grouped occurrences, and printing them as lines of the phrase and reordering tables."""

import numpy as np

from mtdisparity.jit import bare_kernel, callee, inline
from mtdisparity.smt.formats.alignment import put_link
from mtdisparity.smt.formats.printing import (
    NUMBER_BYTES,
    put_byte,
    put_bytes,
    put_integer,
    put_number,
    put_tenths,
    put_word,
)
from mtdisparity.smt.formats.scanning import NEWLINE, SPACE
from mtdisparity.smt.phrases.corpus import AlignedCorpus, Side
from mtdisparity.smt.phrases.grouping import DISCOUNTED_COUNTS, end_of_source, end_of_target

DIGITS = 6
ORIENTATION_SMOOTHING = 0.5


def good_turing_discounts(counts_of_counts: np.ndarray) -> np.ndarray:
    """The factor for each count from 0 to DISCOUNTED_COUNTS."""
    counts = np.arange(1, DISCOUNTED_COUNTS + 1)
    factors = (counts + 1) / counts * (counts_of_counts[counts + 1] + 0.1) / (counts_of_counts[counts] + 0.1)
    return np.maximum.accumulate(np.minimum([0.01, *factors], 1))


def print_shard(
    corpus: AlignedCorpus, shard: np.ndarray, discounts: np.ndarray
) -> tuple[memoryview, memoryview]:
    """A shard's part of the phrase table and of the reordering table."""
    room = _room_needed(corpus, shard)
    phrases, reordering = np.empty(room, np.uint8), np.empty(room, np.uint8)
    sizes = _print_pairs(corpus, shard, discounts, np.empty((len(shard), 2), np.int64), phrases, reordering)
    return phrases[: sizes[0]].data, reordering[: sizes[1]].data


@inline
def _phrase_bytes(side: Side, start: int, length: int) -> int:
    size = 0
    for word in side.words[start : start + length]:
        size += side.spellings.starts[word + 1] - side.spellings.starts[word] + 1
    return size


@bare_kernel
def _room_needed(corpus: AlignedCorpus, shard: np.ndarray) -> int:
    room = 0
    for pair in shard:
        room += _phrase_bytes(corpus.source, pair.source, pair.source_length)
        room += _phrase_bytes(corpus.target, pair.target, pair.target_length)
        links = corpus.link_starts[pair.target + pair.target_length] - corpus.link_starts[pair.target]
        room += 8 * links + 8 * NUMBER_BYTES
    return room


@inline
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
    for weight in side.lexical_weights[start : start + length]:
        product *= weight
    return product


@inline
def _put_phrase(buffer: np.ndarray, position: int, side: Side, start: int, length: int) -> int:
    for word in side.words[start : start + length]:
        position = put_word(buffer, position, side.spellings, word)
    return put_word(buffer, position, side.spellings, side.separator)


@callee
def _put_scores(buffer: np.ndarray, position: int, scores: tuple[float, ...]) -> int:
    for score in scores:
        position = put_byte(buffer, put_number(buffer, position, score, DIGITS), SPACE)
    return position


@inline
def _put_orientations(buffer: np.ndarray, position: int, same_pair: np.ndarray) -> int:
    total = len(same_pair) + 3 * ORIENTATION_SMOOTHING
    for forward in (False, True):
        for orientation in range(3):
            count = ORIENTATION_SMOOTHING
            for occurrence in same_pair:
                count += (occurrence.forward if forward else occurrence.backward) == orientation
            if len(same_pair) == 1:  # Most pairs: their scores are 0.2 and 0.6.
                position = put_tenths(buffer, position, round(10 * count / total))
            else:
                position = put_number(buffer, position, count / total, DIGITS)
            position = put_byte(buffer, position, SPACE)
    return put_byte(buffer, position - 1, NEWLINE)


@inline
def _put_links_and_counts(
    buffer: np.ndarray, position: int, corpus: AlignedCorpus, pair: np.record, counts: tuple[int, int, int]
) -> int:
    spellings, separator = corpus.source.spellings, corpus.source.separator
    position = put_word(buffer, position, spellings, separator)
    for offset in range(pair.target_length):
        for link in range(
            corpus.link_starts[pair.target + offset], corpus.link_starts[pair.target + offset + 1]
        ):
            position = put_link(buffer, position, corpus.links[link] - pair.source, offset)
    position = put_word(buffer, position, spellings, separator)
    for count in counts:
        position = put_byte(buffer, put_integer(buffer, position, count), SPACE)
    position = put_word(buffer, put_word(buffer, position, spellings, separator), spellings, separator)
    return put_byte(buffer, position - 1, NEWLINE)


@bare_kernel
def _print_pairs(
    corpus: AlignedCorpus,
    shard: np.ndarray,
    discounts: np.ndarray,
    tally: np.ndarray,
    phrases: np.ndarray,
    reordering: np.ndarray,
) -> tuple[int, int]:
    start = source_end = source_total = phrases_size = reordering_size = 0
    while start < len(shard):
        if start == source_end:
            source_end = end_of_source(corpus, shard, start)
            source_total = source_end - start
        same_pair = shard[start : end_of_target(corpus, shard, start, source_end)]
        pair, count = same_pair[_most_frequent_alignment(corpus, same_pair, tally)], len(same_pair)
        start += count

        position = _put_phrase(phrases, phrases_size, corpus.source, pair.source, pair.source_length)
        position = _put_phrase(phrases, position, corpus.target, pair.target, pair.target_length)
        reordering_size = put_bytes(reordering, reordering_size, phrases, phrases_size, position)
        reordering_size = _put_orientations(reordering, reordering_size, same_pair)

        discounted = count * discounts[count] if count < len(discounts) else count
        scores = (
            discounted / pair.target_total,
            _lexical_weight(corpus.source, pair.source, pair.source_length),
            discounted / source_total,
            _lexical_weight(corpus.target, pair.target, pair.target_length),
        )
        counts = (np.int64(pair.target_total), source_total, count)
        phrases_size = _put_links_and_counts(
            phrases, _put_scores(phrases, position, scores), corpus, pair, counts
        )
    return phrases_size, reordering_size
