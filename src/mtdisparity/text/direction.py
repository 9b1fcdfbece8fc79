"""Which way a language is written. A text's first letter does not tell: Arabic may start with `iPhone`."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Literal

from babel.core import get_global

from mtdisparity.text.scripts import base_language

RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}
SAMPLE_TEXTS = 200


def direction(language: str | None, texts: Iterable[str] = ()) -> Literal["ltr", "rtl"]:
    """The value for HTML's `dir`. For a language that is not named or not known, most of `texts` decide."""
    if script := _script(language or ""):
        return "rtl" if script in RIGHT_TO_LEFT_SCRIPTS else "ltr"
    letters = Counter(map(unicodedata.bidirectional, "".join(islice(texts, SAMPLE_TEXTS))))
    return "rtl" if letters["R"] + letters["AL"] > letters["L"] else "ltr"


def _script(language: str) -> str | None:
    """The script that the code names, as `ku_Arab` does, or else the usual one in its region."""
    subtags = language.replace("-", "_").split("_")[1:]
    if named := [subtag.title() for subtag in subtags if len(subtag) == 4 and subtag.isalpha()]:
        return named[0]
    base = base_language(language)
    base = get_global("language_aliases").get(base, base).split("_")[0]
    if base in ("", "und"):
        return None
    usual = get_global("likely_subtags")
    codes = [*(f"{base}_{region.upper()}" for region in subtags), base]
    return next((usual[code].split("_")[1] for code in codes if code in usual), None)
