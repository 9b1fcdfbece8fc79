"""Source text that is left in an output."""

import re
import sys
from collections.abc import Iterator
from functools import cached_property

from mtdisparity.checks.base import Check, Finding, Output, quoted
from mtdisparity.checks.placeholder import without_placeholders
from mtdisparity.text.scripts import CHINESE, JAPANESE, KOREAN, LATIN, main_script

_RUN, _COMMON_IN_RUN = 5, 4
"""So many words in a row, of which so many are in lower case. Names and titles are rightly kept."""
_WORD = re.compile(r"[^\W\d_\u3040-\u9fff]+(?:['’][a-z]+)?")
_QUOTATION = re.compile(r'"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»|`[^`]*`')
_NOT_LATIN = re.compile(r"[^\0-\u036f\u1e00-\u2bff\W\d]{2,}")
_KANA, _HANGUL = re.compile("[ぁ-ゖァ-ヺ]{2,}"), re.compile("[가-힣]{2,}")


class Untranslated(Check):
    """A run of the source's words, or any one word in a script that the target language does not use."""

    meaning = "with source text left in"

    @property
    def applies(self) -> bool:
        return bool(self.texts.source)

    def find(self, lines: Output) -> Iterator[Finding]:
        for row, line in enumerate(lines):
            source, *references = self.given.originals[row]
            if self._foreign_script:  # Copied words may be run together, so only the start is looked up.
                spans: Iterator[tuple[int, int]] = (
                    word.span()
                    for word in self._foreign_script.finditer(line)
                    if word[0][:2] in source and main_script([word[0]]) != self.given.script
                )
            elif len(set(line.split()).intersection(self._common_words[row])) >= _COMMON_IN_RUN - 1:
                spans = _shared_runs(line, source)
            else:
                continue
            for start, end in spans:
                if not any(line[start:end].casefold() in text.casefold() for text in references):
                    yield Finding(row, f"{quoted(line[start:end])} is not translated", start, end)

    @cached_property
    def _common_words(self) -> list[tuple[str, ...]]:
        """By segment. Each word is kept once, as a set for each would take ten times the memory."""
        return [tuple(map(sys.intern, filter(str.islower, line.split()))) for line in self.texts.source]

    @cached_property
    def _foreign_script(self) -> re.Pattern[str] | None:
        """Finds words in the source's script. None if a good translation may hold such words."""
        source, target = main_script(self.texts.source), self.given.script
        if source in (LATIN, target, None) or (source, target) == (CHINESE, JAPANESE):
            return None
        return (
            _HANGUL if source == KOREAN else _KANA if target == CHINESE and source == JAPANESE else _NOT_LATIN
        )


def _shared_runs(line: str, source: str) -> Iterator[tuple[int, int]]:
    """The places of long runs of words that the source has too, outside its quotations."""
    original = _WORD.findall(_QUOTATION.sub(" Q ", without_placeholders(source)))
    runs = {tuple(original[at : at + _RUN]) for at in range(len(original) - _RUN + 1)}
    matches = list(_WORD.finditer(without_placeholders(line)))
    words, start, end = [match[0] for match in matches], 0, 0
    for at in range(len(words) - _RUN + 1):
        run = tuple(words[at : at + _RUN])
        if run in runs and sum(word.islower() and len(word) > 1 for word in run) >= _COMMON_IN_RUN:
            if end and matches[at].start() > end:
                yield start, end
                end = 0
            start, end = start if end else matches[at].start(), matches[at + _RUN - 1].end()
    if end:
        yield start, end
