"""Outputs in which the decoder is stuck on one piece of text."""

from collections.abc import Iterator

import numpy as np

from mtdisparity.checks.base import MIN_CHARACTERS, Check, Finding, Output, whole_lines
from mtdisparity.checks.length import LENGTH_FACTOR
from mtdisparity.text.searching import code_points

_REPEATS, _LONGEST_PIECE = 4, 200


class Looping(Check):
    """A loop must fill a third of the line."""

    meaning, is_outright = "looping", True

    def find(self, lines: Output) -> Iterator[Finding]:
        is_looping = np.zeros(len(lines), bool)
        shortest = np.maximum(MIN_CHARACTERS, lines.lengths / 3).tolist()
        for row, length in enumerate(map(loop_length, lines, shortest)):
            # A loop in the source or a reference may account for it.
            if length and not any(
                loop_length(one, length / LENGTH_FACTOR) for one in self.given.originals[row]
            ):
                is_looping[row] = True
        return whole_lines(is_looping, lines, "{} loops")


def loop_length(line: str, at_least: float) -> int:
    """The characters of a stretch where one piece comes four times or more in a row; 0 if none is so long."""
    text = f"{line} "
    if not _may_loop(text, at_least):
        return 0
    window = max(1, int(at_least / 2))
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


def _may_loop(text: str, at_least: float) -> bool:
    """A loop holds one of a few short windows, and holds it twice. That clears nearly every line quickly."""
    window, step = int(at_least / 4) or 1, int(at_least * 3 / 4) or 1
    for start in range(step, len(text) - window + 1, step):
        if text.count(text[start : start + window]) > 1:
            return True
    return False
