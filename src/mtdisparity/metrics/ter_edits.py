"""TER's edits: move the phrase that most lowers the edit distance, until none does; then add that distance.

The limits and the order of preference are sacreBLEU's, since they decide the count. A move changes only the
words between a phrase and its target, so only those rows of the distance are filled for each trial. Most
trials end before that: the distance without sacreBLEU's band is quick to find, and is never the larger.
"""

from collections.abc import Sequence

import numpy as np

from mtdisparity.jit import callee, inline, kernel, unsigned
from mtdisparity.metrics.blocks import Block, Integers, Lines, as_words, blocks_of, by_block
from mtdisparity.metrics.edit_distance import BITS, edit_distance, toggle_places

LONGEST_PHRASE = 10
FARTHEST_MOVE = 50
MOST_TRIALS = 1000
BEAM = 25
UNREACHED = 1 << 40
STRETCHES = 4
"""For a reference of more stretches, the band is the quicker of the two distances."""


def count_edits(outputs: Sequence[Lines], references: Sequence[Lines]) -> Integers:
    """By segment, output and reference. Spaces separate the words."""

    def count(block: Block) -> Integers:
        edits = np.empty((len(block.lengths), len(outputs), len(references)), np.int64)
        places = np.zeros((STRETCHES, block.symbols.max(initial=0) + 1), np.int64)
        _count(block.symbols.astype(np.int64), block.starts, places, edits)
        return edits

    return by_block(count, blocks_of([*outputs, *references], as_words))


@kernel
def _count(symbols: Integers, starts: Integers, places: Integers, edits: Integers) -> None:
    segments, outputs, references = edits.shape
    for segment in range(segments):
        first = segment * (outputs + references)
        for output in range(outputs):
            for reference in range(references):
                i, j = first + output, first + outputs + reference
                words, wanted = symbols[starts[i] : starts[i + 1]], symbols[starts[j] : starts[j + 1]]
                toggle_places(places, wanted[: STRETCHES * BITS])
                edits[segment, output, reference] = _edits(words.copy(), wanted, places)
                toggle_places(places, wanted[: STRETCHES * BITS])


@callee
def _edits(words: Integers, wanted: Integers, places: Integers) -> int:
    length, wanted_length = len(words), len(wanted)
    if length == 0 or wanted_length == 0:
        return length + wanted_length
    slope = wanted_length / length
    beam = int(np.ceil(slope / 2 + BEAM)) if slope / 2 > BEAM else BEAM
    shape = (length + 1, 2 * beam)
    costs, rest, trial = np.empty(shape, np.int64), np.empty(shape, np.int64), np.empty(shape, np.int64)
    moved, wrong, missed, place = words.copy(), words.copy(), wanted.copy(), wanted.copy()
    steps, moves, trials = words.copy(), 0, 0
    while True:
        _fill(costs, words, wanted, 0, length, slope)
        has_rest = False
        distance = _cost(costs, length, wanted_length, slope)
        _align(costs, words, wanted, slope, wrong, missed, place)
        preferred = (0, LONGEST_PHRASE + 1, 0, 0)  # Only a gain beats this.
        for start in range(length):
            for match in range(max(0, start - FARTHEST_MOVE), min(wanted_length, start + FARTHEST_MOVE + 1)):
                any_wrong = any_missed = 0
                for size in range(1, min(LONGEST_PHRASE, length - start, wanted_length - match) + 1):
                    if words[start + size - 1] != wanted[match + size - 1]:
                        break
                    any_wrong |= wrong[start + size - 1]
                    any_missed |= missed[match + size - 1]
                    if not (any_wrong and any_missed) or start < place[match] <= start + size:
                        continue
                    tried = -1
                    for j in range(match - 1, match + size):
                        target = place[j] if j >= 0 else 0
                        if target == tried:
                            continue
                        tried, trials = target, trials + 1
                        if trials >= MOST_TRIALS:
                            return moves + distance
                        first, last = _move(words, start, size, target, moved)
                        if wanted_length <= STRETCHES * BITS:
                            at_best = distance - edit_distance(moved, places, wanted_length, steps)
                            if (at_best, size, -start, -target) <= preferred:
                                continue
                        if not has_rest:
                            _fill_backwards(rest, words, wanted, slope)
                            has_rest = True
                        gain = distance - _distance(moved, wanted, first, last, costs, rest, trial, slope)
                        if (gain, size, -start, -target) > preferred:
                            preferred = (gain, size, -start, -target)
        if preferred[0] == 0:
            return moves + distance
        first, last = _move(words, -preferred[2], preferred[1], -preferred[3], moved)
        for i in range(first, last):
            words[i] = moved[i]
        moves += 1


