"""The language that a text is in, by CLD2, and whether Chinese is in Simplified or Traditional characters."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import pycld2

from mtdisparity.text.scripts import sample_of

SIMPLIFIED, TRADITIONAL = "Simplified Chinese", "Traditional Chinese"
_DETECTED = set(pycld2.DETECTED_LANGUAGES)
_CODES = {code for name, code in pycld2.LANGUAGES if name in _DETECTED}
_NAMES = {code: name.title() for name, code in pycld2.LANGUAGES}
_STANDARD_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh", "tl": "fil", "no": "nb"}
_OWN_CODES = {standard: own for own, standard in _STANDARD_CODES.items() if standard != "zh"}
_SURE_PERCENT, _MAIN_SHARE = 80, 0.6
_HAN = re.compile("[\u4e00-\u9fff]")


def language_of(text: str, expected: str = "") -> str:
    """The code of the language that nearly all of the text is in; empty if that is unclear.

    The `expected` language gets the benefit of the doubt.
    """
    try:
        is_reliable, _, ((_, code, percent, _), _, _) = _detector(expected)(text)
    except (pycld2.error, ValueError):  # CLD2 refuses control characters.
        return ""
    return _STANDARD_CODES.get(code, code) if is_reliable and percent >= _SURE_PERCENT else ""


@cache
def _detector(expected: str) -> Callable[[str], Any]:
    hint = {"hintLanguage": _OWN_CODES.get(expected, expected)} if is_identifiable(expected) else {}
    return partial(pycld2.detect, isPlainText=True, **hint)


def main_language(lines: Sequence[str]) -> str:
    """The language of most lines. Empty for a mixture, as a language that CLD2 does not know appears."""
    votes: Counter[str] = Counter()
    for line in sample_of(lines):
        votes[language_of(line)] += len(line)
    return next((code for code, n in votes.most_common(1) if n >= _MAIN_SHARE * votes.total()), "")


def is_identifiable(code: str) -> bool:
    return _OWN_CODES.get(code, code) in _CODES


def language_name(code: str) -> str:
    return _NAMES[_OWN_CODES.get(code, code)]


def chinese_variant(text: str, at_least: int = 2) -> str:
    """The variant that so many characters, and three times as many as the other's, belong to alone."""
    counts = Counter(map(_variant_of, _HAN.findall(text)))
    for one, other in ((SIMPLIFIED, TRADITIONAL), (TRADITIONAL, SIMPLIFIED)):
        if counts[one] >= max(at_least, 3 * counts[other]):
            return one
    return ""


@cache
def _variant_of(character: str) -> str:
    """GB 2312 is the standard set of Simplified characters, and Big5 that of Traditional ones."""
    in_sets = tuple(bool(character.encode(name, "ignore")) for name in ("gb2312", "big5"))
    return {(True, False): SIMPLIFIED, (False, True): TRADITIONAL}.get(in_sets, "")  # type: ignore[arg-type]
