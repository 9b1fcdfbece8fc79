"""Everything that a run has found, as the tables, the figures and the page read it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from mtdisparity.human.judgments import read_judgments
from mtdisparity.human.votes import KIND_LABELS
from mtdisparity.io.tidy import read_tables, read_tsv
from mtdisparity.meta.analysis import Analysis
from mtdisparity.meta.paper.examples import Paper
from mtdisparity.study.model import Study
from mtdisparity.study.storage import read_study

_CORRECTIONS = {"holm": "Holm's correction", "benjamini-hochberg": "the Benjamini–Hochberg correction"}


def where(frame: pd.DataFrame, **values: object) -> pd.DataFrame:
    """The rows that have these values."""
    for column, value in values.items():
        frame = frame[frame[column] == value]
    return frame


@dataclass(frozen=True)
class Results:
    study: Study
    analysis: Analysis
    overlap: pd.DataFrame | None = None
    paper: Paper | None = None

    @cached_property
    def settings(self) -> Any:
        return next(self.analysis.settings.itertuples())

    @cached_property
    def metrics(self) -> dict[str, str]:
        """Each metric's label, by name."""
        return dict(zip(self.analysis.metrics["metric"], self.analysis.metrics["label"], strict=True))

    @cached_property
    def kinds(self) -> list[str]:
        """The kinds of judge that have voted."""
        return [kind for kind in KIND_LABELS if len(where(self.analysis.comparisons, judge_kind=kind))]

    @property
    def interval(self) -> str:
        return f"{100 * self.settings.confidence:g}% interval"

    @property
    def correction(self) -> str:
        return _CORRECTIONS[self.settings.correction]

    @property
    def smoothing(self) -> str:
        """A sentence on how segment BLEU was computed."""
        signature = self.study.scores["bleu"].summary(self.study.baseline)["signatures"]["segment_bleu"]
        method = signature.rpartition("smooth:")[2].partition("|")[0]
        if method == "none":
            return "Segment BLEU is unsmoothed, so it is 0 without a matching 4-gram."
        return f"Segment BLEU has {method} smoothing."

    def label(self, system: str) -> str:
        return self.study.label(system)

    def against_baseline(self, frame: pd.DataFrame, **values: object) -> pd.DataFrame:
        """The rows that compare a system with the baseline, by system."""
        return where(frame, baseline=self.study.baseline, **values).set_index("system")

    def measures(self, kind: str) -> pd.DataFrame:
        """Whole systems as one kind of judge scored them: a column a measure, the fullest first."""
        rows = where(self.analysis.judged_systems, judge_kind=kind)
        return rows.pivot(index="system", columns="measure", values="score")[list(rows["measure"].unique())]

    def scores(self, scope: str) -> pd.DataFrame:
        """A row a system and a column a metric."""
        rows = where(self.analysis.systems, scope=scope)
        table = rows.pivot(index="system", columns="metric", values="score")
        return table.reindex(index=list(self.study.systems), columns=list(self.metrics))


def load_results(
    study: Path, analysis: Path, counts: Path, overlap: Path | None = None, paper: Path | None = None
) -> Results:
    loaded = read_study(study, read_judgments(counts=counts))
    return Results(
        loaded,
        Analysis(loaded, folder=analysis),
        read_tsv(overlap) if overlap else None,
        read_tables(Paper, paper) if paper else None,
    )
