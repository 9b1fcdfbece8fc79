"""Printing scored pairs as lines of Moses' phrase table and reordering table."""

import numpy as np

from mtdisparity.jit import bare_kernel, callee
from mtdisparity.smt.formats.alignment import put_link
from mtdisparity.smt.formats.printing import (
    NUMBER_BYTES,
    Spellings,
    put_byte,
    put_bytes,
    put_integer,
    put_number,
    put_word,
)
from mtdisparity.smt.formats.scanning import NEWLINE, SPACE
from mtdisparity.smt.phrases.corpus import AlignedCorpus, Side
from mtdisparity.smt.phrases.scoring import DIGITS, Pairs
from mtdisparity.smt.phrases.table import REORDERING_SCORES


def print_pairs(corpus: AlignedCorpus, pairs: Pairs) -> tuple[memoryview, memoryview]:
    """Their part of the phrase table and of the reordering table."""
    rows = len(pairs.reordering)
    orientations = Spellings(
        np.empty(rows * REORDERING_SCORES * NUMBER_BYTES, np.uint8), np.zeros(rows + 1, int)
    )
    room = _room_needed(corpus, pairs.occurrences)
    phrases, reordering = np.empty(room, np.uint8), np.empty(room, np.uint8)
    sizes = _print_lines(corpus, pairs, orientations, phrases, reordering)
    return phrases[: sizes[0]].data, reordering[: sizes[1]].data


@callee
def _phrase_bytes(side: Side, start: int, length: int) -> int:
    size = 0
    for word in side.words[start : start + length]:
        size += side.spellings.starts[word + 1] - side.spellings.starts[word] + 1
    return size


@bare_kernel
def _room_needed(corpus: AlignedCorpus, occurrences: np.ndarray) -> int:
    room = 0
    for pair in occurrences:
        room += _phrase_bytes(corpus.source, pair.source, pair.source_length)
        room += _phrase_bytes(corpus.target, pair.target, pair.target_length)
        links = corpus.link_starts[pair.target + pair.target_length] - corpus.link_starts[pair.target]
        room += 8 * links + 8 * NUMBER_BYTES
    return room


@bare_kernel
def _print_lines(
    corpus: AlignedCorpus, pairs: Pairs, orientations: Spellings, phrases: np.ndarray, reordering: np.ndarray
) -> tuple[int, int]:
    """Few rows of reordering scores serve all pairs, so each is printed once, into `orientations`."""
    for row in range(len(pairs.reordering)):
        end = _put_scores(orientations.data, orientations.starts[row], pairs.reordering[row])
        orientations.starts[row + 1] = end - 1
    phrases_size = reordering_size = 0
    for row in range(len(pairs.occurrences)):
        pair = pairs.occurrences[row]
        position = _put_phrase(phrases, phrases_size, corpus.source, pair.source, pair.source_length)
        position = _put_phrase(phrases, position, corpus.target, pair.target, pair.target_length)
        reordering_size = put_bytes(reordering, reordering_size, phrases, phrases_size, position)
        reordering_size = put_word(reordering, reordering_size, orientations, pairs.reordering_ids[row])
        put_byte(reordering, reordering_size - 1, NEWLINE)
        position = _put_links(phrases, _put_scores(phrases, position, pairs.translation[row]), corpus, pair)
        for count in (np.int64(pair.target_total), pairs.source_totals[row], pairs.counts[row]):
            position = put_byte(phrases, put_integer(phrases, position, count), SPACE)
        position = _put_separator(phrases, _put_separator(phrases, position, corpus.source), corpus.source)
        phrases_size = put_byte(phrases, position - 1, NEWLINE)
    return phrases_size, reordering_size


@callee
def _put_separator(buffer: np.ndarray, position: int, side: Side) -> int:
    return put_word(buffer, position, side.spellings, side.separator)


@callee
def _put_phrase(buffer: np.ndarray, position: int, side: Side, start: int, length: int) -> int:
    for word in side.words[start : start + length]:
        position = put_word(buffer, position, side.spellings, word)
    return _put_separator(buffer, position, side)


@callee
def _put_scores(buffer: np.ndarray, position: int, scores: np.ndarray) -> int:
    for score in scores:
        position = put_byte(buffer, put_number(buffer, position, score, DIGITS), SPACE)
    return position


@callee
def _put_links(buffer: np.ndarray, position: int, corpus: AlignedCorpus, pair: np.record) -> int:
    position = _put_separator(buffer, position, corpus.source)
    for offset in range(pair.target_length):
        target = pair.target + offset
        for link in range(corpus.link_starts[target], corpus.link_starts[target + 1]):
            position = put_link(buffer, position, corpus.links[link] - pair.source, offset)
    return _put_separator(buffer, position, corpus.source)
