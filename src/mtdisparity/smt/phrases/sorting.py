"""Sorting the phrases of a text, a word at a time, so that no word is looked at twice."""

import numpy as np

from mtdisparity.jit import bare_kernel, inline
from mtdisparity.smt.phrases.corpus import Side

# `word` is the one by which the phrase is now being sorted.
ITEM = np.dtype([("word", "u4"), ("phrase", "u4")])
# A group's first item is marked with 1 + the number of words that it is known to share, or as FINISHED.
INSIDE_GROUP, FINISHED = 0, 255
LONGEST_INSERTION_SORT = 40


def sort_phrases(
    side: Side, starts: np.ndarray, lengths: np.ndarray, opens_group: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The order that sorts phrases, within any groups, and which in that order differ from the one before."""
    items, marks = np.empty(len(starts), ITEM), np.zeros(len(starts) + 1, np.uint8)
    items["phrase"] = np.arange(len(items))
    if opens_group is not None:
        marks[:-1] = opens_group
    marks[0] = marks[-1] = 1
    scratch = np.empty_like(items), np.empty(256, np.uint32)
    _sort_groups(side.words, side.separator, starts.astype(np.uint32), lengths.copy(), items, marks, *scratch)
    return items["phrase"].astype(np.intp), marks[:-1] != INSIDE_GROUP


@bare_kernel
def _sort_groups(
    words: np.ndarray,
    separator: int,
    starts: np.ndarray,
    lengths: np.ndarray,
    items: np.ndarray,
    marks: np.ndarray,
    spare: np.ndarray,
    places: np.ndarray,
) -> None:
    """Split the first unfinished group by its next word, until none is left."""
    first = 0
    while first < len(items):
        last = first + 1
        while marks[last] == INSIDE_GROUP:
            last += 1
        if last == first + 1 or marks[first] == FINISHED:
            first = last
            continue
        group, depth = items[first:last], marks[first] - 1
        for index in range(len(group)):
            phrase = group[index].phrase
            group[index].word = (
                words[np.uint64(starts[phrase] + depth)] if depth < lengths[phrase] else separator
            )
        if len(group) <= LONGEST_INSERTION_SORT:
            _insertion_sort(group, spare)
        else:
            _radix_sort(group, spare, places)
        previous = -1
        for index in range(len(group)):
            word = group[index].word
            mark = FINISHED if word == separator else depth + 2
            marks[first + index], previous = INSIDE_GROUP if word == previous else mark, word


@inline
def _insertion_sort(group: np.ndarray, spare: np.ndarray) -> None:
    for index in range(1, len(group)):
        spare[0], place = group[index], index
        while place > 0 and group[place - 1].word > spare[0].word:
            group[place] = group[place - 1]
            place -= 1
        group[place] = spare[0]


@inline
def _radix_sort(group: np.ndarray, spare: np.ndarray, places: np.ndarray) -> None:
    differing_bits = 0
    for index in range(len(group)):
        differing_bits |= group[index].word ^ group[0].word
    for shift in range(0, 32, 8):
        if (differing_bits >> shift) & 0xFF == 0:
            continue
        for byte in range(len(places)):
            places[byte] = 0
        for index in range(len(group)):
            spare[index] = group[index]
            places[(group[index].word >> shift) & 0xFF] += 1
        below = 0
        for byte in range(len(places)):
            places[byte], below = below, below + places[byte]
        for index in range(len(group)):
            byte = (spare[index].word >> shift) & 0xFF
            group[places[byte]] = spare[index]
            places[byte] += 1
