"""Noticing lines that fit other lines of the reference better than their own: sorted, shuffled or shifted.

Each line becomes a fixed number of bits, set by its character n-grams, so two lines are compared in a few
instructions. All lines are held against their neighbours. Only a sample of the doubtful ones is then looked
for in the whole reference, which keeps the cost linear. benchmarks/misalignment.py measures the error rates.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtdisparity.text.searching import code_points

BITS = 1024
CHARACTERS = 200
"""Only the start of a line is read; more would set most of its bits."""
LINES_PER_BLOCK = 1024
FIRST_IDEOGRAPH = 0x2E80
"""From here on a character is a syllable or a word, so two of them tell as much as three letters."""
NEIGHBOURS = (-2, -1, 1, 2)
FEWEST_NGRAMS = 8
CLEAR_LEAD = 0.1
"""A line that fits its own reference so much better than all the neighbours is in its place."""
GOOD_FIT = 0.28
CLEARLY_BETTER = 0.18
EVIDENCE = 1.8
"""The least fit with a distant line, times the root of the shorter line's number of n-grams."""
MANY_DOUBTFUL = 0.1
"""Above this share, the lines may be scattered, and are sampled everywhere as well as in one stretch."""
SAMPLE = 40
FEWEST_LINES = 3
FOUND_SHARE = 0.25
"""So many of a sample, and such a share of it, must be found elsewhere."""

Places = NDArray[np.intp]


class Sketches(NamedTuple):
    """A text's lines as bits, with the number that each has set."""

    words: NDArray[np.uint64]
    """By 64 bits, then by line."""
    sizes: NDArray[np.float32]

    def at(self, places: Places | slice) -> "Sketches":
        return Sketches(self.words[:, places], self.sizes[places])


class Misalignment(NamedTuple):
    line: int
    """The first that was found out of place, from 1."""
    fits: int
    """The reference's line that it fits."""
    lines: int
    """An estimate of how many are out of place."""


def sketch(lines: Sequence[str]) -> Sketches:
    starts = range(0, len(lines), LINES_PER_BLOCK)
    words = np.concatenate([_bits(lines[start : start + LINES_PER_BLOCK]).T for start in starts], axis=1)
    words = np.ascontiguousarray(words)
    return Sketches(words, np.bitwise_count(words).sum(axis=0, dtype=np.float32))


