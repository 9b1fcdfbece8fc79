"""The numbers in a text, in any script's digits and any locale's separators, and numbers as words."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_HAN_POWERS = {
    **{"十": 1, "百": 2, "千": 3, "万": 4, "萬": 4, "億": 8, "亿": 8, "兆": 12},
    **{"십": 1, "백": 2, "천": 3, "만": 4, "억": 8, "조": 12},
}
_HAN = "".join(_HAN_POWERS)
# With its first digit outside the group, the pattern skips other characters three times as fast.
_DIGITS = r"\d(?:\d{0,2}(?:[ '’\u00a0\u202f\u2009]\d{3})+(?!\d)|\d*)(?:[.,．，٫٬·]\d+)*"
_NUMBER = re.compile(rf"{_DIGITS}(?: ?[{_HAN}]+(?:{_DIGITS} ?[{_HAN}]+)*(?:\d{{3,4}}(?!\d))?)?")
_TERM = re.compile(rf"({_DIGITS}) ?([{_HAN}]*)")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:([., ])\d{2,3})*?(?:([., ])\d{3})+)(?:(?!\3)[.,](\d+))?")
_SEPARATORS = str.maketrans("．，٫٬·'’\u00a0\u202f\u2009", ".,.,.     ")
_POWERS = {
    # "Billion" and "mil" differ between languages, so these words stand for any power of a thousand.
    r"(?i:[kmb]|bn|tn|mn|mio|mrd|mld|mln|tsd|bin|mil)\b|(?i:thousand|tausend|duizend|tus[ei]n|tis|tys|þús"
    r"|[mb]il[ilhj]|miles|tril|тыс|тис|хил|млн|млрд|трлн|[мб][иі]л|трил|ribu|juta|nghìn|triệu|tỷ|ล้าน|ألف|آلاف"
    r"|ملي|ملا"
    r"|هزار|میلی|אלף|מילי|χιλ|εκατ|δισ|हज|मिलिय|बिलिय|ट्रिलिय|अरब)": (3, 6, 9, 12),
    r"(?i:lakh)|लाख|লাখ": (5,),
    r"(?i:crore)|करोड|কোটি": (7,),
}
_AFTER = [(re.compile(rf"[ -]?(?:{words})"), powers) for words, powers in _POWERS.items()]
_TIME = re.compile(
    r"(?i)(?:[:.]\d\d)?(?:(?:[-–]| to )\d\d?(?:[:.]\d\d)?)? ?"
    r"(?:[ap]\.? ?m\b|h\b|uhr|hod|heure|o.clock|[時时点點시])|[:h]\d\d"
)
_DECADE = re.compile(r"['’]?s\b")
_SHORT_YEAR = re.compile(r"(?:(?:19|20)\d\d[-–/]|['’]|\d/\d\d?/)$")
_NEGATIVE = re.compile(r"(?:^|(?<!\d)[\s(])[-−]$")
_LONGEST = 24
"""In digits. A longer run is a code, and is not spelt out."""


class Number(NamedTuple):
    text: str
    start: int
    end: int
    value: Decimal | None
    """None for one with several points, such as a date or a version."""
    readings: frozenset[Decimal]
    """Every value that it may be written as: 15 for 3 pm, and 1500000 for 1.5 million."""
    parts: tuple[Decimal, ...]
    """Its runs of digits, since 10.30 may be a time and 2.5 a date."""
    is_negative: bool


def written_numbers(text: str) -> list[str]:
    """The `text` of each of its numbers, without the work of reading them."""
    return _NUMBER.findall(text)


def numbers(text: str) -> Iterator[Number]:
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        terms = [(_value(digits), units) for digits, units in _TERM.findall(match[0])]
        parts = tuple(map(Decimal, re.findall(r"\d+", match[0])))
        value = _sum(terms)
        readings = set() if value is None else {value, *_other_readings(value, text, start, end)}
        if value is not None and len(terms) == 1 and terms[0][1] in ("만", "조", "천", "백", "千"):
            readings.add(Decimal(terms[0][0] or 0))  # These also begin ordinary words, such as 千米.
        if value is not None and _TIME.match(text, start + len(str(parts[0]))) and parts[0] <= 24:
            readings |= {value + 12 if parts[0] < 12 else value - 12}
        is_negative = bool(_NEGATIVE.search(text[max(0, start - 3) : start]))
        yield Number(match[0], start, end, value, frozenset(readings), parts, is_negative)


def _value(digits: str) -> Decimal | None:
    """1,000.5, 1.000,5 and 1 000,5 are one number. Three digits after a lone separator are a group."""
    if digits.isdecimal():
        return Decimal(digits)
    plain = "".join(str(unicodedata.decimal(c, c)) for c in digits.translate(_SEPARATORS))
    if grouped := _GROUPED.fullmatch(plain):
        return Decimal(re.sub(r"\D", "", grouped[1]) + "." + (grouped[4] or ""))
    return Decimal(plain.replace(",", ".")) if re.fullmatch(r"\d+[.,]\d+", plain) else None


def _sum(terms: list[tuple[Decimal | None, str]]) -> Decimal | None:
    """The value of 1億2千5百万: a unit multiplies all that stands between it and a larger one."""
    stack: list[tuple[Decimal, int]] = []
    for value, units in terms:
        if value is None:
            return None
        power = 0
        for power in map(_HAN_POWERS.__getitem__, units):
            while stack and stack[-1][1] < power:
                value += stack.pop()[0]
            value *= 10**power
        stack.append((value, power))
    return stack[0][0] if len(stack) == 1 else sum((value for value, _ in stack), Decimal())


def _other_readings(value: Decimal, text: str, start: int, end: int) -> Iterator[Decimal]:
    for words, powers in _AFTER:
        if words.match(text, end):
            yield from (value * 10**power for power in powers)
    if 1900 <= value < 2100 and _DECADE.match(text, end):
        yield from (value % 100, value // 100 + 1)  # The 1980s are the 80s of the 20th century.
    if value < 100 and (_DECADE.match(text, end) or _SHORT_YEAR.search(text[max(0, start - 5) : start])):
        yield from (value + 1900, value + 2000)
    if text[start - 1 : start] == "." and not text[start - 2 : start - 1].isalnum():
        yield value.scaleb(start - end)  # .35 is 0.35.
    if re.fullmatch(r"0\d00", text[start:end]):
        yield value / 100  # 0500 is 5 o'clock.


@cache
def as_words(value: Decimal, language: str) -> frozenset[str]:
    """The cardinals and ordinals of this number, in lower case, by CLDR. Empty if it has no rules."""
    found = set()
    if (engine := _engine(language)) and value.adjusted() < _LONGEST:
        number = int(value) if value == int(value) else value
        for name, rules in engine.rulesets.items():
            if name.startswith("spellout") and not rules.is_private:
                try:
                    found.add(engine.format_number(number, ruleset_names=[name]).text)
                except Exception:  # The library has no common class for a number that its rules lack.
                    continue
    found |= {form.split()[-1] for form in found if value in (100, 1000)}  # "A hundred" has no "one".
    found |= {"a", "an"} if (value, language) == (1, "en") else set()
    words = [word for word in found if word and not any(map(str.isdigit, word))]
    return frozenset([*map(str.lower, words), *map(str.casefold, words)])  # Both dreißig and dreissig.


def month_names(value: Decimal, language: str) -> set[str]:
    """The names of the month with this number, in lower case."""
    from babel import Locale, localedata

    if value not in range(1, 13) or not localedata.exists(language):
        return set()
    months = Locale(language).months.values()
    return {names[width][int(value)].casefold() for names in months for width in ("wide", "abbreviated")}


def as_roman(value: Decimal) -> str:
    """As kings and centuries are numbered. Empty beyond those."""
    if value not in range(2, 40):
        return ""
    return (
        "X" * int(value // 10) + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[int(value % 10)]
    )


@cache
def _engine(language: str) -> "RbnfEngine | None":
    from unicode_rbnf import RbnfEngine

    code = {"nb": "no"}.get(language, language)
    return RbnfEngine.for_language(code) if code in RbnfEngine.get_supported_languages() else None