@inline
def _move(words: Integers, start: int, size: int, target: int, moved: Integers) -> tuple[int, int]:
    """Put a phrase before the word at `target`. A target inside it, or at its end, is its new start.

    The result is written to `moved`, and the range of words that changes is returned.
    """
    new_start = min(target - size if target > start + size else target, len(words) - size)
    first, last = min(start, new_start), max(start, new_start) + size
    for i in range(len(words)):
        moved[i] = words[i]
    for i in range(first, last):
        if new_start <= i < new_start + size:
            moved[i] = words[start + i - new_start]
        else:
            among_the_rest = i if i < new_start else i - size
            moved[i] = words[among_the_rest if among_the_rest < start else among_the_rest + size]
    return first, last


@inline
def _band_start(costs: Integers, i: int, slope: float) -> int:
    return int(i * slope) - costs.shape[1] // 2


@inline
def _cost(costs: Integers, i: int, j: int, slope: float) -> int:
    """Of turning i words into the reference's first j. A row holds only a band about the diagonal."""
    if j < 0:
        return UNREACHED
    if i == 0:
        return j
    column = j - _band_start(costs, i, slope)
    return costs[i, column] if 0 <= column < costs.shape[1] else UNREACHED


@callee
def _fill(costs: Integers, words: Integers, wanted: Integers, first: int, last: int, slope: float) -> None:
    """The rows after `first`, up to `last`."""
    for i in range(first + 1, last + 1):
        offset = _band_start(costs, i, slope)
        start = max(0, offset)
        left, diagonal = UNREACHED, _cost(costs, i - 1, start - 1, slope)
        word, width, earlier = words[i - 1], costs.shape[1], _band_start(costs, i - 1, slope)
        for j in range(start, min(len(wanted) + 1, offset + width)):
            above = (
                j
                if i == 1
                else costs[unsigned(i - 1), unsigned(j - earlier)]
                if j - earlier < width
                else UNREACHED
            )
            left = min(min(diagonal + (word != wanted[j - 1]), above + 1), left + 1)
            costs[unsigned(i), unsigned(j - offset)], diagonal = left, above


@callee
def _fill_backwards(rest: Integers, words: Integers, wanted: Integers, slope: float) -> None:
    """The cost of turning the words from i on into the reference's from j on, within the same band."""
    for i in range(len(words), 0, -1):
        offset = _band_start(rest, i, slope)
        right = UNREACHED
        for j in range(min(len(wanted), offset + rest.shape[1] - 1), max(0, offset) - 1, -1):
            right = 0 if i == len(words) and j == len(wanted) else right + 1
            if i < len(words):
                right = min(right, _cost(rest, i + 1, j, slope) + 1)
                if j < len(wanted):
                    right = min(right, _cost(rest, i + 1, j + 1, slope) + (words[i] != wanted[j]))
            rest[i, j - offset] = right


@callee
def _distance(
    moved: Integers,
    wanted: Integers,
    first: int,
    last: int,
    costs: Integers,
    rest: Integers,
    trial: Integers,
    slope: float,
) -> int:
    """Once the words from `first` to `last` are those of `moved`. `costs` and `rest` hold for the others."""
    for column in range(costs.shape[1]):
        trial[first, column] = costs[first, column]
    _fill(trial, moved, wanted, first, last, slope)
    offset = _band_start(costs, last, slope)
    shortest = UNREACHED
    for column in range(max(0, -offset), min(len(wanted) + 1 - offset, costs.shape[1])):
        shortest = min(shortest, trial[last, column] + rest[last, column])
    return shortest


@callee
def _align(
    costs: Integers,
    words: Integers,
    wanted: Integers,
    slope: float,
    wrong: Integers,
    missed: Integers,
    place: Integers,
) -> None:
    """Mark the unmatched words of either side, and the place in the output after each reference word."""
    i, j = len(words), len(wanted)
    while i > 0 or j > 0:
        cost, differ = _cost(costs, i, j, slope), words[i - 1] != wanted[j - 1]
        if i > 0 and cost == _cost(costs, i - 1, j - 1, slope) + differ:
            wrong[i - 1], missed[j - 1], place[j - 1] = differ, differ, i
            i, j = i - 1, j - 1
        elif i > 0 and cost == _cost(costs, i - 1, j, slope) + 1:
            wrong[i - 1], i = 1, i - 1
        else:
            missed[j - 1], place[j - 1], j = 1, i, j - 1