def find_misalignment(output: Sketches, reference: Sketches) -> Misalignment | None:
    own = _fit(output, reference)
    telling = np.minimum(output.sizes, reference.sizes) >= FEWEST_NGRAMS
    doubtful = telling & (own < _best_neighbour(output, reference) + CLEAR_LEAD) & (own < 1 - CLEARLY_BETTER)
    if np.count_nonzero(doubtful) < FEWEST_LINES:
        return None
    stretch, everywhere = _densest_stretch(doubtful, telling), np.flatnonzero(doubtful)
    samples = [(stretch[:SAMPLE], len(stretch))]
    if len(everywhere) > MANY_DOUBTFUL * np.count_nonzero(telling):
        samples.append((everywhere[:: math.ceil(len(everywhere) / SAMPLE)], len(everywhere)))
    findings = []
    for sample, population in samples:
        moved = _moved(sample, output, reference, own) if len(sample) >= FEWEST_LINES else {}
        # An output that repeats one sentence fits one line many times.
        if len(set(moved.values())) >= max(FEWEST_LINES, FOUND_SHARE * len(sample)):
            line, place = _first_of_run(*min(moved.items()), output, reference, own)
            findings.append(Misalignment(line + 1, place + 1, population * len(moved) // len(sample)))
    return findings[0]._replace(lines=max(found.lines for found in findings)) if findings else None


def fits_better_as(order: Sequence[int], output: Sequence[str], reference: Sequence[str]) -> bool:
    """Whether the lines that another order moves then fit the reference clearly better."""
    moved = [line for line, place in enumerate(order) if line != place]
    wanted = sketch([reference[line] for line in moved])
    before, after = (
        sketch([output[place] for place in places]) for places in (moved, [order[line] for line in moved])
    )
    return bool(np.mean(_fit(after, wanted) - _fit(before, wanted)) >= CLEAR_LEAD)


def _bits(lines: Sequence[str]) -> NDArray[np.uint64]:
    """Letter case and spaces are ignored, so that tokenized text fits too."""
    heads = [line[:CHARACTERS].lower().replace(" ", "") for line in lines]
    text = code_points("\0".join([*heads, "", ""]))
    first, second, third = text[:-2], text[1:-1], text[2:]
    hashes = (first * np.uint32(0x01000193) + second) * np.uint32(0x01000193) + third * (
        first < FIRST_IDEOGRAPH
    )
    places = (hashes * np.uint32(0x9E3779B1)) // np.uint32(2**32 // BITS)
    places += np.repeat(np.arange(len(lines), dtype=np.uint32) * BITS, [len(head) + 1 for head in heads])[
        : len(places)
    ]
    bits = np.zeros(len(lines) * BITS, bool)
    bits[places[(first != 0) & (second != 0)]] = True
    return np.packbits(bits).view(np.uint64).reshape(len(lines), -1)


def _fit(one: Sketches, other: Sketches) -> NDArray[np.float32]:
    """The correlation of two lines' bits: about 0 for unrelated lines of any length, and 1 for equal ones."""
    shared = sum(
        np.bitwise_count(a & b).astype(np.uint16) for a, b in zip(one.words, other.words, strict=True)
    )
    spreads = one.sizes * (1 - one.sizes / BITS) * other.sizes * (1 - other.sizes / BITS)
    return (shared - one.sizes * other.sizes / BITS) / np.sqrt(np.maximum(spreads, 1))


def _best_neighbour(output: Sketches, reference: Sketches) -> NDArray[np.float32]:
    size = len(output.sizes)
    best = np.zeros(size, np.float32)
    for step in NEIGHBOURS:
        here, there = slice(max(0, -step), max(0, size - step)), slice(max(0, step), max(0, size + step))
        best[here] = np.maximum(best[here], _fit(output.at(here), reference.at(there)))
    return best


def _densest_stretch(doubtful: NDArray[np.bool_], telling: NDArray[np.bool_]) -> Places:
    """The doubtful lines of the stretch in which they most outnumber the sound ones."""
    balance = np.cumsum(np.append(0, 2 * doubtful - telling))
    end = np.argmax(balance - np.minimum.accumulate(balance))
    start = np.argmin(balance[:end])
    return start + np.flatnonzero(doubtful[start:end])


def _moved(sample: Places, output: Sketches, reference: Sketches, own: NDArray[np.float32]) -> dict[int, int]:
    """For each sampled line that clearly belongs to another line of the reference, that line."""
    lines = Sketches(output.words[:, sample, None], output.sizes[sample, None])
    blocks = (slice(start, start + LINES_PER_BLOCK) for start in range(0, len(own), LINES_PER_BLOCK))
    fits = np.hstack([_fit(lines, reference.at(block)) for block in blocks])
    moved = {}
    for line, row in zip(sample.tolist(), fits, strict=True):
        best = row.max()
        # Of equal lines of the reference, the nearest whose own output fits it clearly worse.
        vacant = np.flatnonzero((row == best) & (own < best - CLEARLY_BETTER))
        if not len(vacant) or best < max(GOOD_FIT, own[line] + CLEARLY_BETTER):
            continue
        place = int(vacant[np.abs(vacant - line).argmin()])
        # Among many lines some fit by chance, above all short ones. A true match stands out from the rest.
        stands_out = best - row.max(where=row < best, initial=0) >= CLEAR_LEAD
        is_long_enough = best * math.sqrt(min(output.sizes[line], reference.sizes[place])) >= EVIDENCE
        if place - line in NEIGHBOURS or (stands_out and is_long_enough):
            moved[line] = place
    return moved


def _first_of_run(
    line: int, place: int, output: Sketches, reference: Sketches, own: NDArray[np.float32]
) -> tuple[int, int]:
    """The lines just before may be shifted as far, though they fit too loosely to be found alone."""
    steps = np.arange(1, min(line, place, SAMPLE) + 1)
    shifted = _fit(output.at(line - steps), reference.at(place - steps)) >= own[line - steps] + CLEAR_LEAD
    back = int(np.cumprod(shifted).sum())
    return line - back, place - back
