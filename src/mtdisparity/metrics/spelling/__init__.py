"""Scoring texts again without the differences that are only spelling."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress, count
from operator import ne
from typing import Any, NamedTuple

import numpy as np

from mtdisparity.metrics.base import BySystem, Lines, Metric, Texts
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


class Edit(NamedTuple):
    """What one step changes, in a form that suits JSON."""

    kind: int
    """Its place in `KINDS`."""
    lines: Sequence[Sequence[tuple[int, str]]]
    """For each output and then each reference, its new lines with their rows."""
    findings: Sequence[Sequence[Any]]


class Recount(NamedTuple):
    """One output's counts in the segments that have changed."""

    rows: np.ndarray
    counts: np.ndarray


Recounted = dict[str, dict[str, Recount]]
"""By metric and output."""


def can_rescore(metric: Metric) -> bool:
    """Whether it only matches strings. Any other metric is costly, or comes with stored scores."""
    return isinstance(metric, Bleu | Chrf | Ribes | Ter)


class Respelling:
    """Outputs and references, all spelt in one way."""

    def __init__(self, original: Texts) -> None:
        self.original = original
        self.recounted: Recounted = {}

    def take_over(self, edits: list[Edit], recounted: Recounted) -> None:
        """Use what another process has found in the same texts."""
        self.edits, self.recounted = edits, recounted

    @cached_property
    def edits(self) -> list[Edit]:
        """One for each kind that changes a text. Without a reference, no score depends on spelling."""
        edits, outputs, references = [], list(self.original.outputs.values()), list(self.original.references)
        for place, kind in enumerate(KINDS if references else ()):
            before = (*outputs, *references)
            outputs, references, findings = kind.remove(outputs, references)
            pairs = zip(before, (*outputs, *references), strict=True)
            lines = [[(row, new[row]) for row in _changed_rows(old, new)] for old, new in pairs]
            if any(lines):
                edits.append(Edit(place, lines, findings))
        return edits

    @cached_property
    def steps(self) -> list[Step]:
        steps, texts = [], self.original
        for kind, changes, findings in self.edits:
            edited = list(map(_edited, (*texts.outputs.values(), *texts.references), changes))
            outputs = dict(zip(texts.outputs, edited, strict=False))
            texts = replace(texts, outputs=outputs, references=edited[len(outputs) :])
            steps.append(Step(KINDS[kind], texts, [Finding(*one) for one in findings]))
        return steps

    @property
    def texts(self) -> Texts:
        return self.steps[-1].texts if self.steps else self.original

    def recount(self, metric: Metric, outputs: Sequence[str]) -> dict[str, Recount]:
        """For at least these outputs, the counts that differ without any of the kinds."""
        known = self.recounted.setdefault(metric.name, {})
        if missing := [name for name in dict.fromkeys(outputs) if name not in known]:
            known |= _recount(metric, missing, self.original, self.texts)
        return known

    def rescored(self, scores: Scores, outputs: Sequence[str] = ()) -> Scores:
        """The original's scores of these outputs, or of all, as they are without any of the kinds."""
        wanted = outputs or list(scores.counts)
        return _with_counts(scores, wanted, self.recount(scores.metric, wanted))

    def stepwise(self, scores: Scores, outputs: Sequence[str]) -> Iterator[tuple[Kind, Scores]]:
        """The original's scores of these outputs after each step."""
        before = self.original
        for step in self.steps:
            scores = _with_counts(scores, outputs, _recount(scores.metric, outputs, before, step.texts))
            before = step.texts
            yield step.kind, scores


def _changed_rows(old: Lines, new: Lines) -> list[int]:
    return [] if old is new else list(compress(count(), map(ne, old, new)))


def _edited(lines: Lines, changes: Sequence[tuple[int, str]]) -> Lines:
    edited = list(lines)
    for row, line in changes:
        edited[row] = line
    return edited


def _recount(metric: Metric, outputs: Sequence[str], before: Texts, after: Texts) -> dict[str, Recount]:
    """Only what has changed is counted again. An output in which nothing has gets no rows."""
    is_changed = np.zeros((len(outputs), before.size), bool)
    for own, name in zip(is_changed, outputs, strict=True):
        own[_changed_rows(before.outputs[name], after.outputs[name])] = True
    for rows in map(_changed_rows, before.references, after.references):
        is_changed[:, rows] = True

    def counted(lines: Mapping[str, Lines], rows: list[int]) -> BySystem:
        references = [[reference[row] for row in rows] for reference in after.references]
        return metric.count(Texts(lines, references, segmenter_name=after.segmenter_name))

    parts: dict[str, list[Recount]] = {name: [] for name in outputs}
    # Where most outputs have changed, they share the work on the references. The other lines make one text.
    is_shared = 2 * is_changed.sum(axis=0) > len(outputs)
    if shared := np.flatnonzero(is_shared).tolist():
        lines = {name: [after.outputs[name][row] for row in shared] for name in outputs}
        for name, counts in counted(lines, shared).items():
            parts[name].append(Recount(np.array(shared), counts))
    owners, single = np.nonzero(is_changed & ~is_shared)
    if len(single):
        joined = [
            after.outputs[outputs[owner]][row]
            for owner, row in zip(owners.tolist(), single.tolist(), strict=True)
        ]
        counts = counted({"": joined}, single.tolist())[""]
        for owner, name in enumerate(outputs):
            parts[name].append(Recount(single[owners == owner], counts[owners == owner]))
    nothing = Recount(np.empty(0, int), np.empty(0))
    return {
        name: Recount(*map(np.concatenate, zip(*own, strict=True))) if own else nothing
        for name, own in parts.items()
    }


def _with_counts(scores: Scores, outputs: Sequence[str], recounts: Mapping[str, Recount]) -> Scores:
    counts, segments = {}, {}
    for name in outputs:
        counts[name], segments[name] = scores.counts[name].copy(), scores.segments[name].copy()
        if len(rows := recounts[name].rows):
            counts[name][rows] = recounts[name].counts
            segments[name][rows] = scores.metric.segment_scores(recounts[name].counts)
    return replace(scores, counts=counts, segments=segments)
