"""What a translation should carry over as it stands: placeholders, numbers and words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable
from functools import cached_property

PLACEHOLDER = re.compile(
    r"%\(\w+\)[-#0-9.]*[a-z]|(?<!\d)%(?:\d+\$)?[-#0-9.]*[sdifr](?![a-z])|\$?\{+\w*\}+|</?[a-z]\w*>"
    r"|https?://[!-~]*[\w/]|(?<!\w)@\w+",
    re.ASCII,
)
_PLACEHOLDER_MARK = re.compile("[%{</@]")  # Each has one of these, and this search is far quicker.
# Languages differ in their separators, so 1,000.5, 1.000,5 and 1 000,5 are one number.
_NUMBER = re.compile(r"\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)*|\d+(?:[.,]\d+)*")
_ALPHABETS = "A-Za-zÀ-ÖØ-öø-ɏͰ-ϿЀ-ԯḀ-ỿ"
# Runs of one script. Korean, Japanese and Chinese ones may hold several words.
_WORD = re.compile(
    f"[{_ALPHABETS}]+|[가-힣]+|[ぁ-ゖ]+|[ァ-ヺー]+|[一-鿿々]+|[^\\W\\d_{_ALPHABETS}ぁ-ヿ一-鿿가-힣]+"
)
_UNSPACED = re.compile("[가-힣ぁ-ヿ]")


class Items:
    """What one text holds. Most outputs are asked for none of it, so each kind is found on demand."""

    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFKC", text)

    def placeholders(self) -> Counter[str]:
        return Counter(PLACEHOLDER.findall(self.text))

    def numbers(self) -> Counter[str]:
        return Counter(re.sub(r"\D", "", number) for number in _NUMBER.findall(self._rest))

    @cached_property
    def words(self) -> list[str]:
        return _WORD.findall(self._rest)

    @cached_property
    def _rest(self) -> str:
        return without_placeholders(self.text)


class Expected:
    """What the outputs of one segment are held to. Only what the reference keeps as it stands must be kept.

    `source_words` are those of the whole source, and `target_words` those of all references, case-folded.
    """

    def __init__(
        self, source: Items, reference: Items, source_words: Collection[str], target_words: Collection[str]
    ) -> None:
        self.source, self.reference, self.target_words = source, reference, target_words
        self.numbers, self.placeholders = source.numbers() & reference.numbers(), source.placeholders()
        self.names = {word for word in set(source.words) & set(reference.words) if word != word.lower()}
        self.names -= {word for word in source.words[:1] if word.istitle() and word.lower() in source_words}
        self.foreign = {
            word for word in source.words if len(word) > 1 and word.casefold() not in target_words
        }
        self.unspaced = bool(_UNSPACED.search(source.text))

    def faults(self, line: str) -> tuple[Hashable, Hashable, Hashable, Hashable]:
        """The numbers, names and placeholders that an output loses, and its untranslated words."""
        output = Items(line)
        return (
            frozenset((self.numbers - output.numbers()).items() if self.numbers else ()),
            frozenset(name for name in self.names if name not in output.text),
            frozenset((self.placeholders - output.placeholders()).items() if self.placeholders else ()),
            frozenset(filter(self._is_copy, output.words) if self._may_copy(output) else ()),
        )

    def _may_copy(self, output: Items) -> bool:
        return self.unspaced or any(word in output.text for word in self.foreign)

    def _is_copy(self, word: str) -> bool:
        if self.unspaced and _UNSPACED.match(word):  # A decoder copies morphemes, which are parts of runs.
            return (
                word in self.source.text and word not in self.reference.text and word not in self.target_words
            )
        return word in self.foreign


def without_placeholders(text: str) -> str:
    return PLACEHOLDER.sub(" ", text) if _PLACEHOLDER_MARK.search(text) else text
