"""The study that the workflow, `compare` and notebooks all hand to the same analysis."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from mtdisparity.checks.base import Given
from mtdisparity.checks.registry import Findings, run_checks
from mtdisparity.errors import Distrust
from mtdisparity.io.documents import Documents
from mtdisparity.io.secrets import concealed
from mtdisparity.judgments.model import Judgments
from mtdisparity.metrics import in_paper_order
from mtdisparity.metrics.base import Metric, Texts
from mtdisparity.metrics.checks import metric_warnings, text_warnings
from mtdisparity.metrics.registry import METRICS
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.scoring import score
from mtdisparity.metrics.spelling import Respelling
from mtdisparity.stats.jackknife import blocks
from mtdisparity.study.declared import is_meant, unmatched_warnings
from mtdisparity.study.failures import decisive_failures
from mtdisparity.study.specification import UNTITLED, Change, Specification

SEGMENT, BLOCK, DOCUMENT = "segment", "block", "document"


@dataclass(frozen=True)
class System:
    """One of a study's rivals: what is known of it beside its output."""

    label: str
    published: str | None = None
    """Its row in the slides' table."""
    settings: dict[str, Any] | None = None
    tuning_log: Path | None = None
    trace: Path | None = None
    tuned_on: Sequence[str] = ()
    """The metrics that it was tuned, reranked or MBR-decoded for."""
    other_runs: Sequence[str] = ()
    """The names of its further runs among the study's outputs and scores. Its own name is its first run's."""
    seeds: Sequence[int] = ()
    """One for each run, if its runs are paired with those of other systems by seed."""
    change: Change | None = None
    """Set for a sweep's variant."""

    def is_paired_with(self, other: "System") -> bool:
        """Whether both are variants whose runs share seeds. One with given weights meets every seed."""
        are_variants = self.change is not None and other.change is not None
        return are_variants and (self.seeds == other.seeds or not (self.seeds and other.seeds))


