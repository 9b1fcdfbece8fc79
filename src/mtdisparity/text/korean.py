"""Guessing where spaces belong between Korean morphemes, from their parts of speech in mecab-ko-dic."""

import re
from collections.abc import Sequence
from itertools import accumulate

from mtdisparity.text.mecab import load_tagger

# Particles, endings, suffixes and the copula.
ATTACHED = ("J", "E", "XS", "VCP")
PREFIX, COUNTER = "XPN", "NNBC"
HANGUL = re.compile("[가-힣]")
CLOSING, OPENING = tuple(".,:;!?)]}”’」』…"), tuple("([{“‘「『")
# `ID name`, `name, size`, `파일: %s`
FOREIGN_SPACE = re.compile(r"[A-Za-z] [A-Za-z]|\d \d|[,;:] \D|[.!?] [A-Z가-힣]|[A-Za-z] %")


class KoreanSpacing:
    def __init__(self) -> None:
        self._tagger = load_tagger("mecab-ko")

    def __call__(self, tokens: Sequence[str]) -> list[bool]:
        """Whether a space stands before each token."""
        # With spaces between the tokens, the tagger would take particles for words.
        tags = self._tags("".join(tokens))
        starts = list(accumulate(map(len, tokens), initial=0))
        return [
            index > 0
            and _is_spaced(
                tokens[index - 1], token, tags.get(starts[index - 1], ""), tags.get(starts[index], "")
            )
            for index, token in enumerate(tokens)
        ]

    def _tags(self, text: str) -> dict[int, str]:
        """The part of speech of the morpheme that starts at each position."""
        tags, position = {}, 0
        for row in self._tagger.parse(text).split("\n")[:-2]:
            morpheme, _, features = row.partition("\t")
            tags[position] = features.partition(",")[0]
            position += len(morpheme)
        return tags


def _is_spaced(left: str, right: str, left_tag: str, right_tag: str) -> bool:
    if right.startswith(CLOSING) or left.endswith(OPENING):
        return False
    if HANGUL.match(right):
        counts = right_tag == COUNTER and left[-1].isdigit()
        return not (right_tag.startswith(ATTACHED) or left_tag == PREFIX or counts)
    if HANGUL.match(left[-1]):
        return not right.startswith("(")
    return bool(FOREIGN_SPACE.match(f"{left[-1]} {right[0]}"))
