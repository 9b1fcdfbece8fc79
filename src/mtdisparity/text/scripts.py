"""Noticing text in the wrong script, which most often means that source and target were swapped."""

import logging
import re
from collections.abc import Mapping, Sequence

from mtdisparity.text.registry import KONLPY_TAGGERS

logger = logging.getLogger(__name__)

SAMPLE_LINES = 1000
# Han characters count as Japanese here: they need a segmenter just as kana do.
SCRIPTS = {
    "Korean": re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3]"),
    "Japanese or Chinese": re.compile("[\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]"),
}
KOREAN, UNSPACED = SCRIPTS
OTHER = "neither Korean, Japanese nor Chinese"
EXPECTED = {
    **dict.fromkeys(("ko", "mecab-ko", "ko-mecab", *KONLPY_TAGGERS), KOREAN),
    **dict.fromkeys(("ja", "zh", "ipadic", "jumandic", "ja-mecab"), UNSPACED),
    **dict.fromkeys(("moses", "13a", "intl"), OTHER),
}


def base_language(code: str) -> str:
    """`pt` for `pt_BR` or `PT-br`."""
    return re.split("[-_@.]", code.lower())[0]


def lacks_own_script(text: str, language: str) -> bool:
    """Whether text that should be Korean, Japanese or Chinese has not one character of that language."""
    script = EXPECTED.get(base_language(language))
    return script in SCRIPTS and not SCRIPTS[script].search(text)


def main_script(lines: Sequence[str]) -> str | None:
    """The script of most of the first lines; Latin names and placeholders inside them do not sway it."""
    votes = dict.fromkeys((*SCRIPTS, OTHER), 0)
    for line in lines[:SAMPLE_LINES]:
        counts = {script: len(pattern.findall(line)) for script, pattern in SCRIPTS.items()}
        if any(counts.values()):
            votes[max(counts, key=counts.__getitem__)] += 1
        elif any(map(str.isalpha, line)):
            votes[OTHER] += 1
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def warn_if_wrong_script(lines: Sequence[str], tokenizer: str, language: str | None, name: str) -> None:
    expected = EXPECTED.get(tokenizer) or EXPECTED.get(base_language(language or ""))
    found = main_script(lines) if expected else None
    if found and found != expected:
        logger.warning(
            "warning: %s: most lines are %s, which does not suit %s; are source and target swapped?",
            name,
            found,
            tokenizer if tokenizer in EXPECTED else f"the language {language}",
        )


def scripts_differ(texts: Mapping[str, Sequence[str]]) -> str | None:
    """A warning, for named texts that should all be in one language, such as an output and its references."""
    scripts = {name: script for name, lines in texts.items() if (script := main_script(lines))}
    found = ", ".join(f"{name} is mostly {script}" for name, script in scripts.items())
    return f"{found}; is one of them the source text?" if len(set(scripts.values())) > 1 else None


def wrong_segmenter(lines: Sequence[str], segmenter: str, name: str) -> str | None:
    expected = EXPECTED.get(segmenter)
    found = main_script(lines) if expected else None
    # Korean has spaces, so the segmenters for Latin scripts give it a meaningful score.
    if found and found != expected and (found, expected) != (KOREAN, OTHER):
        return f"{name}: most lines are {found}, which does not suit the segmenter {segmenter}"
    return None
