"""Finding the few lines of a text that deserve a closer look, by searching many lines at once."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mtdisparity.threads import batches

LINES_AT_ONCE = 2048
_PLAIN_START = re.compile(r"(?:[^\\(\[.^$|?*{](?![?*{]))+")


@dataclass(frozen=True)
class MarkedPattern:
    """A pattern whose every match holds one of `marks`. Looking for those is several times as fast."""

    source: str
    marks: Iterable[str] = ()
    """With none, every line is searched."""

    @classmethod
    def of_phrases(cls, *phrases: str) -> "MarkedPattern":
        """Any of these patterns. Each starts with plain text, which is its mark."""
        starts = [_PLAIN_START.match(phrase) for phrase in phrases]
        assert all(starts), "a phrase has no plain start"
        return cls("|".join(phrases), sorted({start[0] for start in starts if start}))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def search(self, line: str) -> re.Match[str] | None:
        return self.pattern.search(line)

    def rows(self, lines: Sequence[str]) -> list[int]:
        """The lines that it matches, in order."""
        rows = rows_with(lines, self.marks) if self.marks else range(len(lines))
        return [row for row in rows if self.pattern.search(lines[row])]


def rows_with(lines: Sequence[str], marks: Iterable[str]) -> list[int]:
    """The lines that hold any of these strings, in order."""
    rows: list[int] = []
    for number, batch in enumerate(batches(lines, LINES_AT_ONCE)):
        text, places = "\n".join(batch), []
        # The search for one character is far quicker, and spares most of those in other scripts.
        for mark in (mark for mark in marks if max(mark) in text):
            place = -1
            while (place := text.find(mark, place + 1)) >= 0:
                places.append(place)
        if places:
            found = np.searchsorted(np.cumsum(lengths(batch) + 1), places, side="right")
            rows += sorted(set((found + number * LINES_AT_ONCE).tolist()))
    return rows


def lengths(lines: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(len, lines), int, len(lines))


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def count_characters(text: str) -> dict[str, int]:
    """How often each character occurs, in a tenth of the time that a `Counter` takes."""
    counts = np.bincount(code_points(text))
    codes = np.flatnonzero(counts)
    return dict(zip(map(chr, codes.tolist()), counts[codes].tolist(), strict=True))
