"""Word translation probabilities in both directions, for the word pairs that meet in some sentence pair."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.jit import bare_kernel, unsigned
from mtdisparity.smt.sentences import Sentences, offsets

NO_WORD = -1
SMALLEST_PROBABILITY = 1e-9
GIVEN_SOURCE, GIVEN_TARGET = 0, 1


class Lexicon(NamedTuple):
    """Source word n meets the target words `partners[rows[n]:rows[n + 1]]`. A pair's place there is also its
    place in `probabilities` and `counts`.

    The `null` arrays give each word's probability of being produced by no word of the other side.
    """

    rows: np.ndarray
    partners: np.ndarray
    probabilities: np.ndarray
    counts: np.ndarray
    source_null: np.ndarray
    target_null: np.ndarray


class Occurrences(NamedTuple):
    """Word n is at `positions[starts[n]:starts[n + 1]]`, and position p in sentence `sentence_of[p]`."""

    positions: np.ndarray
    starts: np.ndarray
    sentence_of: np.ndarray

    @classmethod
    def of(cls, text: Sentences, words: int) -> "Occurrences":
        # Sorting numbers that hold their own index is several times faster than a stable argsort.
        keys = text.words.astype(np.int64)
        keys <<= 32
        keys |= np.arange(len(keys), dtype=np.uint32)
        keys.sort()
        starts = np.searchsorted(keys, np.arange(words + 1) << 32)
        sentence_of = np.repeat(np.arange(len(text.lengths), dtype=np.uint32), text.lengths)
        return cls(keys.astype(np.uint32), starts, sentence_of)


def uniform_lexicon(source: Sentences, target: Sentences, source_words: int, target_words: int) -> Lexicon:
    occurrences, rows = Occurrences.of(source, source_words), np.zeros(source_words + 1, np.int64)
    _list_partners(
        occurrences, target, np.full(target_words, NO_WORD, np.int32), rows, np.empty(0, np.uint32)
    )
    if rows[-1] >= 2**32:
        raise InputError("over 2^32 distinct word pairs meet in this corpus; align it in parts")
    partners = np.empty(rows[-1], np.uint32)
    _list_partners(occurrences, target, np.full(target_words, NO_WORD, np.int32), rows, partners)
    del occurrences
    probabilities, counts = np.ones((len(partners), 2), np.float32), np.zeros(len(partners))
    return Lexicon(rows, partners, probabilities, counts, np.ones(source_words), np.ones(target_words))


class JobPairs(NamedTuple):
    """A cell is a source word with a word of its target sentence, in the order of the text. Job j has the
    cells from `starts[j]`, and its cell c is the pair at `places[starts[j] + cells[c]]` in the lexicon.

    A job lists each of its pairs once, up to `ends[j]`, so that a pass over it seldom misses the cache.
    """

    starts: np.ndarray
    ends: np.ndarray
    places: np.ndarray
    cells: np.ndarray


# For one target word: its place with the current source word, and its number in the job that last met them.
MEETING = np.dtype([("place", "u4"), ("number", "u4"), ("visit", "i8")])


def find_pairs(
    lexicon: Lexicon, source: Sentences, target: Sentences, job_sizes: list[int]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The places and the cells of consecutive jobs, which have these numbers of sentences."""
    occurrences = Occurrences.of(source, len(lexicon.source_null))
    first_cells = offsets(target.lengths[occurrences.sentence_of])
    starts = first_cells[source.starts[offsets(np.array(job_sizes))]]
    pairs = JobPairs(starts, starts.copy(), *np.empty((2, starts[-1]), np.uint32))
    job_of = np.repeat(np.arange(len(job_sizes), dtype=np.uint32), job_sizes)
    meetings = np.zeros(len(lexicon.target_null), MEETING)
    _number_pairs(lexicon, occurrences, target, first_cells, job_of, meetings, pairs)
    for start, end, next_start in zip(starts, pairs.ends, starts[1:], strict=False):
        yield (
            pairs.places[start:end].copy(),
            pairs.cells[start:next_start].astype(np.min_scalar_type(end - start)),
        )


@bare_kernel
def _list_partners(
    occurrences: Occurrences, target: Sentences, last_met: np.ndarray, rows: np.ndarray, partners: np.ndarray
) -> None:
    """Fill `rows`, and `partners` if it has room."""
    count = 0
    for word in range(len(rows) - 1):
        for index in range(occurrences.starts[word], occurrences.starts[word + 1]):
            sentence = occurrences.sentence_of[occurrences.positions[index]]
            for position in range(target.starts[sentence], target.starts[sentence + 1]):
                partner = unsigned(target.words[np.uint64(position)])
                if count < len(partners):
                    partners[count] = partner
                count += last_met[partner] != word
                last_met[partner] = word
        rows[word + 1] = count


@bare_kernel
def _number_pairs(
    lexicon: Lexicon,
    occurrences: Occurrences,
    target: Sentences,
    first_cells: np.ndarray,
    job_of: np.ndarray,
    meetings: np.ndarray,
    pairs: JobPairs,
) -> None:
    """Going by source word, an array over the target words does the work of a hash table."""
    for word in range(len(lexicon.rows) - 1):
        if occurrences.starts[word] == occurrences.starts[word + 1]:
            continue
        for place in range(lexicon.rows[word], lexicon.rows[word + 1]):
            meetings[lexicon.partners[place]].place = place
        for position in occurrences.positions[occurrences.starts[word] : occurrences.starts[word + 1]]:
            sentence = occurrences.sentence_of[position]
            job, cell = job_of[sentence], first_cells[position]
            visit, start, end = word * len(pairs.starts) + job + 1, pairs.starts[job], pairs.ends[job]
            for partner in target.words[target.starts[sentence] : target.starts[sentence + 1]]:
                meeting = meetings[unsigned(partner)]
                is_new, meeting.visit = meeting.visit != visit, visit
                # Written either way, which is faster than a branch that the processor cannot foresee.
                pairs.places[np.uint64(end)] = meeting.place
                meeting.number += is_new * (end - start - meeting.number)
                pairs.cells[np.uint64(cell)] = meeting.number
                end, cell = end + is_new, cell + 1
            pairs.ends[job] = end


@bare_kernel
def add_counts(totals: np.ndarray, places: np.ndarray, counts: np.ndarray) -> None:
    for index in range(len(places)):
        totals[places[index]] += counts[index]


@bare_kernel
def reestimate(lexicon: Lexicon, twins: np.ndarray, target_totals: np.ndarray) -> None:
    """Turn counts into probabilities, and clear them.

    `twins[n]` is the target word spelled like source word n. One extra count for such pairs steers rare
    names, numbers and symbols to their copies.
    """
    rows, partners, counts = lexicon.rows, lexicon.partners, lexicon.counts
    for word in range(len(twins)):
        for place in range(rows[word], rows[word + 1]):
            counts[place] = counts[place] + (partners[place] == twins[word]) + SMALLEST_PROBABILITY**2
            target_totals[partners[place]] += counts[place]
    for word in range(len(twins)):
        total = 0.0
        for place in range(rows[word], rows[word + 1]):
            total += counts[place]
        for place in range(rows[word], rows[word + 1]):
            given_source, given_target = counts[place] / total, counts[place] / target_totals[partners[place]]
            lexicon.probabilities[place, GIVEN_SOURCE] = max(given_source, SMALLEST_PROBABILITY)
            lexicon.probabilities[place, GIVEN_TARGET] = max(given_target, SMALLEST_PROBABILITY)
            counts[place] = 0
