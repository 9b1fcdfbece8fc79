"""Numbers that are lost or changed. Other digits, separators or units, and words for digits, are no error."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import pairwise

from mtdisparity.checks.base import Check, Finding, Output, quoted
from mtdisparity.checks.placeholder import without_placeholders
from mtdisparity.text.numerals import Number, as_roman, as_words, month_names, numbers, written_numbers
from mtdisparity.text.scripts import KOREAN, UNSPACED

_DIGIT = re.compile(r"\d")
_MAY_BE_NEGATIVE = re.compile(r"[-−](?<![^\W_][-−])\d")
_INSIDE_A_WORD = re.compile(r"(?:[a-uw-z]|\wv|_)$")
_MINUS = re.compile(r"(?i)(?:[-−–—‐‑－▲]|m[ií]nus|moins|menos?|м[иі]нус|零下|マイナス|영하|[负負])\W{0,2}$")
_TO_METRIC = {
    r"miles?|mph|mi": (1.609,),
    r"f(?:ee|oo)?t": (0.3048, 30.48),
    r"inch(?:es)?|in": (2.54, 25.4),
    r"y(?:ar)?ds?": (0.9144,),
    r"pounds?|lbs?": (0.4536,),
    r"ounces?|oz": (28.35, 29.57),
    r"gallons?": (3.785, 4.546),
    r"acres?": (0.4047,),
}
_UNITS = [(re.compile(rf"[ -]?(?:{unit})\b"), factors) for unit, factors in _TO_METRIC.items()]
_FAHRENHEIT = re.compile(r" ?(?:°|º|degrees)? ?F(?:ahrenheit)?\b|℉")
_PHRASE = re.compile(
    r"\b(?:\d(?:st|nd|rd|th)|(?:\d )?\d+['’]?s|\d0-ish|24/7|24 hours|100 per ?cent"
    r"|1 [mb]illion|0\d[0-5]\d)\b"
)
"""Such as 2nd Lieutenant, the 1970s, or a time as 0500."""
_WORD_BREAK = re.compile(r"[\s-]+")
_IN_A_DATE = re.compile(r"\d ?[月월]|\d[/.-]\d|\d\. \d")
_NEAR_CHARACTERS, _NEAR_SHARE = 25, 0.15
_ROUNDING = 0.1
_OFTEN_A_WORD = 12
"""Up to this, a number may be a word even where we don't know the language's words."""


class Numbers(Check):
    """The source shows what to keep, or else the reference."""

    meaning = "with a wrong number"

    @property
    def applies(self) -> bool:
        return bool(self.texts.source or self.texts.references)

    @cached_property
    def _written(self) -> dict[int, tuple[str, list[str] | None]]:
        """For each segment with digits: the text that shows them, and its numbers as they are written.

        They are None if one may be negative, since an output with the same digits may have lost the sign.
        """
        found = {}
        for row, texts in enumerate(self.given.originals):
            if written := _written_numbers(first := next(filter(None, texts), "")):
                found[row] = first, None if _MAY_BE_NEGATIVE.search(without_placeholders(first)) else written
        return found

    def find(self, lines: Output) -> Iterator[Finding]:
        for row, (original, written) in self._written.items():
            if written != _written_numbers(lines[row]):
                yield from self._compare(row, original, lines[row])

    def _compare(self, row: int, original: str, line: str) -> Iterator[Finding]:
        wanted = [one for one in _numbers_of_test_set(original) if not _is_in_a_word(one, original)]
        found = _numbers(line) if wanted else []
        lost, added = _unmatched(wanted, found, original, line)
        if not lost:
            return
        # A reference shows which numbers may be left out, and which may come in.
        own, *references = map(_numbers_of_test_set, filter(None, self.given.originals[row]))
        spared = [one for other in references for one in _unmatched(wanted, other, original)[0]]
        for other in (own, *references):
            added = [one for one in added if not _is_spare(one, other, found)]
        for one in lost:
            rival = _rival(one, added, original, line)
            if self._is_in_words(one, original, line, rival):
                continue
            if rival and (one not in spared or _is_like(one, rival)):
                added.remove(rival)
                before = "-" * one.is_negative + one.text
                yield Finding(row, f"{quoted(before)} became {quoted(rival.text)}", rival.start, rival.end)
            elif one not in spared and (references or not _is_in_a_phrase(one, original)):
                yield self.lost(row, one.text, one.start, one.end)

    def _is_in_words(self, number: Number, original: str, line: str, rival: Number | None) -> bool:
        """Whether the line spells it out about where it belongs, and nearer there than any new number is."""
        language, place = self.given.language, number.start / len(original) * len(line)
        forms = {form for value in number.readings for form in as_words(value, language)}
        if not forms:
            return not rival and number.value is not None and number.value <= _OFTEN_A_WORD
        if _IN_A_DATE.search(original[max(0, number.start - 2) : number.end + 2]):
            forms |= month_names(number.parts[0], language)
        # Compiling a pattern is slow, so one is made only for a form that the line may hold.
        folded = _folded(line)
        forms = {form for form in forms if _folded(_stem(_WORD_BREAK.split(form)[0])) in folded}
        if self.given.script in (*UNSPACED, KOREAN):
            patterns = list(map(re.escape, forms))
        else:
            words = map(_WORD_BREAK.split, forms)
            patterns = [r"(?<!\w)" + r"[\s-]*".join(map(_with_any_ending, each)) for each in words]
        romans = filter(None, map(as_roman, number.readings))
        patterns += (rf"\b(?-i:{roman})\b" for roman in romans if roman in line)
        reach = min(_reach(line), abs(rival.start - place) if rival else len(line))
        found = (word for pattern in patterns for word in re.finditer(pattern, line, re.I))
        return any(abs(word.start() - place) <= reach for word in found)


def _is_in_a_word(number: Number, text: str) -> bool:
    """As in mp3 or B2B, which may be translated as words."""
    before, after = text[max(0, number.start - 3) : number.start], text[number.end :]
    is_inside = before[-1:].isupper() and after[:1].isupper() and len(number.text) == 1
    return bool(is_inside or _INSIDE_A_WORD.search(before))


def _with_any_ending(word: str) -> str:
    if len(word) <= 2:
        return rf"{re.escape(word)}(?!\w)"
    return rf"(?:{re.escape(word)}\w*|{re.escape(_stem(word))}\w{{0,3}}(?!\w))"


def _stem(word: str) -> str:
    return word if len(word) <= 2 else word[: -2 if len(word) > 5 else -1]


def _folded(text: str) -> str:
    """Alike wherever `re.IGNORECASE` sees no difference, which it does not among the Turkish forms of i."""
    return text.replace("İ", "i").replace("ı", "i").casefold()


def _numbers(text: str) -> list[Number]:
    return list(numbers(without_placeholders(text))) if _DIGIT.search(text) else []


_numbers_of_test_set = lru_cache(maxsize=1 << 13)(_numbers)
"""The same, remembered for the next output."""


def _written_numbers(text: str) -> list[str]:
    return sorted(written_numbers(without_placeholders(text)))


def _unmatched(
    wanted: Sequence[Number], found: Sequence[Number], original: str, line: str | None = None
) -> tuple[list[Number], list[Number]]:
    """The numbers that only the original has, and those that only the translation has."""
    lost, added = list(wanted), list(found)

    def keeps_sign(one: Number, other: Number) -> bool:
        return line is None or not one.is_negative or bool(_MINUS.search(line[: other.start]))

    for is_same in (
        lambda one, other: one.parts == other.parts and one.value == other.value,
        lambda one, other: one.readings & other.readings or _is_same_date(one, other),
        lambda one, other: _is_converted(one, other, original),
    ):
        for one in list(lost):
            if match := next((new for new in added if is_same(one, new) and keeps_sign(one, new)), None):
                lost.remove(one)
                added.remove(match)
    for one in list(lost):  # 0430 is 4:30.
        if one.text.isdecimal() and len(one.text) in (3, 4):
            clock = Decimal(one.text[:-2]), Decimal(one.text[-2:])
            times = (pair for pair in pairwise(added) if (pair[0].value, pair[1].value) == clock)
            if (time := next(times, None)) and time[1].start - time[0].end == 1:
                lost.remove(one)
                added = [new for new in added if new not in time]
    _drop_split(lost, added)
    _drop_split(added, lost)
    # The minutes of 10:00 are often left out.
    return [one for one in lost if original[one.start - 1 : one.end] != ":00"], added


def _drop_split(wholes: list[Number], pieces: list[Number]) -> None:
    """Remove each number that the other side has in pieces, as 10.30 and 10:30, and those pieces."""
    for whole in [one for one in wholes if len(one.parts) > 1]:
        left = list(pieces)
        for part in whole.parts:
            if piece := next((one for one in left if part in one.readings), None):
                left.remove(piece)
            elif part or whole.parts[0] == 0 or len(whole.parts) > 2 or not whole.text.endswith(".00"):
                break
        else:
            wholes.remove(whole)
            pieces[:] = left


def _is_same_date(one: Number, other: Number) -> bool:
    """Day, month and year may change places. The parts of a version may not."""
    is_date = one.value is None and len(one.parts) == 3 and max(one.parts) > 1000
    return is_date and sorted(one.parts) == sorted(other.parts)


def _is_converted(one: Number, other: Number, original: str) -> bool:
    if one.value is None or other.value is None:
        return False
    value, target = float(one.value), float(other.value)
    if _FAHRENHEIT.match(original, one.end):
        return abs(abs(value - 32) / 1.8 - target) <= 1
    factors = (factor for unit, of_unit in _UNITS if unit.match(original, one.end) for factor in of_unit)
    return any(abs(value * factor - target) <= _ROUNDING * target for factor in factors)


def _is_in_a_phrase(number: Number, original: str) -> bool:
    """Whether it is part of a phrase that is often put in other words."""
    return any(match.start() <= number.start < match.end() for match in _PHRASE.finditer(original))


def _is_spare(number: Number, others: Sequence[Number], found: Sequence[Number]) -> bool:
    """Whether another text has this number at least as often as the output does."""
    times = [sum(bool(number.readings & one.readings) for one in side) for side in (others, found)]
    return times[0] >= max(1, times[1]) and not any(one.is_negative for one in others)


def _is_like(one: Number, other: Number) -> bool:
    """Whether one could be a slip for the other: they are about as long."""
    return abs(len(one.text) - len(other.text)) <= 1


def _rival(one: Number, added: Sequence[Number], original: str, line: str) -> Number | None:
    """The new number that stands about where the lost one belongs, or that looks like it."""
    place = one.start / len(original) * len(line)
    near = [new for new in added if abs(new.start - place) <= _reach(line)]
    near = near or [new for new in added if _is_like(one, new) and not _is_in_a_phrase(one, original)]
    return min(near, key=lambda new: abs(new.start - place), default=None)


def _reach(line: str) -> float:
    """How far a translation moves a word, in characters."""
    return _NEAR_CHARACTERS + _NEAR_SHARE * len(line)
