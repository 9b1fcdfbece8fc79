"""The slides' two explanations of the disparity, as rules that tag a pair of outputs."""

import enum
import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations, count, pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from mtdisparity.analysis.settings import Settings
from mtdisparity.checks.placeholder import without_placeholders
from mtdisparity.checks.registry import Findings
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.scores import Scores
from mtdisparity.study.model import Study

OMISSION_RATIO = 0.85
OMITTED_WORDS = 4
"""Of average length. A smaller gap is mostly a briefer wording, which raters do not mark."""
TAG_DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
"""Each spells the six bits of one segment's tags."""
_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ɏͰ-ϿЀ-ԯḀ-ỿ]+")
"""In the alphabets that have capitals."""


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
_CHECKS = {
    Tag.NUMBER: ("number",),
    Tag.PLACEHOLDER: ("placeholder",),
    Tag.UNTRANSLATED: ("untranslated", "copied"),
}
"""The tags that only say where these checks find different errors in the two outputs."""
TAG_NAMES = {tag: str(tag.name).lower().replace("_", "-") for tag in Tag}
TAG_MEANINGS = {
    Tag.SMALL_EDIT: "the score differs a lot, though the outputs differ in only a few words",
    Tag.NUMBER: "the score differs little, though one output has a wrong number",
    Tag.NAME: "the score differs little, though one output loses a name that the other keeps",
    Tag.PLACEHOLDER: "the score differs little, though one output has a broken placeholder",
    Tag.UNTRANSLATED: "the score differs little, though one output leaves source text in",
    Tag.OMISSION: "the score differs little, though one output is much shorter",
}


class Tagger:
    """Finds each output's faults once, and then tags any pair of systems."""

    def __init__(self, texts: Texts, findings: Mapping[str, Findings], settings: Settings) -> None:
        """For the outputs that `findings` has."""
        source, references = texts.source or [""] * texts.size, texts.references
        outputs = {system: texts.outputs[system] for system in findings}
        self.words, self.settings = _spelled(texts), settings
        self.lengths = {system: _lengths(lines) for system, lines in outputs.items()}
        self.reference_lengths = _shortest(references, len(source))
        token_count = sum(sum(map(len, self.words[system])) for system in outputs)
        self.token_length = sum(map(np.sum, self.lengths.values())) / max(1, token_count)
        names = _shared_names(source, references)
        # Two outputs differ in a fault if what they lost differs, and numbers compare faster than sets.
        numbers: dict[Hashable, int] = defaultdict(count(1).__next__, {(): 0})
        self.faults = {}
        for system, lines in outputs.items():
            lost = {
                Tag.NAME: {
                    row: [name for name in own if name not in lines[row]] for row, own in names.items()
                },
                **{tag: _reasons(findings[system], checks) for tag, checks in _CHECKS.items()},
            }
            faults = self.faults[system] = np.zeros((len(source), len(lost)), int)
            for column, tag in enumerate(sorted(lost)):
                faults[list(lost[tag]), column] = [numbers[tuple(items)] for items in lost[tag].values()]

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


def _reasons(findings: Findings, checks: Sequence[str]) -> dict[int, list[str]]:
    reasons = defaultdict(list)
    for one in (one for check in checks for one in findings.get(check, ())):
        reasons[one.row].append(one.reason)
    return reasons


def _shared_names(source: Sequence[str], references: Sequence[Sequence[str]]) -> dict[int, list[str]]:
    """By row, the capitalized words that the source and a reference share."""
    sources = [_WORD.findall(without_placeholders(line)) for line in source]
    common, names = {word for words in sources for word in words}, {}
    for row, words in enumerate(sources):
        kept = {word for lines in references for word in _WORD.findall(lines[row])}
        # A first word has its capital in any case.
        own = words[1:] if words and words[0].istitle() and words[0].lower() in common else words
        if shared := sorted({word for word in own if word in kept and word != word.lower()}):
            names[row] = shared
    return names


def _spelled(texts: Texts) -> dict[str, np.ndarray]:
    """Each output with one character for each word, which is far quicker to compare than a list of words."""
    lines: list[str] = []
    for block in texts.words:
        codes = np.unique(block.symbols, return_inverse=True)[1].astype("<u4")
        text = codes.tobytes().decode("utf-32-le", "surrogatepass")
        lines += (text[start:end] for start, end in pairwise(block.starts.tolist()))
    return dict(zip(texts.outputs, np.array(lines, object).reshape(texts.size, -1).T, strict=False))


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
    tagger, tags = Tagger(study.texts, {name: study.findings[name] for name in study.systems}, settings), {}
    for baseline, system in combinations(study.order, 2):
        large = np.zeros(study.size, bool)
        if study.scores:
            large = is_large(study.main_metric.gain(system, baseline), study.main_metric, settings)
        tags[system, baseline] = tagger.tag(system, baseline, large).astype(np.uint8)
    return tags
