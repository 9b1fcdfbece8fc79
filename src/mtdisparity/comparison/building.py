"""From what a caller gives for one test set to a study."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from mtdisparity.comparison.frames import in_order_of, index_of
from mtdisparity.comparison.inputs import STUDY_NAME, Inputs, files_among
from mtdisparity.errors import InputError
from mtdisparity.io.documents import read_documents
from mtdisparity.judging.counting import judgments_with_votes
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.reading import Text, read_texts
from mtdisparity.study.model import Study, System
from mtdisparity.study.patterns import REFERENCE, SET, name_runs, require_own_runs, runs_of


@dataclass(frozen=True)
class Materials:
    """What one study is made from, as the caller gave it."""

    outputs: Mapping[str, Any]
    references: Sequence[Text]
    baseline: str
    source: Text | None = None
    documents: Any = None
    domains: Any = None
    judgments: Sequence[Any] = ()
    metrics: Sequence[Metric] = ()
    tuned_on: Mapping[str, Sequence[str]] = field(default_factory=dict)
    source_language: str = ""
    language: str | None = None
    segmenters: Sequence[str] = ()
    field_name: str | None = None
    encoding: str = "utf-8"
    title: str = Study.title
    results: str | None = None
    """The folder whose judges' votes count too."""
    warnings: Sequence[str] = ()
    independent: bool = False

    @property
    def runs(self) -> dict[str, dict[str, Text]]:
        """By system, each run's text under its name."""
        return name_runs({system: _runs_in(given) for system, given in self.outputs.items()})

    @property
    def index(self) -> pd.Index | None:
        return index_of([*self._texts, self.documents, self.domains])

    @property
    def inputs(self) -> Inputs:
        stored = [file for metric in self._located for file in metric.files().values()]
        judged = (one.get("path") if isinstance(one, Mapping) else one for one in self.judgments)
        return Inputs(files_among([*self._texts, self.documents, self.domains, *stored]), files_among(judged))

    def unscored_study(self) -> Study:
        """Everything is read and checked here, so that a mistake is reported before any scoring."""
        runs, index = self.runs, self.index
        others = {REFERENCE: self.references, "the source": [self.source]}
        others["a list of documents or domains"] = [self.documents, self.domains]
        others["a file of scores"] = [file for metric in self._located for file in metric.files().values()]
        require_own_runs({system: list(named.values()) for system, named in runs.items()}, others)
        texts = read_texts(
            {run: in_order_of(index, text) for named in runs.values() for run, text in named.items()},
            [in_order_of(index, reference) for reference in self.references],
            in_order_of(index, self.source),
            segmenter=next(iter(self.segmenters), None),
            language=self.language,
            field=self.field_name,
            encoding=self.encoding,
        )
        for metric in self._located:
            if missing := [file for file in metric.files().values() if not Path(file).exists()]:
                raise InputError(
                    f"there is no such file; it should hold the scores of {metric.label}", missing[0]
                )
        documents, domains = (in_order_of(index, labels) for labels in (self.documents, self.domains))
        study = Study(
            texts,
            {
                s: System(s, tuned_on=self.tuned_on.get(s, ()), other_runs=list(named)[1:])
                for s, named in runs.items()
            },
            self.baseline,
            STUDY_NAME,
            self.title,
            self.source_language,
            self.language or "",
            self.segmenters[1:],
            read_documents(documents, texts.size, encoding=self.encoding, domains=domains),
            independent=self.independent,
        )
        judgments = judgments_with_votes(study, self.judgments, Path(self.results) if self.results else None)
        judgments.warnings += self.warnings
        return replace(study, judgments=judgments)

    @property
    def _texts(self) -> list[Any]:
        return [
            *(text for named in self.runs.values() for text in named.values()),
            *self.references,
            self.source,
        ]

    @property
    def _located(self) -> list[Metric]:
        return [
            metric.located(str, [run for named in self.runs.values() for run in named])
            for metric in self.metrics
        ]


def _runs_in(given: Any) -> list[Any]:
    """A pattern of files, a frame with a column a run, or a list of whole texts. Anything else is one run."""
    if isinstance(given, str | PathLike):
        if SET in str(given) and not Path(given).exists():
            raise InputError(f"{SET} stands for each test set; name them with --sets", given)
        return list(runs_of(str(given)))
    if isinstance(given, pd.DataFrame):
        return [column for _, column in given.items()]
    is_nested = (
        isinstance(given, list | tuple)
        and given
        and all(isinstance(run, list | tuple | pd.Series | PathLike) for run in given)
    )
    return list(given) if is_nested else [given]
