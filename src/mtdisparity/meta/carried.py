"""What a translation should carry over as it stands: placeholders, numbers and words."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

PLACEHOLDER = re.compile(
    r"%\(\w+\)[-#0-9.]*[a-z]|(?<!\d)%(?:\d+\$)?[-#0-9.]*[sdifr](?![a-z])|\$?\{+\w*\}+|</?[a-z]\w*>"
    r"|https?://[!-~]*[\w/]|(?<!\w)@\w+",
    re.ASCII,
)
# Languages differ in their separators, so 1,000.5, 1.000,5 and 1 000,5 are one number.
_NUMBER = re.compile(r"\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)*|\d+(?:[.,]\d+)*")
_ALPHABETS = "A-Za-zÀ-ÖØ-öø-ɏͰ-ϿЀ-ԯḀ-ỿ"
# Runs of one script. Korean, Japanese and Chinese ones may hold several words.
_WORD = re.compile(
    f"[{_ALPHABETS}]+|[가-힣]+|[ぁ-ゖ]+|[ァ-ヺー]+|[一-鿿々]+|[^\\W\\d_{_ALPHABETS}ぁ-ヿ一-鿿가-힣]+"
)


class Items(NamedTuple):
    """What a text holds that a translation should carry over."""

    text: str
    placeholders: Counter[str]
    numbers: Counter[str]
    words: list[str]


def extract(text: str) -> Items:
    text = unicodedata.normalize("NFKC", text)
    rest = without_placeholders(text)
    numbers = Counter(re.sub(r"\D", "", number) for number in _NUMBER.findall(rest))
    return Items(text, Counter(PLACEHOLDER.findall(text)), numbers, _WORD.findall(rest))


def without_placeholders(text: str) -> str:
    return PLACEHOLDER.sub(" ", text)
