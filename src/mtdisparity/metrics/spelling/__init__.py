"""Scoring texts again without the differences that are only spelling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mtdisparity.metrics.base import Lines, Metric, Texts
from mtdisparity.metrics.bleu import Bleu
from mtdisparity.metrics.chrf import Chrf
from mtdisparity.metrics.ribes import Ribes
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.spelling.affixes import PREFIX, SUFFIX
from mtdisparity.metrics.spelling.base import Finding, Kind
from mtdisparity.metrics.spelling.characters import LETTERS, QUOTES, WIDTHS
from mtdisparity.metrics.spelling.marks import DECODING, ESCAPES, IDS, SPACES, SPECIAL_TOKENS, SUBWORDS
from mtdisparity.metrics.ter import Ter

KINDS: tuple[Kind, ...] = (
    *(SUBWORDS, ESCAPES, DECODING, SPECIAL_TOKENS, IDS),
    *(QUOTES, WIDTHS, LETTERS, PREFIX, SUFFIX, SPACES),
)
"""In the order in which they are removed, as one may hide the next."""


class Step(NamedTuple):
    """The texts without one more kind, and the faults of that kind which deserve a warning."""

    kind: Kind
    texts: Texts
    findings: Sequence[Finding]


def can_rescore(metric: Metric) -> bool:
    """Whether it only matches strings. Any other metric is costly, or comes with stored scores."""
    return isinstance(metric, Bleu | Chrf | Ribes | Ter)


@dataclass(frozen=True)
class Respelling:
    """Outputs and references, all spelt in one way."""

    original: Texts
    _rescored: dict[str, dict[str, Scores]] = field(default_factory=dict)
    """By metric and output."""

    @cached_property
    def steps(self) -> list[Step]:
        """One for each kind that changes a text. Without a reference, no score depends on spelling."""
        steps, texts = [], self.original
        for kind in KINDS if texts.references else ():
            outputs, references, findings = kind.remove(list(texts.outputs.values()), texts.references)
            if (outputs, references) != (list(texts.outputs.values()), list(texts.references)):
                named = dict(zip(texts.outputs, outputs, strict=True))
                texts = replace(texts, outputs=named, references=references)
                steps.append(Step(kind, texts, findings))
        return steps

    @property
    def texts(self) -> Texts:
        return self.steps[-1].texts if self.steps else self.original

    def rescored(self, scores: Scores, outputs: Sequence[str] = ()) -> Scores:
        """The original's scores of these outputs, or of all, as they are without any of the kinds."""
        known, wanted = self._rescored.setdefault(scores.name, {}), outputs or list(scores.counts)
        if missing := [name for name in wanted if name not in known]:
            new = _rescored(_of_outputs(scores, missing), self.original, self.texts)
            known.update(dict.fromkeys(missing, new))
        counts = {name: known[name].counts[name] for name in wanted}
        return replace(scores, counts=counts, segments={name: known[name].segments[name] for name in wanted})

    def stepwise(self, scores: Scores, outputs: Sequence[str]) -> Iterator[tuple[Kind, Scores]]:
        """The original's scores of these outputs after each step."""
        scores, before = _of_outputs(scores, outputs), self.original
        for step in self.steps:
            scores, before = _rescored(scores, before, step.texts), step.texts
            yield step.kind, scores


def _of_outputs(scores: Scores, outputs: Sequence[str]) -> Scores:
    return replace(scores, counts={name: scores.counts[name] for name in outputs})


def _rescored(scores: Scores, before: Texts, after: Texts) -> Scores:
    """Only the segments that changed are counted again, in the outputs that have counts."""
    pairs = zip(
        (*(before.outputs[name] for name in scores.counts), *before.references),
        (*(after.outputs[name] for name in scores.counts), *after.references),
        strict=True,
    )
    rows = np.flatnonzero(np.any([list(map(str.__ne__, old, new)) for old, new in pairs], axis=0)).tolist()
    if not rows:
        return scores

    def changed(lines: Lines) -> Lines:
        return [lines[row] for row in rows]

    outputs = {system: changed(after.outputs[system]) for system in scores.counts}
    part = Texts(outputs, list(map(changed, after.references)), segmenter_name=after.segmenter_name)
    counts = {system: old.copy() for system, old in scores.counts.items()}
    for system, new in scores.metric.count(part).items():
        counts[system][rows] = new
    segments = {system: scores.metric.segment_scores(of) for system, of in counts.items()}
    return replace(scores, counts=counts, segments=segments)
