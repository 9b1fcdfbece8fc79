"""Outputs in another language than the target, whatever their script."""

import re
from collections.abc import Iterator
from functools import cached_property

from mtdisparity.checks.base import Check, Finding, Output, quoted
from mtdisparity.checks.placeholder import prose
from mtdisparity.text.identifying import is_identifiable, language_name, language_of, main_language

_FEWEST_BYTES = 30
"""Of a line's words, names aside. On less, CLD2 guesses."""
_WORD = re.compile(r"\w+")
_ALIKE = ({"bs", "hr", "sr", "sr-ME"}, {"id", "ms"}, {"nb", "nn"}, {"xh", "zu"}, {"hi", "bh"})
"""Languages that CLD2 can't tell apart in a sentence."""


class WrongLanguage(Check):
    meaning, is_outright = "in another language", True

    @cached_property
    def _expected(self) -> str:
        """The references' language as CLD2 sees it, since it may take theirs for a neighbour."""
        return main_language(self.texts.references[0]) if self.texts.references else self.given.language

    @property
    def applies(self) -> bool:
        return is_identifiable(self._expected)

    def find(self, lines: Output) -> Iterator[Finding]:
        right = next((group for group in _ALIKE if self._expected in group), {self._expected}) | {""}
        for row, line in enumerate(lines):
            if language_of(line, self._expected) in right:
                continue
            # What the source has too is a name, a quotation, or another check's concern.
            shared = set(_WORD.findall(self.given.originals[row][0]))
            found = self._language_of_words(line, shared)
            if found not in right and all(
                self._language_of_words(reference[row], shared) in right
                for reference in self.texts.references
            ):
                yield Finding(row, f"{quoted(line)} is {language_name(found)}", 0, len(line))

    def _language_of_words(self, line: str, shared: set[str]) -> str:
        words = [word for word in prose(line).split() if not shared.issuperset(_WORD.findall(word))]
        common = [word for place, word in enumerate(words) if not (place and word[0].isupper())]
        is_enough = len("".join(filter(str.isalpha, "".join(common))).encode()) >= _FEWEST_BYTES
        return language_of(" ".join(words), self._expected) if is_enough else ""
