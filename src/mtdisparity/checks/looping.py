"""Outputs in which the decoder is stuck on one piece of text."""

from collections.abc import Iterator, Sequence

import numpy as np

from mtdisparity.checks.base import MIN_CHARACTERS, Check, Finding, code_points, whole_lines
from mtdisparity.checks.length import LENGTH_FACTOR
from mtdisparity.metrics.base import Lines

_REPEATS, _LONGEST_PIECE = 4, 200


class Looping(Check):
    meaning, is_outright = "looping", True

    def find(self, lines: Lines) -> Iterator[Finding]:
        return whole_lines(np.array(list(map(_loops, lines, self.given.originals))), lines, "{} loops")


def _loops(line: str, originals: Sequence[str]) -> bool:
    """Whether a loop fills a third of the line, and no loop in the source or a reference accounts for it."""
    length = loop_length(line, max(MIN_CHARACTERS, len(line) / 3))
    return bool(length) and not any(loop_length(text, length / LENGTH_FACTOR) for text in originals)


def loop_length(line: str, at_least: float) -> int:
    """The characters of a stretch where one piece comes four times or more in a row; 0 if none is so long."""
    text, window = f"{line} ", max(1, int(at_least / 2))
    # Such a stretch holds one of these windows in its first quarter, and the window recurs one piece later.
    for start in range(0, int(len(text) - at_least * 3 / 4) + 1, max(1, window // 2)):
        sought, end, piece = text[start : start + window], start + _LONGEST_PIECE + window, 0
        while (piece := text.find(sought, start + piece + 1, end) - start) > 0:
            codes = code_points(text)
            breaks = np.flatnonzero(np.r_[True, codes[piece:] != codes[:-piece], True])
            after = np.searchsorted(breaks, start + 1)
            repeats = (breaks[after] - breaks[after - 1] - 1) // piece + 1
            if repeats >= _REPEATS and repeats * piece >= at_least:
                return int(repeats * piece)
    return 0