@dataclass(frozen=True)
class Study:
    """One test set with its systems' outputs, their scores, and people's judgments of them."""

    texts: Texts
    systems: Mapping[str, System]
    baseline: str
    name: str = "study"
    title: str = UNTITLED
    source_language: str = ""
    target_language: str = ""
    other_segmenters: Sequence[str] = ()
    documents: Documents | None = None
    scores: Mapping[str, Scores] = field(default_factory=dict)
    """By the metric's name, in the order chosen."""
    judgments: Judgments = field(default_factory=Judgments)
    other_references: Sequence[Sequence[str]] = ()
    """No score uses them. They show whether a gain would hold under another reference."""
    reference_names: Sequence[str] = ()
    """Of the references and then the others, if they have names."""
    independent: bool = False
    """Whether the segments were drawn one by one at random, and so are not running text."""
    overlap: Path | None = None
    """The table that `mtdisparity overlap` wrote, if the systems were trained here."""
    specification: Specification = field(default_factory=Specification)
    index: Any = None
    """The caller's own labels of the segments, if the texts came as pandas series."""

    @classmethod
    def specified(
        cls, given: Specification, texts: Texts, systems: Mapping[str, System], baseline: str, **read: Any
    ) -> "Study":
        """A study of these texts that takes everything else from its specification."""
        about = (
            given.name,
            str(given.title),
            given.source_language,
            given.target_language,
            given.segmenters[1:],
        )
        return cls(
            texts,
            systems,
            baseline,
            *about,
            independent=given.test.independent,
            overlap=Path(given.context.overlap) if given.context.overlap else None,
            specification=given,
            **read,
        )

    @property
    def results(self) -> str | None:
        """The folder of its results, as a command would name it."""
        return self.specification.context.results

    @property
    def size(self) -> int:
        return self.texts.size

    @cached_property
    def unit(self) -> str:
        """What the tests take to be independent. The segments of one document rise and fall together."""
        if self.independent:
            return SEGMENT
        return DOCUMENT if self.documents and any(self.documents.names) else BLOCK

    @cached_property
    def units(self) -> np.ndarray:
        """The unit of each segment, numbered from 0."""
        if not self.documents or self.unit != DOCUMENT:
            return np.arange(self.size) if self.independent else blocks(self.size)
        numbers: dict[str, int] = {}
        return np.array([numbers.setdefault(name, len(numbers)) for name in self.documents.names])

    def units_of(self, rows: np.ndarray) -> np.ndarray:
        """The units of the segments under test, given in file order. Blocks are cut among just these."""
        return blocks(len(rows)) if self.unit == BLOCK else self.units[rows]

    @cached_property
    def source(self) -> Sequence[str]:
        """Empty lines if the study has no source text."""
        return self.texts.source or [""] * self.size

    @property
    def references(self) -> Sequence[Sequence[str]]:
        return self.texts.references

    @property
    def outputs(self) -> Mapping[str, Sequence[str]]:
        return self.texts.outputs

    @property
    def segmenters(self) -> list[str]:
        return [self.texts.segmenter_name, *concealed(self.other_segmenters)]

    @property
    def order(self) -> list[str]:
        """The baseline, then the rest. Of any two systems, the earlier is the pair's baseline."""
        return [self.baseline, *(name for name in self.systems if name != self.baseline)]

    @property
    def paper_metrics(self) -> list[Scores]:
        """The scores in the order of the paper's analyses. The bubble plots show the first two."""
        return [self.scores[name] for name in in_paper_order(self.scores)]

    @property
    def main_metric(self) -> Scores:
        """The one that the tags follow: BLEU by default, and otherwise the first one chosen."""
        return self.paper_metrics[0]

    @cached_property
    def respelling(self) -> Respelling:
        return Respelling(self.texts)

    @cached_property
    def text_warnings(self) -> list[str]:
        metrics = [scores.metric for scores in self.scores.values()]
        return text_warnings(self.texts, metrics, self.other_segmenters, self.respelling)

    @cached_property
    def warnings(self) -> list[str]:
        """What is amiss in the texts or the judgments, to be shown wherever a score is."""
        found = [*self.text_warnings, *metric_warnings(self.texts, self.scores), *self.judgments.warnings]
        if self.documents and len(set(self.documents.domains)) > len(set(self.documents.names)) > 1:
            found.append("there are more domains than documents; each line must be domain<TAB>document")
        found += decisive_failures(self)
        metrics = [scores.metric for scores in self.scores.values()]
        for name, system in self.systems.items():
            found += unmatched_warnings(system.label, system.tuned_on, metrics)
            repeats = len(self.runs(name)) - len({tuple(self.outputs[run]) for run in self.runs(name)})
            if repeats and not system.seeds:
                found.append(f"{repeats + 1} runs of {system.label} are identical; check that none is a copy")
        return found

    @cached_property
    def findings(self) -> dict[str, Findings]:
        """The serious errors that the checks find, by run."""
        return run_checks(Given(self.texts, self.baseline, self.target_language))

    @property
    def lines(self) -> int:
        """Of all outputs together."""
        return self.size * len(self.outputs)

    def runs(self, system: str) -> list[str]:
        """The names of its outputs, among the texts and the scores."""
        return [system, *self.systems[system].other_runs]

    @cached_property
    def first_alike(self) -> dict[str, str]:
        """For each system, the first whose outputs are the same as its own, which may be itself."""
        first: dict[tuple, str] = {}
        texts = {
            name: tuple(sorted(tuple(self.outputs[run]) for run in self.runs(name))) for name in self.order
        }
        return {name: first.setdefault(runs, name) for name, runs in texts.items()}

    def differing(self, system: str, baseline: str, rows: Any = slice(None)) -> int:
        """How many of these segments the two systems' first runs translate differently."""
        return int(np.count_nonzero(self._line_hashes[system][rows] != self._line_hashes[baseline][rows]))

    @cached_property
    def _line_hashes(self) -> dict[str, np.ndarray]:
        return {name: np.fromiter(map(hash, self.outputs[name]), np.int64) for name in self.systems}

    def mean_score(self, metric: str, system: str) -> float:
        """Over the system's runs."""
        return float(np.mean([self.scores[metric].corpus(run) for run in self.runs(system)]))

    def distrust(self, metric: str, system: str) -> str:
        """Why this score can't be trusted, in a few words; empty if it can."""
        voiding = (warning for warning in self.warnings if isinstance(warning, Distrust))
        return next(
            (one.reason for one in voiding for run in self.runs(system) if one.covers(metric, run)), ""
        )

    def knows_direction(self, metric: str) -> bool:
        """Stored scores and users' own programs have no known scale, and rest on their `lower_is_better`."""
        return bool(self.scores[metric].metric.scale)

    def flattered(self, metric: str, system: str, baseline: str) -> str | None:
        """The one of the two that was tuned for this metric, if its rival was not."""
        chosen = self.scores[metric].metric if metric in self.scores else METRICS[metric](metric)
        tuned = [
            s for s in (system, baseline) if any(is_meant(name, chosen) for name in self.systems[s].tuned_on)
        ]
        return tuned[0] if len(tuned) == 1 else None

    def label(self, name: str) -> str:
        return self.systems[name].label if name in self.systems else name

    def reference_label(self, number: int) -> str:
        return self.reference_names[number - 1] if self.reference_names else f"reference {number}"

    def with_scores(self, scores: Mapping[str, Scores]) -> "Study":
        """The same study with other scores of the same metrics. Its texts need not be checked again."""
        known = {name: getattr(self, name) for name in ("findings", "respelling", "text_warnings")}
        return replace(self, scores={**self.scores, **scores}).knowing(known)

    def knowing(self, known: Mapping[str, Any]) -> "Study":
        """The same study, with values that were found elsewhere for some of its cached properties."""
        study = replace(self)
        vars(study).update(known)
        return study

    def scored(self, metrics: Sequence[Metric]) -> "Study":
        """The same study, with these metrics' scores too."""
        return replace(self, scores={**self.scores, **score(self.texts, metrics, self.other_segmenters)})
