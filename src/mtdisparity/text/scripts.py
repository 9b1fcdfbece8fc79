"""The script that a text is in. The wrong one most often means that source and target were swapped."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

from mtdisparity.text.languages import written_like
from mtdisparity.text.registry import KONLPY_TAGGERS

logger = logging.getLogger(__name__)

SAMPLE_LINES = 300
LATIN, KOREAN, JAPANESE, CHINESE = "Latin", "Korean", "Japanese", "Chinese"
LANGUAGES = {
    **{KOREAN: "ko", JAPANESE: "ja", CHINESE: "zh"},
    **{"Thai": "th", "Khmer": "km", "Lao": "lo", "Burmese": "my", "Tibetan": "bo"},
}
"""The scripts that need a tokenizer or segmenter of their own, and the language that has it."""
UNSPACED = LANGUAGES.keys() - {KOREAN}
# Japanese may be in Han characters alone, and the tools for either language split both.
_HAN = {JAPANESE, CHINESE}
_MADE_FOR = {
    **{code: _HAN if script in _HAN else {script} for script, code in LANGUAGES.items()},
    **{name: {KOREAN} for name in ("mecab-ko", "ko-mecab", *KONLPY_TAGGERS)},
    **dict.fromkeys(("ipadic", "jumandic", "ja-mecab"), _HAN),
}
_NEED_SPACES = ("moses", "13a", "intl")
# By the first word of a letter's name in Unicode, where that is not the script's name.
_SCRIPT_NAMES = {"Hangul": KOREAN, "Myanmar": "Burmese"} | dict.fromkeys(
    ("Cjk", "Ideographic", "Hiragana", "Katakana"), CHINESE
)
_OTHER_THAN_LATIN = re.compile(r"[^\0-\u036f\u1e00-\u2bff\W\d]")
_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d]")
_LATIN_WORD = re.compile(r"(?<!\S)[^\W\d_]+[.,]?(?!\S)")
_SENTENCE_WORDS, _SENTENCE_IDEOGRAPHS = 4, 8
_STRETCH = 24  # Characters.
_MIXED_SHARE = 0.07
_JAPANESE_LINES_WITH_KANA = 0.2  # At least. Chinese has a kana only where it quotes Japanese.


def sample_of(lines: Sequence[str], at_least: int = SAMPLE_LINES) -> Sequence[str]:
    """Some hundreds of lines from all parts of a text, at uneven steps, as languages may take turns."""
    step = max(1, len(lines) // at_least)
    return [lines[n * step + n % step] for n in range(len(lines) // step)]


def mixed_scripts(lines: Sequence[str]) -> list[str]:
    """The scripts of a text's sentences, if they need different segmenters; else nothing."""
    counts = Counter(filter(None, map(_script_of_sentence, sample_of(lines))))
    frequent = [name for name, n in counts.most_common() if n >= max(2, _MIXED_SHARE * counts.total())]
    return frequent if len({LANGUAGES.get(script) for script in frequent}) > 1 else []


def main_script(lines: Sequence[str]) -> str | None:
    """The script of most lines; Latin names and placeholders inside them do not sway it."""
    sample = sample_of(lines)
    votes = Counter(filter(None, map(_script_of_line, sample)))
    if not votes:
        return None
    [(script, count)] = votes.most_common(1)
    if (
        script == CHINESE
        and sum(bool(_KANA.search(line)) for line in sample) >= _JAPANESE_LINES_WITH_KANA * count
    ):
        return JAPANESE
    return script


def suits(script: str, tool: str) -> bool:
    """Whether a tokenizer, a segmenter or the tools of a language can find the words of that script."""
    if tool in _MADE_FOR:
        return script in _MADE_FOR[tool]
    return tool not in _NEED_SPACES or script not in UNSPACED


def lacks_own_script(text: str, language: str) -> bool:
    """Whether text in a language such as Korean or Thai has not one letter of its script."""
    scripts = _MADE_FOR.get(written_like(language))
    return bool(scripts and scripts.isdisjoint(map(_script_of_letter, _OTHER_THAN_LATIN.findall(text))))


def warn_if_wrong_script(lines: Sequence[str], tokenizer: str, language: str | None, name: str) -> None:
    particular = tokenizer in _MADE_FOR or tokenizer in _NEED_SPACES
    tool = tokenizer if particular else written_like(language or "")
    found = main_script(lines)
    # Korean has spaces, but its words are too long to train on.
    if found and (not suits(found, tool) or (found, tool) == (KOREAN, "moses")):
        is_as_declared = found in _MADE_FOR.get(written_like(language or ""), ())
        logger.warning(
            "warning: %s: most lines are %s, which does not suit %s; %s",
            name,
            found,
            tokenizer if particular else f"the language {language}",
            "leave the tokenizer to its default" if is_as_declared else "are source and target swapped?",
        )


def _script_of_sentence(line: str) -> str | None:
    """None for a line that any language could hold: a name, an address, code, or a heading in Han alone."""
    script = _script_of_line(line)
    if script == LATIN:
        return script if len(_LATIN_WORD.findall(line)) >= _SENTENCE_WORDS else None
    if script == CHINESE and _KANA.search(line):
        return JAPANESE
    fewest = _SENTENCE_IDEOGRAPHS if script == CHINESE else _SENTENCE_WORDS
    return script if len(_first_letters(line)) >= fewest else None


def _script_of_line(line: str) -> str | None:
    if scripts := list(map(_script_of_letter, _first_letters(line))):
        return max(dict.fromkeys(scripts), key=scripts.count)
    return LATIN if any(map(str.isalpha, line)) else None


def _first_letters(line: str) -> list[str]:
    """Those that are not Latin. A few tell the script as well as all would, in a tenth of the time."""
    first = None if line.isascii() else _OTHER_THAN_LATIN.search(line)
    return _OTHER_THAN_LATIN.findall(line, first.start(), first.start() + _STRETCH) if first else []


@cache
def _script_of_letter(letter: str) -> str:
    plain = unicodedata.normalize("NFKC", letter)[0]
    word = re.split("[ -]", unicodedata.name(plain, LATIN))[0].title()
    return _SCRIPT_NAMES.get(word, word) if plain.isalpha() else LATIN
