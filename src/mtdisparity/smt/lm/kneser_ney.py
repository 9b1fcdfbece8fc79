"""Interpolated modified Kneser-Ney estimation (Chen and Goodman, 1998; Heafield et al., 2013)."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.smt.sentences import Sentences, Vocabulary, read_sentences

logger = logging.getLogger(__name__)

SPECIAL_WORDS = ("<unk>", "<s>", "</s>")
UNKNOWN_WORD, SENTENCE_START, SENTENCE_END = range(3)
FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


@dataclass
class Ngrams:
    """The n-grams of one order. `context` and `suffix` index the order below; scores are log10."""

    context: np.ndarray
    word: np.ndarray
    suffix: np.ndarray
    count: np.ndarray
    starts_sentence: np.ndarray
    probability: np.ndarray = field(init=False)
    backoff: np.ndarray = field(init=False)


def estimate(texts: Sequence[Path], order: int) -> tuple[list[str], list[Ngrams]]:
    """The vocabulary and the scored n-grams of each order, from tokenized files."""
    vocabulary = Vocabulary({word: index for index, word in enumerate(SPECIAL_WORDS)})
    words = np.concatenate([_with_markers(read_sentences(text, vocabulary, SPECIAL_WORDS)) for text in texts])
    if not len(words):
        raise InputError("there is no text to estimate a language model from", texts[0])
    orders = _count(words, len(vocabulary), order)
    _use_continuation_counts(orders)
    _interpolate(orders)
    return list(vocabulary), orders


def _with_markers(sentences: Sentences) -> np.ndarray:
    edges = np.repeat(sentences.starts, 2)[1:-1]
    return np.insert(sentences.words, edges, np.tile([SENTENCE_START, SENTENCE_END], len(edges) // 2))


def _count(words: np.ndarray, vocabulary_size: int, order: int) -> list[Ngrams]:
    every_word = np.arange(vocabulary_size, dtype=np.int32)
    empty = np.zeros_like(every_word)
    counts = np.bincount(words, minlength=vocabulary_size)
    counts[SENTENCE_START] = 0
    orders = [Ngrams(empty, every_word, empty, counts, every_word == SENTENCE_START)]
    # The n-gram of the current order that ends at each of `ends`.
    ending_at, ends = words.copy(), np.arange(len(words), dtype=np.int32)
    for _ in range(1, order):
        ends = ends[words[ends] != SENTENCE_END] + 1
        keys = ending_at[ends - 1].astype(np.int64) * vocabulary_size + words[ends]
        keys, ids, counts = np.unique(keys, return_inverse=True, return_counts=True)
        context, word = (part.astype(np.int32) for part in np.divmod(keys, vocabulary_size))
        suffix = np.empty_like(context)
        suffix[ids] = ending_at[ends]
        ending_at[ends] = ids
        orders.append(Ngrams(context, word, suffix, counts, orders[-1].starts_sentence[context]))
    return orders


def _use_continuation_counts(orders: list[Ngrams]) -> None:
    for lower, higher in pairwise(orders):
        left_neighbours = np.bincount(higher.suffix, minlength=len(lower.word))
        lower.count = np.where(lower.starts_sentence, lower.count, left_neighbours)


def _discounts(counts: np.ndarray, order: int) -> np.ndarray:
    """What is taken from a count of 0, 1, 2, and 3 or more."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)
    if seen[1:4].all():
        times = np.arange(1, 4)
        discounts = times - (times + 1) * seen[1] / (seen[1] + 2 * seen[2]) * seen[2:5] / seen[1:4]
        if (discounts > 0).all():
            return np.array([0, *discounts])
    logger.warning(
        "warning: too little text to estimate Kneser-Ney discounts for %d-grams; using the fallback %s",
        order,
        FALLBACK_DISCOUNTS,
    )
    return np.array([0, *FALLBACK_DISCOUNTS])


def _interpolate(orders: list[Ngrams]) -> None:
    # Below the unigrams lies the uniform distribution over every word but <s>.
    lower = np.array([1 / (len(orders[0].word) - 1)])
    for index, ngrams in enumerate(orders):
        discount = _discounts(ngrams.count, index + 1)[np.minimum(ngrams.count, 3)]
        total = np.bincount(ngrams.context, ngrams.count, len(lower))
        freed = np.bincount(ngrams.context, discount, len(lower))
        backoff = np.divide(freed, total, out=np.ones(len(lower)), where=total > 0)
        lower = (ngrams.count - discount) / total[ngrams.context] + backoff[ngrams.context] * lower[
            ngrams.suffix
        ]
        ngrams.probability = np.log10(lower).astype(np.float32)
        ngrams.backoff = np.empty(0, np.float32)
        if index:
            orders[index - 1].backoff = np.log10(backoff).astype(np.float32)
    orders[0].probability[SENTENCE_START] = 0
