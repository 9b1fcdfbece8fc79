"""Terms of the glossary that an output does not translate as the glossary says."""

import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate

from mtdisparity.checks.base import Check, Finding, Output, quoted
from mtdisparity.checks.placeholder import without_placeholders
from mtdisparity.text.identifying import main_language

_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7a3]")
_VERB_ENDING = re.compile("(?<=..)(?:하다|する)$|(?<=.)다$|(?<=[\u4e00-\u9fff])[\u3041-\u3096]$|(?<=...)ー$")
# Letters of the scripts that put spaces between words, with their vowel signs.
_LETTER = "[^\\W\\d_\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7a3]"
_ENDING = f"(?:{_LETTER}|[\u0900-\u0dff])"
_WITH_PREFIXES = re.compile("[\u0590-\u06ff]")  # Hebrew and Arabic join articles to the word.
_VOWELS = "aeiouyаеиоуыэюяіїє"
_WORDS = re.compile(r"[\s-]+")


class Terms(Check):
    meaning = "without a glossary term"

    @property
    def applies(self) -> bool:
        return bool(self.texts.glossary and self.texts.source)

    def find(self, lines: Output) -> Iterator[Finding]:
        for row, start, end, targets in self._occurrences:
            line = _folded(lines[row])
            if not any(_target_pattern(target).search(line) for target in targets):
                reason = (
                    f"{quoted(self.texts.source[row][start:end])} is not translated as {quoted(targets[0])}"
                )
                yield Finding(row, reason, start, end, "source")

    @cached_property
    def _occurrences(self) -> list[tuple[int, int, int, list[str]]]:
        """Each term in the source: its row, place and translations. A longer term hides its words."""
        targets = defaultdict(list)
        for term, target in self.texts.glossary:
            targets[term if term.isupper() else term.lower()].append(target)
        source = self.texts.source
        text, is_english = "\n".join(map(without_placeholders, source)), main_language(source) in ("en", "")
        starts, lowered = [0, *accumulate(len(line) + 1 for line in source)], text.lower()
        found, taken = [], bytearray(len(text))
        for term in sorted(targets, key=len, reverse=True):
            if not all(word[:-2] in lowered for word in _WORDS.split(term.lower())):
                continue
            for match in _source_pattern(term, is_english).finditer(text):
                if not any(taken[match.start() : match.end()]):
                    taken[match.start() : match.end()] = b"\1" * len(match[0])
                    row = bisect(starts, match.start()) - 1
                    found.append((row, match.start() - starts[row], match.end() - starts[row], targets[term]))
        return sorted(found)


def _source_pattern(term: str, is_english: bool) -> re.Pattern[str]:
    """Strict, since a term that is seen where it is not would blame a sound output."""

    def inflected(word: str) -> str:
        if _UNSPACED.search(word) or not word[-1:].isalpha():
            return re.escape(word)
        if is_english or word.isupper() or len(word) < 4:
            return re.escape(word[:-1]) + "(?:ys?|ies)" if word[-1] == "y" else re.escape(word) + "(?:e?s)?"
        return re.escape(word[:-1] if word[-1] in _VOWELS else word) + f"{_ENDING}{{0,2}}"

    words = "[ -]".join(map(inflected, _WORDS.split(term)))
    before, after = (
        f"(?{side}!{_LETTER})" * (not _UNSPACED.match(term[at])) for side, at in (("<", 0), ("", -1))
    )
    return re.compile(before + words + after, 0 if term.isupper() else re.IGNORECASE)


@cache
def _target_pattern(term: str) -> re.Pattern[str]:
    """Lenient: each word may be inflected or be part of a compound, and the words may stand in any order."""
    return re.compile("^" + "".join(f"(?=.*?(?:{_any_form(word)}))" for word in _WORDS.split(_folded(term))))


def _any_form(word: str) -> str:
    if _UNSPACED.search(word):
        return re.escape(_VERB_ENDING.sub("", word))
    start = "" if _WITH_PREFIXES.match(word) else f"(?<!{_LETTER})"
    if len(word) < 4:
        return f"{start}{re.escape(word)}{_ENDING}{{0,2}}(?!{_LETTER})"
    stems = {word[:-1], word[: max(4, len(word) - 2)]}
    if word[-2] in _VOWELS:  # Slavic languages drop this vowel before an ending: účet, účtu.
        stems.add(word[:-2] + word[-1])
    inflected = f"{start}(?:{'|'.join(map(re.escape, sorted(stems)))}){_ENDING}{{0,3}}(?!{_LETTER})"
    in_compound = word[:-1] if len(word) > 5 and word[-1] in _VOWELS else word
    return f"{re.escape(in_compound)}|{inflected}"


def _folded(text: str) -> str:
    """Without case and accents, which inflection may change: Buch, Bücher."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare).replace("’", "'")
