"""Counting a text's n-grams, an order at a time, in parts that hold the n-grams of a range of first words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.smt.formats.tokenized import read_sentences
from mtdisparity.smt.parallel import ordered_map, progress, ranges
from mtdisparity.smt.piles import WordPiles, count_ids, deal, pile_size, take_pile
from mtdisparity.smt.sentences import MOST_WORDS, Sentences, Vocabulary
from mtdisparity.smt.spilling import Kept, Spill

SPECIAL_WORDS = ("<unk>", "<s>", "</s>")
UNKNOWN_WORD, SENTENCE_START, SENTENCE_END = range(3)


@dataclass
class Ngrams:
    """A part of one order, sorted, whose ids start at `first`. Scores are log10.

    `context` is a row of the same part of the order below, and `suffix` is an id of that order.
    """

    first: int
    context: Kept
    word: Kept
    suffix: Kept
    count: Kept
    probability: Kept = field(init=False)
    backoff: Kept = field(default_factory=lambda: np.empty(0, np.float32))

    def __len__(self) -> int:
        return len(self.word)

    @property
    def ids(self) -> slice:
        return slice(self.first, self.first + len(self))


Order = list[Ngrams]


def size_of(order: Order) -> int:
    return order[-1].ids.stop


def read_text(texts: Sequence[Path], threads: int) -> tuple[list[str], np.ndarray]:
    """The vocabulary, and the ids of all the files' words, with <s> and </s> around each line."""
    vocabulary = Vocabulary({word: index for index, word in enumerate(SPECIAL_WORDS)})
    parts = [_with_markers(read_sentences(text, vocabulary, threads, SPECIAL_WORDS)) for text in texts]
    if not (size := sum(map(len, parts))):
        raise InputError("there is no text to estimate a language model from", texts[0])
    if size > MOST_WORDS:
        raise InputError(f"the limit for training is {MOST_WORDS:,} words; use a part of the text", texts[-1])
    return list(vocabulary), np.concatenate(parts)


def _with_markers(sentences: Sentences) -> np.ndarray:
    edges = np.repeat(sentences.starts, 2)[1:-1]
    return np.insert(sentences.words, edges, np.tile([SENTENCE_START, SENTENCE_END], len(edges) // 2))


def count_ngrams(
    words: np.ndarray, vocabulary_size: int, highest: int, threads: int, spill: Spill
) -> list[Order]:
    counts = count_ids(words, vocabulary_size).astype(np.int32)
    piles = WordPiles.of(counts)
    counts[SENTENCE_START] = 0
    every_word, empty = np.arange(vocabulary_size, dtype=np.int32), np.zeros(vocabulary_size, np.int32)
    columns = (empty, every_word, empty, counts)
    orders = [[Ngrams(first, *(column[first:last] for column in columns)) for first, last in piles.ranges]]
    counter = _Counter(words, piles, threads, spill)
    while len(orders) < highest:
        orders.append(counter.count_next_order(orders[-1]))
    return orders


class _Counter:
    """Knows the n-gram of the latest order that starts at each position, and the positions of each part."""

    def __init__(self, words: np.ndarray, piles: WordPiles, threads: int, spill: Spill) -> None:
        self._words, self._threads, self._spill = words, threads, spill
        self._length, self._ids = 1, words
        batches = [
            deal(
                np.arange(first, last, dtype=np.int32),
                piles.of_word[words[first:last]],
                len(piles.ranges),
                spill,
            )
            for first, last in ranges(len(words), 8 * pile_size(len(words)))
        ]
        self._positions = [spill.keep(take_pile(batches, pile)) for pile in range(len(piles.ranges))]

    def count_next_order(self, lower: Order) -> Order:
        order: Order = []
        ids, keep = np.empty_like(self._ids), self._spill.keep
        results = ordered_map(self._extend, zip(lower, self._positions, strict=True), self._threads)
        self._positions = []
        for positions, context, word, suffix, count in progress(
            results, "counting n-grams", "parts", len(lower)
        ):
            part = Ngrams(
                size_of(order) if order else 0, keep(context), keep(word), keep(suffix), keep(count)
            )
            ids[positions] = np.repeat(np.arange(part.first, part.ids.stop, dtype=np.int32), count)
            order.append(part)
            self._positions.append(keep(positions))
        self._length, self._ids = self._length + 1, ids
        return order

    def _extend(self, job: tuple[Ngrams, Kept]) -> tuple[np.ndarray, ...]:
        """Add the next word to a part's n-grams. Return their sorted positions and the columns of Ngrams."""
        lower, positions = job[0], job[1][:]
        positions = positions[self._words[self._length - 1 :].take(positions) != SENTENCE_END]
        contexts = self._ids.take(positions) - lower.first
        keys = contexts.astype(np.int64) << 32 | self._words[self._length :].take(positions)
        order = np.argsort(keys)
        keys, positions = keys.take(order), positions.take(order)
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        keys, count = keys.take(firsts), np.diff(firsts, append=len(keys))
        suffix = self._ids[1:].take(positions.take(firsts))
        return positions, (keys >> 32).astype(np.int32), keys.astype(np.int32), suffix, count.astype(np.int32)
