"""Outputs in another script than a good translation's. Simplified and Traditional Chinese count as two."""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from mtdisparity.checks.base import MIN_LETTERS, Check, Finding, Output, quoted, whole_lines
from mtdisparity.checks.placeholder import prose
from mtdisparity.metrics.base import Lines
from mtdisparity.text.identifying import SIMPLIFIED, TRADITIONAL, chinese_variant
from mtdisparity.text.languages import base_language, usual_script
from mtdisparity.text.scripts import CHINESE, JAPANESE, main_script, sample_of
from mtdisparity.text.searching import LINES_AT_ONCE, code_points, count_characters, lengths
from mtdisparity.threads import batches

_OWN_SCRIPT_AT_LEAST = 0.2


class WrongScript(Check):
    meaning, is_outright = "in the wrong script", True

    def find(self, lines: Output) -> Iterator[Finding]:
        own, letters = self._count(lines)
        is_foreign = self._expected & (letters >= MIN_LETTERS) & (own < _OWN_SCRIPT_AT_LEAST * letters)
        for row in np.flatnonzero(is_foreign).tolist():  # An address or a tag is in Latin letters by right.
            [own_left], [left] = self._count([prose(lines[row])])
            # With no reference to say otherwise, the rest of a partly translated line may be names.
            is_name = own_left and not self.texts.references
            is_foreign[row] = left >= MIN_LETTERS and own_left < _OWN_SCRIPT_AT_LEAST * left and not is_name
        yield from whole_lines(is_foreign, lines, f"{{}} is not in {self.given.script} script")
        for row, line in enumerate(lines if self._variant else ()):
            found = chinese_variant(line)
            if found not in ("", self._variant, *(chinese_variant(r[row]) for r in self.texts.references)):
                yield Finding(row, f"{quoted(line)} is {found}", 0, len(line))

    @cached_property
    def _variant(self) -> str:
        """That of the references, or else the one that a code such as zh-TW names, or else the baseline's."""
        if self.given.script != CHINESE:
            return ""
        code = self.given.target_language
        if not self.texts.references and code.lower() != base_language(code) == "zh":
            return TRADITIONAL if usual_script(code) == "Hant" else SIMPLIFIED
        return chinese_variant("".join(sample_of(self.given.models[0])))

    @cached_property
    def _expected(self) -> np.ndarray:
        """Where the output should be in that script. Only a reference can show that one should not."""
        if not self.texts.references:
            return np.ones(self.texts.size, bool)
        return np.any([2 * own > letters for own, letters in map(self._count, self.texts.references)], axis=0)

    def _count(self, lines: Lines) -> tuple[np.ndarray, np.ndarray]:
        """Each line's letters of the expected script, and all its letters."""
        scripts = {JAPANESE, CHINESE} if self.given.script == JAPANESE else {self.given.script}
        counts = []
        for batch in batches(lines, LINES_AT_ONCE):
            codes = code_points(text := "\n".join([*batch, ""]))
            is_own, is_letter = np.zeros((2, codes.max() + 1), np.uint8)
            for character in count_characters(text):
                if script := _script_of(character):
                    is_own[ord(character)], is_letter[ord(character)] = script in scripts, True
            starts = np.cumsum(np.append(0, lengths(batch)[:-1] + 1))
            counts.append(
                [np.add.reduceat(kind.take(codes), starts, dtype=int) for kind in (is_own, is_letter)]
            )
        own, letters = np.concatenate(counts, axis=1)
        return own, letters


@cache
def _script_of(character: str) -> str | None:
    return main_script([character])
