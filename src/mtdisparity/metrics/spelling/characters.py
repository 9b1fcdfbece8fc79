"""Characters that stand for one another. Each form is right by some convention."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import regex

from mtdisparity.io.lines import normalize
from mtdisparity.metrics.base import Lines
from mtdisparity.metrics.spelling.base import Kind, Removal
from mtdisparity.text.searching import LINES_AT_ONCE, count_characters
from mtdisparity.threads import batches

_QUOTE = regex.compile(r"[\p{Quotation_Mark}`´ʻʼ′″《》〈〉׳״]")
_DASH = regex.compile(r"\p{Dash}")
_WIDE = {
    "。": ".",
    "｡": ".",
    "、": ",",
    "､": ",",
    "【": "[",
    "】": "]",
    "〜": "~",
    "・": "·",
    "･": "·",
    "⋯": "...",
}
_WIDE |= {"،": ",", "؛": ";", "؟": "?", "۔": ".", "٪": "%", "।": "."}
# Invisible characters, and the Arabic and Hebrew vowel signs and the Indic nukta, which writers may omit.
_OPTIONAL = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u0640\u064b-\u0652\u05b0-\u05bc\p{ccc=Nukta}]")
_VARIANTS = dict(zip("şţŞŢёЁيىكأإآँ", "șțȘȚеЕییکاااं", strict=True))
_VARIANTS |= {"ß": "ss", "œ": "oe", "Œ": "Oe"}
_VARIANTS |= {chillu: f"{letter}\u0d4d" for chillu, letter in zip("ൺൻർൽൾ", "ണനരലള", strict=True)}


@dataclass(frozen=True)
class Characters(Kind):
    usual: Callable[[str], str]
    """The one form that a character and its variants are given."""

    def remove(self, outputs: Sequence[Lines], references: Sequence[Lines]) -> Removal:
        return Removal(list(map(self._folded, outputs)), list(map(self._folded, references)))

    def example(self, ours: Lines, theirs: Lines) -> tuple[str, str] | None:
        mine, other = count_characters("".join(ours)), count_characters("".join(theirs))
        excess = {c: mine.get(c, 0) - other.get(c, 0) for c in sorted(mine | other)}
        swaps = [
            (min(excess[a], -excess[b]), a, b)
            for form in sorted({self.usual(c) for c in excess if self.usual(c) != c} - {""})
            for variants in [[c for c in excess if self.usual(c) == form]]
            for a in variants
            for b in variants
        ]
        times, written, replaced = max(swaps, default=(0, "", ""))
        return (written, replaced) if times > 0 else None

    def _folded(self, lines: Lines) -> Lines:
        return [line for batch in batches(lines, LINES_AT_ONCE) for line in self._folded_together(batch)]

    def _folded_together(self, lines: Lines) -> Lines:
        text = "\n".join(lines)
        forms = {one: form for one in count_characters(text) if (form := self.usual(one)) != one}
        if not forms:
            return lines
        for character, form in forms.items():
            text = text.replace(character, form)
        # That may leave two spaces in a row, or a letter and an accent that belong together.
        is_untidy = any(not form or " " in form or unicodedata.combining(form[0]) for form in forms.values())
        tidy = normalize if is_untidy else str
        return [old if old == new else tidy(new) for old, new in zip(lines, text.split("\n"), strict=True)]


@cache
def _quote(character: str) -> str:
    """Single and double quotes are made alike too, as house styles differ in that."""
    if _QUOTE.match(character):
        return '"'
    return "-" if _DASH.match(character) and character != "〜" else character


@cache
def _width(character: str) -> str:
    if character.isalpha() and unicodedata.east_asian_width(character) not in "FH":
        return character
    return _WIDE.get(character) or unicodedata.normalize("NFKC", character)


@cache
def _letter(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if _OPTIONAL.match(character):
        return ""
    return _VARIANTS.get(character) or unicodedata.normalize("NFKC", character)


QUOTES = Characters("styles of quotes and dashes", _quote)
WIDTHS = Characters("punctuation widths", _width)
LETTERS = Characters("variant letters", _letter)
