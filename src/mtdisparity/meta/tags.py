"""The slides' two explanations of the disparity, as rules that tag a pair of outputs."""

import enum
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from mtdisparity.meta.carried import Items, extract
from mtdisparity.meta.settings import Settings
from mtdisparity.metrics.scores import Scores
from mtdisparity.study.model import Study

OMISSION_RATIO = 0.75
TAG_DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
"""Each spells the six bits of one segment's tags."""


class Tag(enum.IntFlag):
    # A large difference in score from a small edit.
    SMALL_EDIT = 1
    # A small difference in score that hides a fault in one output.
    NUMBER = 2
    NAME = 4
    PLACEHOLDER = 8
    UNTRANSLATED = 16
    OMISSION = 32


HIDDEN_FAULT = Tag.NUMBER | Tag.NAME | Tag.PLACEHOLDER | Tag.UNTRANSLATED | Tag.OMISSION
TAG_NAMES = {tag: str(tag.name).lower().replace("_", "-") for tag in Tag}
TAG_MEANINGS = {
    Tag.SMALL_EDIT: "the score differs a lot, though the outputs differ in only a few words",
    Tag.NUMBER: "the score differs little, though one output loses a number that the other keeps",
    Tag.NAME: "the score differs little, though one output loses a name that the other keeps",
    Tag.PLACEHOLDER: "the score differs little, though one output loses a placeholder that the other keeps",
    Tag.UNTRANSLATED: "the score differs little, though one output leaves a word untranslated",
    Tag.OMISSION: "the score differs little, though one output is much shorter",
}

_UNSPACED = re.compile("[가-힣ぁ-ヿ]")


class Faults(NamedTuple):
    """What an output lost or failed to translate; two outputs differ in a fault if these do."""

    number: Counter[str]
    name: frozenset[str]
    placeholder: Counter[str]
    untranslated: frozenset[str]
    length: int


def within_edits(first: Sequence[str], second: Sequence[str], limit: int) -> bool:
    """Whether at most `limit` insertions, deletions and substitutions turn one list into the other."""
    # An edit brings in at most one new word, which rules out most pairs at once.
    if abs(len(first) - len(second)) > limit or len(set(first).difference(second)) > limit:
        return False
    pairs = enumerate(zip(first, second, strict=False))
    start = next((index for index, (a, b) in pairs if a != b), None)
    if start is None:
        return True
    steps = ((1, 1), (1, 0), (0, 1)) if limit else ()
    return any(within_edits(first[start + i :], second[start + j :], limit - 1) for i, j in steps)


class Tagger:
    """Finds each output's faults once, and then tags any pair of systems."""

    def __init__(
        self,
        source: Sequence[str],
        references: Sequence[Sequence[str]],
        outputs: Mapping[str, Sequence[str]],
        tokens: Mapping[str, Sequence[Sequence[str]]],
        settings: Settings,
    ) -> None:
        self.tokens, self.settings = tokens, settings
        references = references or [[""] * len(source)]
        sources = [extract(line) for line in source]
        targets = [extract(" | ".join(lines)) for lines in zip(*references, strict=True)]
        self.reference_lengths = [min(map(_length, lines)) for lines in zip(*references, strict=True)]
        source_words = {word for items in sources for word in items.words}
        target_words = {word.casefold() for items in targets for word in items.words}
        self.faults: dict[str, list[Faults]] = {system: [] for system in outputs}
        for index, (given, target) in enumerate(zip(sources, targets, strict=True)):
            # Only what the reference carries over as it stands must be carried over.
            numbers = given.numbers & target.numbers
            names = {word for word in set(given.words) & set(target.words) if word != word.lower()}
            names -= {word for word in given.words[:1] if word.istitle() and word.lower() in source_words}
            for system, lines in outputs.items():
                output = extract(lines[index])
                copied = (
                    w for w in output.words if w.casefold() not in target_words and _is_copy(w, given, target)
                )
                faults = Faults(
                    numbers - output.numbers,
                    frozenset(name for name in names if name not in output.text),
                    given.placeholders - output.placeholders,
                    frozenset(copied),
                    _length(lines[index]),
                )
                self.faults[system].append(faults)

    def tag(self, system: str, baseline: str, large: np.ndarray) -> np.ndarray:
        """Each segment's tags, as the bits of `Tag`. `large` marks large differences in score."""
        tags = np.zeros(len(large), dtype=int)
        for index in np.flatnonzero(large).tolist():
            if within_edits(
                self.tokens[system][index], self.tokens[baseline][index], self.settings.small_edit
            ):
                tags[index] = Tag.SMALL_EDIT
        number, name, placeholder, untranslated, omission = map(int, HIDDEN_FAULT)
        for index in np.flatnonzero(~large).tolist():
            first, second = self.faults[system][index], self.faults[baseline][index]
            short, long = sorted((first.length, second.length))
            tags[index] = (
                number * (first.number.items() != second.number.items())
                + name * (first.name != second.name)
                + placeholder * (first.placeholder.items() != second.placeholder.items())
                + untranslated * (first.untranslated != second.untranslated)
                + omission * (short < OMISSION_RATIO * min(long, self.reference_lengths[index]))
            )
        return tags


def _is_copy(word: str, source: Items, reference: Items) -> bool:
    if _UNSPACED.match(word):  # A decoder copies morphemes, which are parts of the source's runs.
        return word in source.text and word not in reference.text
    return len(word) > 1 and word in source.words


def _length(text: str) -> int:
    return len(text) - text.count(" ")


def tag_names(tags: int) -> str:
    return " ".join(name for tag, name in TAG_NAMES.items() if tags & tag.value)


def spell_tags(tags: np.ndarray) -> str:
    return "".join(TAG_DIGITS[bits] for bits in tags.tolist())


def is_large(gain: np.ndarray, metric: Scores, settings: Settings) -> np.ndarray:
    return np.abs(gain) >= settings.large_difference * metric.point


def tag_pairs(study: Study, settings: Settings) -> dict[tuple[str, str], np.ndarray]:
    """The tags of every pair of systems, by the main metric's differences."""
    tokens = {name: [line.split() for line in lines] for name, lines in study.texts.output_tokens.items()}
    tagger, metric = (
        Tagger(study.source, study.references, study.outputs, tokens, settings),
        study.main_metric,
    )
    return {
        (system, baseline): tagger.tag(
            system, baseline, is_large(metric.gain(system, baseline), metric, settings)
        )
        for baseline, system in combinations(study.order, 2)
    }
