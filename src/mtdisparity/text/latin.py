"""Moses' tokenizer for scripts that are written with spaces, made reversible."""

import regex
from sacremoses import MosesDetokenizer, MosesTokenizer

from mtdisparity.text.marking import mark_spaces, restore_spaces
from mtdisparity.text.spacing import rejoin, spaces_before

# sacremoses takes tone marks, some vowel signs and the zero-width joiners for punctuation.
WORD_WITH_MARKS = regex.compile(r"\b\p{L}+[\p{M}\u200c\u200d][\p{L}\p{M}\u200c\u200d]*")


class LatinTokenizer:
    def __init__(self, language: str) -> None:
        self._tokenizer = MosesTokenizer(language)
        self._detokenizer = MosesDetokenizer(language)

    def tokenize(self, line: str) -> str:
        tokenized = " ".join(self._tokenizer.tokenize(line, escape=False))
        return mark_spaces(self._guess_spaces, rejoin(tokenized, line, WORD_WITH_MARKS), line)

    def detokenize(self, line: str) -> str:
        return restore_spaces(self._guess_spaces, line)

    def _guess_spaces(self, tokens: list[str]) -> list[bool]:
        guess = self._detokenizer.detokenize(tokens, unescape=False)
        return spaces_before(tokens, guess) or [index > 0 for index in range(len(tokens))]
