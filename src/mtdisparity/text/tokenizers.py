"""Tokenizers by name, and the detokenizer that goes with each. Neither escapes."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from mtdisparity.io.secrets import concealed
from mtdisparity.text import registry
from mtdisparity.text.external import changed_characters, run_tokenizer
from mtdisparity.text.konlpy_worker import GuardedTagger
from mtdisparity.text.korean import KoreanSpacing
from mtdisparity.text.languages import base_language, written_like
from mtdisparity.text.marking import mark_spaces, restore_spaces
from mtdisparity.text.mecab import DICTIONARIES, load_mecab
from mtdisparity.text.spacing import SPACE_TOKEN, WORD_OR_DIGITS, join_unspaced, rejoin

logger = logging.getLogger(__name__)

TIME_LIMIT_SECONDS = 10.0
UNSPACED_LANGUAGES = ("ja", "zh", "th", "km", "lo", "my", "bo")
DEFAULTS = {"ko": "mecab-ko", "ja": "ipadic", "zh": "char"}
# What each of these tokenizers takes for one character. A grapheme is a letter with its marks.
CHARACTERS = {"char": ".", "grapheme": r"[^ ]\p{M}*| "}


class Tokenizer:
    """Maps normalized lines to their tokens, separated by spaces, or to None where a tagger failed.

    `reversible` is for text that will be detokenized: mecab-ko then marks the spaces that cannot be guessed.
    """

    def __init__(
        self,
        name: str,
        language: str | None = None,
        time_limit: float = TIME_LIMIT_SECONDS,
        reversible: bool = False,
    ) -> None:
        registry.require_tokenizer(name)
        self._unspaced = _is_unspaced(name, language)
        self._tagger = GuardedTagger(name, time_limit) if name in registry.KONLPY_TAGGERS else None
        self._split: Callable[[Sequence[str]], Sequence[str | None]]
        if _is_command(name):
            self._split = partial(_run_command, name)
        else:
            split_line = self._tagger or _line_splitter(name, language, reversible)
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


def default_tokenizer(language: str) -> str:
    code = written_like(language)
    return DEFAULTS.get(code, "grapheme" if code in UNSPACED_LANGUAGES else "moses")


def load_detokenizer(name: str, language: str | None = None) -> Callable[[str], str]:
    registry.check_tokenizer(name)
    if _is_unspaced(name, language):
        return join_unspaced
    if name in CHARACTERS:
        return lambda line: "".join(" " if token == SPACE_TOKEN else token for token in line.split())
    if name == "mecab-ko":
        registry.require_tokenizer(name)
        return partial(restore_spaces, KoreanSpacing())
    if name == "moses" or (_is_command(name) and language and not _loses_spaces(name, language)):
        from mtdisparity.text.latin import LatinTokenizer

        return LatinTokenizer(base_language(language or "en")).detokenize
    return str


def target_warning(name: str, language: str | None) -> str | None:
    """What is wrong with translating into this tokenizer's tokens, if anything."""
    if not _loses_spaces(name, language):
        return None
    return (
        f"the tokenizer {concealed(name)} does not record where Korean has spaces, so translations "
        "stay cut into morphemes, which the scores may hide; tokenize a Korean target with mecab-ko"
    )


def _run_command(name: str, lines: Sequence[str]) -> list[str]:
    tokenized = run_tokenizer(name.removeprefix(registry.COMMAND_PREFIX), lines)
    if finding := changed_characters(lines, tokenized):
        logger.warning("warning: the tokenizer %s %s", concealed(name), finding)
    return tokenized


def _loses_spaces(name: str, language: str | None) -> bool:
    return name in registry.KONLPY_TAGGERS or (_is_command(name) and written_like(language or "") == "ko")


def _is_command(name: str) -> bool:
    return name.startswith(registry.COMMAND_PREFIX)


def _is_unspaced(name: str, language: str | None) -> bool:
    if _is_command(name):
        return written_like(language or "") in UNSPACED_LANGUAGES
    return name in ("ipadic", "jumandic")


def _line_splitter(name: str, language: str | None, reversible: bool) -> Callable[[str], str]:
    if name == "mecab-ko" and reversible:
        mecab, spacing = load_mecab(name), KoreanSpacing()
        return lambda line: mark_spaces(spacing, mecab(line), line)
    if name in DICTIONARIES:
        return load_mecab(name)
    if name in CHARACTERS:
        import regex

        characters = regex.compile(CHARACTERS[name]).findall
        return lambda line: " ".join(SPACE_TOKEN if token == " " else token for token in characters(line))
    if name == "moses":
        from mtdisparity.text.latin import LatinTokenizer

        return LatinTokenizer(base_language(language or "en")).tokenize
    return str
