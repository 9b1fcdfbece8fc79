"""Marking where two outputs differ, with no tokenizer and so for any language.

differences.js is this file's twin, for pages that have no server. A test holds the two equal.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import groupby
from operator import itemgetter

import regex

# Words in scripts that put spaces between them, and elsewhere single characters with what clings to them.
UNSPACED = r"\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}"
WORD = rf"(?:(?![{UNSPACED}])[\p{{L}}\p{{N}}\p{{M}}_\u200c\u200d])+"
CHARACTER = (
    r"(?:\p{RI}{2}|\P{White_Space})(?:[\u200d\u17d2\u1039]\P{White_Space}|[\p{M}\p{EMod}\u0e33\u0eb3])*"
)
SPACED_UNIT = regex.compile(rf"(\p{{White_Space}}*)({WORD}|{CHARACTER}|$)")
# Longer stretches are compared part by part, so the work grows only as the texts do.
WINDOW_UNITS = 2000

Span = tuple[str, bool]
Piece = tuple[str, str]
"""The white space before a unit, and the unit."""


def units(text: str) -> list[str]:
    """Words or characters, and the white space between them. They join to `text` again."""
    return [part for piece in _pieces(text) for part in piece if part]


def mark_differences(left: str, right: str) -> tuple[list[Span], list[Span]]:
    """Each text as (piece, differs) spans. Swapping the texts only swaps the results.

    What is outside a longest common subsequence of units differs.
    """
    if left > right:
        return mark_differences(right, left)[::-1]
    ours, theirs = _pieces(left), _pieces(right)
    partners = dict(_shared([unit for _, unit in ours], [unit for _, unit in theirs]))
    return _spans(ours, theirs, partners), _spans(theirs, ours, {j: i for i, j in partners.items()})


def twin_script() -> str:
    """JavaScript that defines `differenceSpans(left, right)`, with the results of `mark_differences`."""
    return files("mtdisparity.text").joinpath("differences.js").read_text("utf-8")


def _pieces(text: str) -> list[Piece]:
    return [piece for piece in SPACED_UNIT.findall(text) if any(piece)]


def _shared(left: Sequence[str], right: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places of the units that both sides have."""
    start, left_end, right_end = 0, len(left), len(right)
    while start < min(left_end, right_end) and left[start] == right[start]:
        yield start, start
        start += 1
    while start < min(left_end, right_end) and left[left_end - 1] == right[right_end - 1]:
        left_end, right_end = left_end - 1, right_end - 1
        yield left_end, right_end
    windows = -((start - max(left_end, right_end)) // WINDOW_UNITS)

    def window(end: int, index: int) -> slice:
        return slice(*(start + (end - start) * edge // windows for edge in (index, index + 1)))

    for index in range(windows):
        here, there = window(left_end, index), window(right_end, index)
        yield from ((here.start + i, there.start + j) for i, j in _subsequence(left[here], right[there]))


def _subsequence(left: Sequence[str], right: Sequence[str]) -> Iterator[tuple[int, int]]:
    """A longest common subsequence, with each row of the usual table in the bits of one integer.

    Bit j of row i is set where `right[j]` adds nothing to what `right[:j]` shares with `left[:i]`.
    """
    places: dict[str, int] = defaultdict(int)
    for j, unit in enumerate(right):
        places[unit] |= 1 << j
    everywhere = (1 << len(right)) - 1
    rows = [everywhere]
    for unit in left:
        matches = rows[-1] & places[unit]
        rows.append(((rows[-1] + matches) | (rows[-1] - matches)) & everywhere)
    i, j = len(left), len(right)
    while i and j:
        if left[i - 1] == right[j - 1]:
            i, j = i - 1, j - 1
            yield i, j
        elif rows[i] & (1 << (j - 1)):
            j -= 1
        else:
            i -= 1


def _spans(ours: Sequence[Piece], theirs: Sequence[Piece], partners: dict[int, int]) -> list[Span]:
    marked = []
    for place, (space, unit) in enumerate(ours):
        partner, previous = partners.get(place), partners.get(place - 1) if place else -1
        # White space differs inside a changed stretch, or where it alone is the change.
        if partner is None:
            marked += [(space, previous is None), (unit, True)]
        else:
            marked += [(space, previous == partner - 1 and space != theirs[partner][0]), (unit, False)]
    runs = groupby(filter(itemgetter(0), marked), key=itemgetter(1))
    return [("".join(text for text, _ in run), differs) for differs, run in runs]
