"""Truecasing tokenized text, so that `The` at the start of a line and `the` inside it are one word.

Only the first word of a line ever changes. Moses' truecaser also rewrites words after each colon and full
stop, which its detruecaser cannot undo faithfully.
"""

import logging
import re
from collections import Counter
from collections.abc import Container, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.files import write_lines
from mtdisparity.io.lines import iter_lines
from mtdisparity.io.streams import emit_lines
from mtdisparity.text.languages import base_language

logger = logging.getLogger(__name__)

FORMAT_NAME, FORMAT_VERSION = "mtdisparity-truecaser", 1
OPENING = r"""[(\["'„“”‚‘«»‹¿¡]|&(?:quot|apos|#91|lt;join&gt|lt;space&gt);"""
FIRST_WORD = re.compile(rf"(?:(?:{OPENING}) )*(\S*)")
IS_OPENING = re.compile(OPENING).fullmatch
SENTENCE_ENDS = (".", "!", "?", ":")
# Where a language's capital is not the usual one (Unicode's SpecialCasing.txt, and the Dutch digraph).
DOTTED_AND_DOTLESS = {"i": "İ", "ı": "I"}
CAPITALS = {"tr": DOTTED_AND_DOTLESS, "az": DOTTED_AND_DOTLESS, "nl": {"ij": "IJ"}}


def train_truecaser(sources: Sequence[Path], model: Path, language: str | None = None) -> None:
    """Store the words that are more often lowercase than capitalized inside a sentence."""
    counts: Counter[str] = Counter()
    for source in sources:
        for line in iter_lines(source):
            tokens = [token for token in line.split() if not IS_OPENING(token)]
            counts.update(token for before, token in pairwise(tokens) if before not in SENTENCE_ENDS)
    words = sorted(
        word
        for word, count in counts.items()
        if word.islower() and count > counts[_capitalize(word, language)]
    )
    write_lines(model, [f"{FORMAT_NAME} {FORMAT_VERSION}", *words])
    logger.info("%s: %d lowercase words", model, len(words))


def load_truecaser(model: Path) -> set[str]:
    lines = iter_lines(model)
    name, _, version = next(lines, "").partition(" ")
    if name != FORMAT_NAME or not version.isdecimal():
        raise InputError("not a truecasing model; make one with `mtdisparity train-truecaser`", model, 1)
    if int(version) > FORMAT_VERSION:
        raise InputError(
            f"format version {version} is newer than this program; upgrade mtdisparity", model, 1
        )
    return set(lines)


def truecase_file(source: Path | None, output: Path | None, model: Path, language: str | None = None) -> None:
    lowercase_words = load_truecaser(model)
    emit_lines(output, (truecase(line, lowercase_words, language) for line in iter_lines(source)))


def truecase(line: str, lowercase_words: Container[str], language: str | None) -> str:
    before, word, after = _around_first_word(line)
    lowered = _lower(word, language)
    is_usually_lowercase = lowered in lowercase_words and _capitalize(lowered, language) == word
    return before + lowered + after if is_usually_lowercase else line


def recase(line: str, language: str | None) -> str:
    """Capitalize the first word, unless it has a capital already, as `iPhone` does."""
    before, word, after = _around_first_word(line)
    return before + _capitalize(word, language) + after if word.islower() else line


def _around_first_word(line: str) -> tuple[str, str, str]:
    match = FIRST_WORD.match(line)
    assert match
    return line[: match.start(1)], match[1], line[match.end(1) :]


def _capitalize(word: str, language: str | None) -> str:
    for small, capital in _capitals(language).items():
        if word.startswith(small):
            return capital + word.removeprefix(small)
    return word[:1].title() + word[1:]


def _lower(word: str, language: str | None) -> str:
    for small, capital in _capitals(language).items():
        word = word.replace(capital, small)
    return word.lower()


@cache
def _capitals(language: str | None) -> dict[str, str]:
    return CAPITALS.get(base_language(language), {}) if language else {}
