"""Outputs that are the source text."""

from collections.abc import Iterator
from itertools import compress, count

from mtdisparity.checks.base import MIN_LETTERS, Check, Finding, Output, quoted
from mtdisparity.checks.placeholder import prose


class Copied(Check):
    meaning, is_outright = "copied from the source", True

    @property
    def applies(self) -> bool:
        return bool(self.texts.source)

    def find(self, lines: Output) -> Iterator[Finding]:
        for row in compress(count(), map(str.__eq__, lines, self.texts.source)):
            letters = _letters(lines[row])
            is_kept = any(_letters(reference[row]) == letters for reference in self.texts.references)
            if len(letters) >= MIN_LETTERS and not is_kept:
                yield Finding(row, f"{quoted(lines[row])} is the source", 0, len(lines[row]))


def _letters(line: str) -> str:
    return "".join(filter(str.isalpha, prose(line))).casefold()
