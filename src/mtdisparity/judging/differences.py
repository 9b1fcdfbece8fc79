"""Marking where two outputs differ, with no tokenizer and so for any language."""

from difflib import SequenceMatcher
from itertools import groupby
from operator import itemgetter

import regex

# Words in scripts that put spaces between them, single characters (with their marks) elsewhere.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNIT = regex.compile(rf"(?V1)[\w--[{UNSPACED}]]+|\X")
# Past this many units an exact match can take minutes, so the commonest ones no longer anchor it.
LONGEST_EXACT = 2000

Span = tuple[str, bool]


def units(text: str) -> list[str]:
    """Pieces that join to `text` again."""
    return UNIT.findall(text)


def mark_differences(left: str, right: str) -> tuple[list[Span], list[Span]]:
    """Each text as (piece, differs) spans. Swapping the texts only swaps the results."""
    if left > right:
        return mark_differences(right, left)[::-1]
    left_units, right_units = units(left), units(right)
    left_marks, right_marks = [True] * len(left_units), [True] * len(right_units)
    matcher = SequenceMatcher(None, left_units, right_units, autojunk=len(right_units) > LONGEST_EXACT)
    for i, j, size in matcher.get_matching_blocks():
        left_marks[i : i + size] = right_marks[j : j + size] = [False] * size
    return _spans(left_units, left_marks), _spans(right_units, right_marks)


def _spans(pieces: list[str], marks: list[bool]) -> list[Span]:
    # A shared space between two changed words would only chop the mark in two.
    for i in range(1, len(pieces) - 1):
        marks[i] |= pieces[i].isspace() and marks[i - 1] and marks[i + 1]
    runs = groupby(zip(pieces, marks, strict=True), key=itemgetter(1))
    return [("".join(piece for piece, _ in run), differs) for differs, run in runs]
