"""The slides' two explanations of the disparity, as rules that tag a pair of outputs."""

import enum
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations, count

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from mtdisparity.analysis.carried import Expected, Items
from mtdisparity.analysis.settings import Settings
from mtdisparity.metrics.scores import Scores
from mtdisparity.study.model import Study

OMISSION_RATIO = 0.85
OMITTED_WORDS = 4
"""Of average length. A smaller gap is mostly a briefer wording, which raters do not mark."""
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
        self.words, self.settings = _spelled(tokens), settings
        self.lengths = {system: _lengths(lines) for system, lines in outputs.items()}
        self.reference_lengths = _shortest(references, len(source))
        token_count = sum(len(words) for lines in tokens.values() for words in lines)
        self.token_length = sum(map(np.sum, self.lengths.values())) / max(1, token_count)
        sources = list(map(Items, source))
        targets = [Items(" | ".join(lines[index] for lines in references)) for index in range(len(source))]
        source_words = {word for items in sources for word in items.words}
        target_words = {word.casefold() for items in targets for word in items.words}
        expected = [
            Expected(*sides, source_words, target_words) for sides in zip(sources, targets, strict=True)
        ]
        # Two outputs differ in a fault if what they lost differs, and numbers compare faster than sets.
        numbers: dict[Hashable, int] = defaultdict(count().__next__)
        self.faults = {
            system: np.array(
                [[numbers[lost] for lost in faults] for faults in map(Expected.faults, expected, lines)]
            )
            for system, lines in outputs.items()
        }

    def tag(self, system: str, baseline: str, large: np.ndarray) -> np.ndarray:
        """Each segment's tags, as the bits of `Tag`. `large` marks large differences in score."""
        differ = np.column_stack(
            [self.faults[system] != self.faults[baseline], self._omits(system, baseline)]
        )
        tags = np.where(large, 0, differ @ [tag.value for tag in HIDDEN_FAULT])
        limit, rows = self.settings.small_edit, np.flatnonzero(large)
        sides = (self.words[name][rows].tolist() for name in (system, baseline))
        edits = cpdist(*sides, scorer=Levenshtein.distance, score_cutoff=limit)
        tags[rows[edits.ravel() <= limit]] = Tag.SMALL_EDIT
        return tags

    def _omits(self, system: str, baseline: str) -> np.ndarray:
        short, long = np.sort([self.lengths[system], self.lengths[baseline]], axis=0)
        full = np.minimum(long, self.reference_lengths)
        enough = np.minimum(OMITTED_WORDS * self.token_length, full / 2)
        return (short < OMISSION_RATIO * full) & (full - short >= enough)


def _spelled(tokens: Mapping[str, Sequence[Sequence[str]]]) -> dict[str, np.ndarray]:
    """Each output with one character for each word, which is far quicker to compare than a list of words."""
    spelled: dict[str, list[str]] = {system: [] for system in tokens}
    for outputs in zip(*tokens.values(), strict=True):
        letters: dict[str, str] = defaultdict(map(chr, count()).__next__)
        for lines, words in zip(spelled.values(), outputs, strict=True):
            lines.append("".join(map(letters.__getitem__, words)))
    return {system: np.array(lines, object) for system, lines in spelled.items()}


def _lengths(lines: Sequence[str]) -> np.ndarray:
    return np.array([len(line) - line.count(" ") for line in lines])


def _shortest(references: Sequence[Sequence[str]], size: int) -> np.ndarray:
    """Infinite for a segment with no reference."""
    lengths = np.reshape(list(map(_lengths, references)), (-1, size))
    return np.where(lengths > 0, lengths, np.inf).min(axis=0, initial=np.inf)


def tag_names(tags: int) -> str:
    return " ".join(name for tag, name in TAG_NAMES.items() if tags & tag.value)


def spell_tags(tags: np.ndarray) -> str:
    return np.frombuffer(TAG_DIGITS.encode(), np.uint8)[tags].tobytes().decode()


def is_large(gain: np.ndarray, metric: Scores, settings: Settings) -> np.ndarray:
    return np.abs(gain) >= settings.large_difference * metric.point


def tag_pairs(study: Study, settings: Settings) -> dict[tuple[str, str], np.ndarray]:
    """The tags of every pair of systems, by the main metric's differences. With no metric, none is large."""
    tokens = {name: [line.split() for line in study.texts.output_tokens[name]] for name in study.systems}
    outputs = {name: study.outputs[name] for name in study.systems}
    tagger, tags = Tagger(study.source, study.references, outputs, tokens, settings), {}
    for baseline, system in combinations(study.order, 2):
        large = np.zeros(study.size, bool)
        if study.scores:
            large = is_large(study.main_metric.gain(system, baseline), study.main_metric, settings)
        tags[system, baseline] = tagger.tag(system, baseline, large).astype(np.uint8)
    return tags
