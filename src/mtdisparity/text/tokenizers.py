"""Tokenizers by name, and the detokenizer that goes with each. Neither escapes."""

from collections.abc import Callable, Sequence
from functools import partial

from mtdisparity.text import registry
from mtdisparity.text.external import run_tokenizer
from mtdisparity.text.konlpy_worker import GuardedTagger
from mtdisparity.text.mecab import DICTIONARIES, load_mecab
from mtdisparity.text.scripts import base_language
from mtdisparity.text.spacing import SPACE_TOKEN, WORD_OR_DIGITS, join_unspaced, rejoin

TIME_LIMIT_SECONDS = 10.0
UNSPACED_LANGUAGES = ("ja", "zh", "th", "km", "lo", "my")


class Tokenizer:
    """Maps normalized lines to their tokens, separated by spaces, or to None where a tagger failed."""

    def __init__(
        self, name: str, language: str | None = None, time_limit: float = TIME_LIMIT_SECONDS
    ) -> None:
        registry.require_tokenizer(name)
        self._unspaced = _is_unspaced(name, language)
        self._tagger = GuardedTagger(name, time_limit) if name in registry.KONLPY_TAGGERS else None
        self._split: Callable[[Sequence[str]], Sequence[str | None]]
        if name.startswith(registry.COMMAND_PREFIX):
            self._split = partial(run_tokenizer, name.removeprefix(registry.COMMAND_PREFIX))
        else:
            split_line = self._tagger or _line_splitter(name, language)
            self._split = lambda lines: [split_line(line) for line in lines]

    def __call__(self, lines: Sequence[str]) -> Sequence[str | None]:
        results = self._split(lines)
        if not self._unspaced:
            return results
        # MeCab cuts up very long words. Left so, a space between letters would not always mean a space.
        return [
            tokens and rejoin(tokens, line, WORD_OR_DIGITS)
            for tokens, line in zip(results, lines, strict=True)
        ]

    def close(self) -> None:
        if self._tagger:
            self._tagger.close()


def load_detokenizer(name: str, language: str | None = None) -> Callable[[str], str]:
    """Korean taggers do not record where the spaces were, so their tokens stay apart."""
    registry.check_tokenizer(name)
    if _is_unspaced(name, language):
        return join_unspaced
    if name == "char":
        return lambda line: "".join(" " if token == SPACE_TOKEN else token for token in line.split())
    is_command = name.startswith(registry.COMMAND_PREFIX)
    if name == "moses" or (is_command and language and base_language(language) != "ko"):
        from mtdisparity.text.latin import LatinTokenizer

        return LatinTokenizer(base_language(language or "en")).detokenize
    return str


def _is_unspaced(name: str, language: str | None) -> bool:
    if name.startswith(registry.COMMAND_PREFIX):
        return base_language(language or "") in UNSPACED_LANGUAGES
    return name in ("ipadic", "jumandic")


def _line_splitter(name: str, language: str | None) -> Callable[[str], str]:
    if name in DICTIONARIES:
        return load_mecab(name)
    if name == "char":
        return lambda line: " ".join(SPACE_TOKEN if character == " " else character for character in line)
    if name == "moses":
        from mtdisparity.text.latin import LatinTokenizer

        return LatinTokenizer(base_language(language or "en")).tokenize
    return str
