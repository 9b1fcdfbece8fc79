"""Scoring segmenters: outputs and references go through the same one, whatever tokenizer trained a system."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.secrets import concealed
from mtdisparity.text import registry
from mtdisparity.text.external import changed_characters, run_tokenizer
from mtdisparity.text.languages import usual_script, written_like
from mtdisparity.text.mecab import load_mecab
from mtdisparity.text.mteval import segment_13a, segment_chinese
from mtdisparity.text.scripts import LANGUAGES, main_script
from mtdisparity.text.spacing import close_up, rejoin

FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)} | str.maketrans("\"'-~", "”’−〜")
LATIN_WORD_OR_NUMBER = re.compile("[Ａ-Ｚａ-ｚ]{2,}|[０-９]+(?:．[０-９]+)*")
DEFAULTS = {"ja": "jumandic", "ko": "ko-mecab", "zh": "zh"} | dict.fromkeys(
    ("th", "km", "lo", "my", "bo"), "char"
)
OUR_OWN: dict[str, Callable[[Sequence[str]], list[str]]] = {
    "none": list,
    "13a": segment_13a,
    "zh": segment_chinese,
}


class Segmenter(NamedTuple):
    """`segment` maps normalized lines to their tokens, separated by single spaces."""

    segment: Callable[[Sequence[str]], list[str]]
    signature: str


def default_segmenter(language: str | None, lines: Sequence[str] = ()) -> str:
    """That of the language. Where none is given, or an unknown one, the script of `lines` decides."""
    known = language and usual_script(language)
    code = written_like(language) if language and known else LANGUAGES.get(main_script(lines) or "", "")
    return DEFAULTS.get(code, "13a")


def load_segmenter(name: str) -> Segmenter:
    registry.require_segmenter(name)
    if name in OUR_OWN:
        return Segmenter(OUR_OWN[name], name)
    if name.startswith(registry.COMMAND_PREFIX):
        command = name.removeprefix(registry.COMMAND_PREFIX)
        return Segmenter(partial(_segment_as_wat, partial(run_tokenizer, command)), f"wat-{concealed(name)}")
    if name in ("jumandic", "ipadic"):
        mecab = load_mecab(name)
        segment = partial(_segment_as_wat, lambda lines: [mecab(line) for line in lines])
        return Segmenter(segment, f"wat-{name}-{registry.versions(name)[name]}")

    from sacrebleu.metrics import BLEU
    from sacrebleu.utils import SACREBLEU_DIR

    try:
        tokenizer = BLEU(tokenize=name).tokenizer
    except (OSError, RuntimeError, SystemExit) as error:
        if name not in registry.SPBLEU:
            raise
        fix = (
            f"try again with an empty {SACREBLEU_DIR}/models, or copy that folder from a machine that has it"
        )
        raise InputError(f"sacreBLEU could not fetch or load the model of {name} ({error}); {fix}") from None
    return Segmenter(
        lambda lines: [" ".join(tokenizer(line).split()) for line in lines], tokenizer.signature()
    )


def changed_by_segmenter(lines: Sequence[str], segmented: Sequence[str]) -> str | None:
    """What an external segmenter did to the characters, beyond the widening that it was given."""
    return changed_characters([line.translate(FULL_WIDTH) for line in lines], segmented)


def _segment_as_wat(analyze: Callable[[Sequence[str]], list[str]], lines: Sequence[str]) -> list[str]:
    """Drop needless spaces, widen ASCII, segment, and keep Latin words and numbers whole."""
    widened = [close_up(line).translate(FULL_WIDTH) for line in lines]
    return [
        rejoin(tokenized, line, LATIN_WORD_OR_NUMBER)
        for tokenized, line in zip(analyze(widened), widened, strict=True)
    ]
