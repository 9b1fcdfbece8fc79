"""Which way a language is written. A text's first letter does not tell: Arabic may start with `iPhone`."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Literal

from mtdisparity.text.languages import usual_script

RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}
SAMPLE_TEXTS = 200


def direction(language: str | None, texts: Iterable[str] = ()) -> Literal["ltr", "rtl"]:
    """The value for HTML's `dir`. For a language that is not named or not known, most of `texts` decide."""
    if script := usual_script(language or ""):
        return "rtl" if script in RIGHT_TO_LEFT_SCRIPTS else "ltr"
    letters = Counter(map(unicodedata.bidirectional, "".join(islice(texts, SAMPLE_TEXTS))))
    return "rtl" if letters["R"] + letters["AL"] > letters["L"] else "ltr"
