"""Outputs that are empty, or far from the expected length."""

from collections.abc import Iterator

import numpy as np

from mtdisparity.checks.base import MIN_CHARACTERS, Check, Finding, Output, whole_lines

LENGTH_FACTOR = 4
MIN_TOO_LONG = 50


class Empty(Check):
    meaning, is_outright = "empty", True

    def find(self, lines: Output) -> Iterator[Finding]:
        for row in np.flatnonzero((lines.lengths == 0) & (self.given.expected_lengths[1] > 0)).tolist():
            yield Finding(row, "the output is empty")


class TooLong(Check):
    meaning = "far too long"

    def find(self, lines: Output) -> Iterator[Finding]:
        length, (_, longest) = lines.lengths, self.given.expected_lengths
        is_long = (length > LENGTH_FACTOR * longest) & (length >= MIN_TOO_LONG) & (longest > 0)
        return whole_lines(is_long, lines, "{} is far too long")


class TooShort(Check):
    meaning = "far too short"

    def find(self, lines: Output) -> Iterator[Finding]:
        length, (shortest, _) = lines.lengths, self.given.expected_lengths
        is_short = (length > 0) & (LENGTH_FACTOR * length < shortest) & (shortest >= MIN_CHARACTERS)
        return whole_lines(is_short, lines, "{} is far too short")
