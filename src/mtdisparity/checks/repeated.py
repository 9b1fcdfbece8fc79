"""One line, such as a refusal or an error message, as the output for several different segments."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np

from mtdisparity.checks.base import MIN_LETTERS, Check, Finding, Output, whole_lines

_DIFFERENT_SOURCES = 3


class Repeated(Check):
    meaning, is_outright = "repeated for different sources", True

    def find(self, lines: Output) -> Iterator[Finding]:
        return whole_lines(_repeats(lines, self.given.originals), lines, "{} answers several segments")


def _repeats(lines: Output, given: Sequence[Sequence[str]]) -> np.ndarray:
    repeated = np.zeros(len(lines), bool)
    # An error message may hold a time or a request's number, so lines are also compared without digits.
    bare = list(map(_without_digits, lines.lowered))
    common = {line for line, times in Counter(bare).items() if times >= _DIFFERENT_SOURCES}
    suspects = [row for row, line in enumerate(bare) if line in common and lines[row]] if common else []
    for form in (str.lower, _without_digits):
        groups = defaultdict(list)
        for row in suspects:
            groups[form(lines[row])].append(row)
        # Comparing a line with its references is the slow part, so it comes last.
        for rows in (rows for rows in groups.values() if _answers_several(rows, given, form)):
            unrelated = [row for row in rows if _may_be_unrelated(lines[row], given[row])]
            repeated[unrelated] |= _answers_several(unrelated, given, form)
    return repeated


def _without_digits(line: str) -> bytes:
    """As bytes, which drop characters several times as fast as a string does."""
    return line.encode(errors="surrogatepass").translate(None, b"0123456789")


def _answers_several(
    rows: Sequence[int], given: Sequence[Sequence[str]], form: Callable[[str], Hashable]
) -> bool:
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
