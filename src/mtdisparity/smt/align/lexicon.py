"""Word translation probabilities in both directions, for the word pairs that meet in some sentence pair."""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import bare_kernel, inline, signed, unsigned
from mtdisparity.smt.sentences import Sentences, offsets

FREE = -1
SMALLEST_PROBABILITY = 1e-9
ENTRY = np.dtype([("target", "i4"), ("given_source", "f4"), ("given_target", "f4")])


class Lexicon(NamedTuple):
    """Source word n owns `entries[rows[n]:rows[n + 1]]`, a hash table of target words.

    The `null` arrays give each word's probability of being produced by no word of the other side.
    """

    rows: np.ndarray
    entries: np.ndarray
    source_null: np.ndarray
    target_null: np.ndarray


def uniform_lexicon(source: Sentences, target: Sentences, source_words: int, target_words: int) -> Lexicon:
    sentence_of = np.repeat(np.arange(len(source.lengths), dtype=np.int32), source.lengths)
    occurrences = Sentences(
        sentence_of[np.argsort(source.words, kind="stable")],
        offsets(np.bincount(source.words, minlength=source_words)),
    )
    partners, nulls = np.zeros(source_words, np.int64), (np.ones(source_words), np.ones(target_words))
    lexicon = Lexicon(offsets(partners), np.empty(0, ENTRY), *nulls)
    _meet_partners(occurrences, target, np.full(target_words, FREE, np.int32), partners, lexicon)
    rows = offsets(partners * 3 // 2 + 1)
    lexicon = Lexicon(rows, np.full(rows[-1], np.array((FREE, 1, 1), ENTRY)), *nulls)
    _meet_partners(occurrences, target, np.full(target_words, FREE, np.int32), partners, lexicon)
    return lexicon


@inline
def find_entry(lexicon: Lexicon, source: int, target: int) -> int:
    """Where a word pair is, or belongs."""
    first, last = lexicon.rows[unsigned(source)], lexicon.rows[unsigned(source + 1)]
    place = first + (((signed(target) * 0x9E3779B1) & 0xFFFFFFFF) * (last - first) >> 32)
    while (
        lexicon.entries[np.uint64(place)].target != target
        and lexicon.entries[np.uint64(place)].target != FREE
    ):
        place = place + 1 if place + 1 < last else first
    return place


@bare_kernel
def _meet_partners(
    occurrences: Sentences, target: Sentences, last_met: np.ndarray, partners: np.ndarray, lexicon: Lexicon
) -> None:
    """Count the distinct target words that each source word meets, and enter them if the lexicon has room."""
    for word in range(len(partners)):
        for sentence in occurrences.words[occurrences.starts[word] : occurrences.starts[word + 1]]:
            for partner in target.words[target.starts[sentence] : target.starts[sentence + 1]]:
                if last_met[partner] != word:
                    last_met[partner] = word
                    partners[word] += 1
                    if len(lexicon.entries):
                        lexicon.entries[find_entry(lexicon, word, partner)].target = partner


@bare_kernel
def add_counts(totals: np.ndarray, places: np.ndarray, counts: np.ndarray) -> None:
    for index in range(len(places)):
        totals[places[index]] += counts[index]


@bare_kernel
def reestimate(lexicon: Lexicon, counts: np.ndarray, twins: np.ndarray, target_totals: np.ndarray) -> None:
    """Turn counts into probabilities, and clear them.

    `twins[n]` is the target word spelled like source word n. One extra count for such pairs steers rare
    names, numbers and symbols to their copies.
    """
    entries, rows = lexicon.entries, lexicon.rows
    for word in range(len(twins)):
        if twins[word] != FREE:
            place = find_entry(lexicon, word, twins[word])
            counts[place] += entries[place].target != FREE
    for place in range(len(entries)):
        if entries[place].target != FREE:
            counts[place] += SMALLEST_PROBABILITY**2
            target_totals[entries[place].target] += counts[place]
    for word in range(len(twins)):
        total = 0.0
        for place in range(rows[word], rows[word + 1]):
            total += counts[place]
        for place in range(rows[word], rows[word + 1]):
            entry = entries[place]
            if entry.target != FREE:
                entry.given_source = max(counts[place] / total, SMALLEST_PROBABILITY)
                entry.given_target = max(counts[place] / target_totals[entry.target], SMALLEST_PROBABILITY)
            counts[place] = 0
