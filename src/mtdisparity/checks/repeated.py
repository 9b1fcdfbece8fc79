"""One line, such as a refusal or an error message, as the output for several different segments."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from mtdisparity.checks.base import MIN_LETTERS, Check, Finding, whole_lines
from mtdisparity.metrics.base import Lines

_DIFFERENT_SOURCES = 3
_DIGIT = re.compile(r"\d")


class Repeated(Check):
    meaning, is_outright = "repeated for different sources", True

    def find(self, lines: Lines) -> Iterator[Finding]:
        return whole_lines(_repeats(lines, self.given.originals), lines, "{} answers several segments")


def _repeats(lines: Lines, given: Sequence[Sequence[str]]) -> np.ndarray:
    repeated = np.zeros(len(lines), bool)
    # An error message may hold a time or a request's number, so lines are also compared without digits.
    for form in (str.casefold, partial(_DIGIT.sub, "")):
        groups = defaultdict(list)
        for row, line in enumerate(lines):
            if line:
                groups[form(line)].append(row)
        # Comparing a line with its references is the slow part, so it comes last.
        for rows in (rows for rows in groups.values() if _answers_several(rows, given, form)):
            unrelated = [row for row in rows if _may_be_unrelated(lines[row], given[row])]
            repeated[unrelated] |= _answers_several(unrelated, given, form)
    return repeated


def _answers_several(rows: Sequence[int], given: Sequence[Sequence[str]], form: Callable[[str], str]) -> bool:
    """Whether these segments differ enough, in the source and in each reference."""
    if len(rows) < _DIFFERENT_SOURCES:
        return False
    sides = filter(all, zip(*(given[row] for row in rows), strict=True))
    return all(len(set(map(form, side))) >= _DIFFERENT_SOURCES for side in sides)


def _may_be_unrelated(line: str, originals: Sequence[str]) -> bool:
    """False if the line is much like a reference, or if the segment is so short that many are said alike."""
    own = _trigrams(line)
    return max(map(len, originals)) >= MIN_LETTERS and all(
        3 * len(own & other) < len(own | other) for other in map(_trigrams, originals)
    )


def _trigrams(line: str) -> set[str]:
    text = f" {line.casefold()} "
    return {text[start : start + 3] for start in range(len(line))}
