"""BLEU from counts that add up over sentences, as kernels. Tests hold it to sacreBLEU's."""

import math
from collections.abc import Sequence

import numpy as np

from mtdisparity.jit import bare_kernel, inline
from mtdisparity.smt.primitives import find_slot, mix, table_size
from mtdisparity.smt.sentences import Sentences, offsets

ORDERS = 4
# A row of counts: the matches of each order, the n-grams of each order, and the reference's length.
TOTALS, REFERENCE_LENGTH, COUNTS = ORDERS, 2 * ORDERS, 2 * ORDERS + 1
NGRAM = np.dtype([("allowed", "i4"), ("used", "i4"), ("sentence", "i4")])


@inline
def fourth_power(counts: np.ndarray) -> float:
    """Unsmoothed BLEU to the power of four, which ranks alike and needs no logarithms."""
    matches = totals = 1.0
    for order in range(ORDERS):
        matches, totals = matches * counts[order], totals * counts[TOTALS + order]
    if matches == 0:
        return 0.0
    if counts[TOTALS] >= counts[REFERENCE_LENGTH]:
        return matches / totals
    return matches / totals * math.exp(ORDERS * (1 - counts[REFERENCE_LENGTH] / counts[TOTALS]))


def bleu(counts: np.ndarray) -> float:
    """The corpus score, from 0 to 100, of a row of counts for each sentence."""
    return 100 * fourth_power.py_func(counts.sum(axis=0).tolist()) ** (1 / ORDERS)


def count_matches(candidates: Sentences, references: Sequence[np.ndarray]) -> np.ndarray:
    """A row of counts for each candidate translation of one sentence."""
    joined = Sentences(np.concatenate(references), offsets(np.array([len(words) for words in references])))
    size = table_size(ORDERS * len(joined.words))
    counts = np.zeros((len(candidates.starts) - 1, COUNTS), np.int32)
    _count_matches(candidates, joined, np.zeros(size, np.int64), np.zeros(size, NGRAM), counts)
    return counts


@inline
def _use(ngram: np.record, sentence: int) -> int:
    """Note one more occurrence of an n-gram in a sentence, and return their number."""
    ngram.used = ngram.used + 1 if ngram.sentence == sentence else 1
    ngram.sentence = sentence
    return ngram.used


@bare_kernel
def _count_matches(
    candidates: Sentences, references: Sentences, keys: np.ndarray, ngrams: np.ndarray, counts: np.ndarray
) -> None:
    for reference in range(len(references.starts) - 1):
        words = references.words[references.starts[reference] : references.starts[reference + 1]]
        for start in range(len(words)):
            key = 0
            for end in range(start, min(start + ORDERS, len(words))):
                key = mix(key, words[end]) | 1
                slot = find_slot(keys, key)
                keys[slot] = key
                ngrams[slot].allowed = max(ngrams[slot].allowed, _use(ngrams[slot], -1 - reference))
    for candidate in range(len(counts)):
        words = candidates.words[candidates.starts[candidate] : candidates.starts[candidate + 1]]
        for start in range(len(words)):
            key = 0
            for order in range(min(ORDERS, len(words) - start)):
                key = mix(key, words[start + order]) | 1
                slot = find_slot(keys, key)
                if keys[slot] == 0:
                    break
                counts[candidate, order] += _use(ngrams[slot], candidate) <= ngrams[slot].allowed
        for order in range(ORDERS):
            counts[candidate, TOTALS + order] = max(len(words) - order, 0)
        closest = references.starts[1]
        for reference in range(1, len(references.starts) - 1):
            length = references.starts[reference + 1] - references.starts[reference]
            if (abs(length - len(words)), length) < (abs(closest - len(words)), closest):
                closest = length
        counts[candidate, REFERENCE_LENGTH] = closest
