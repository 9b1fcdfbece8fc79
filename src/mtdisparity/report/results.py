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
from mtdisparity.meta.systems import ALL
from mtdisparity.metrics.scores import STEPS_A_SCALE
from mtdisparity.report.tables import MARKS, standing
from mtdisparity.study.model import Study
from mtdisparity.study.storage import read_study

FIRST_METRICS = 3
"""With more metrics than these, the votes follow them, so as to stay in sight."""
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
        """Each metric's label, by name, in the order chosen."""
        return self._of_metrics("label")

    @cached_property
    def decimals(self) -> dict[str, int]:
        return self._of_metrics("decimals")

    @cached_property
    def directions(self) -> dict[str, int]:
        return self._of_metrics("direction")

    @cached_property
    def steps(self) -> dict[str, float]:
        return self._of_metrics("step")

    @property
    def points(self) -> dict[str, float]:
        """What one point of a percentage is on each metric's scale."""
        return {metric: step * STEPS_A_SCALE / 100 for metric, step in self.steps.items()}

    @property
    def main(self) -> str:
        return next(iter(self.metrics))

    @cached_property
    def kinds(self) -> list[str]:
        """The kinds of judge that have voted."""
        return [kind for kind in KIND_LABELS if len(where(self.analysis.comparisons, judge_kind=kind))]

    @cached_property
    def judging_kinds(self) -> list[str]:
        """Also those whose ratings make no vote, as no two systems were rated on one segment."""
        judged = self.analysis.judged_systems
        rating = set(judged["judge_kind"][judged["system"].isin(self.study.order)])
        return [kind for kind in KIND_LABELS if kind in rating or kind in self.kinds]

    @property
    def warnings(self) -> list[str]:
        return [f"Warning: {warning}" for warning in self.study.warnings]

    @property
    def interval(self) -> str:
        return f"{100 * self.settings.confidence:g}% interval"

    @property
    def correction(self) -> str:
        return _CORRECTIONS[self.settings.correction]

    @cached_property
    def smoothing(self) -> str:
        """A sentence for each metric whose signature says how its segments' scores are smoothed."""
        sentences = []
        for name, scores in self.study.scores.items():
            signature = scores.summary(self.study.baseline)["signatures"].get(f"segment_{name}", "")
            if method := signature.partition("smooth:")[2].partition("|")[0]:
                unsmoothed = "is unsmoothed, so it is 0 without a matching 4-gram"
                how = unsmoothed if method == "none" else f"has {method} smoothing"
                sentences.append(f"Segment {scores.label} {how}.")
        return " ".join(sentences)

    @property
    def marks_note(self) -> str:
        return (
            f"{MARKS[2]} is significantly better and {MARKS[-2]} significantly worse: "
            f"p < {self.settings.alpha:g} after {self.correction} over all pairs of systems. "
            f"{MARKS[1]} and {MARKS[-1]} are so only before it."
        )

    def standing(self, gain: float, p: float, p_adjusted: float) -> int:
        return standing(gain, p, p_adjusted, self.settings.alpha)

    def gains(self, metric: str) -> pd.DataFrame:
        """Each system's `gain` over the baseline, with its interval and its `standing`."""
        rows = self.against_baseline(self.analysis.differences, metric=metric, scope=ALL)
        return rows.assign(standing=list(map(self.standing, rows["gain"], rows["p"], rows["p_adjusted"])))

    def judged_gains(self, kind: str) -> pd.DataFrame:
        """The same, by one kind of judge's votes."""
        rows = self.against_baseline(self.analysis.comparisons, judge_kind=kind)
        standings = list(map(self.standing, rows["preference"], rows["p_sign"], rows["p_adjusted"]))
        return rows.assign(gain=rows["preference"], standing=standings)

    def decided(self, disparities: pd.DataFrame) -> pd.Series:
        """Whether the votes decide each pair. In the others, nobody can be said to be judged worse."""
        return disparities["p_judges"] < self.settings.alpha

    def label(self, system: str) -> str:
        return self.study.label(system)

    def against_baseline(self, frame: pd.DataFrame, **values: object) -> pd.DataFrame:
        """The rows that compare a system with the baseline, by system."""
        return where(frame, baseline=self.study.baseline, **values).set_index("system")

    def measures(self, kind: str) -> pd.DataFrame:
        """Whole systems as one kind of judge scored them: a column a measure, the fullest first."""
        rows = where(self.analysis.judged_systems, judge_kind=kind)
        return rows.pivot(index="system", columns="measure", values="score")[list(rows["measure"].unique())]

    def direction_of(self, measure: str, kind: str) -> int:
        """-1 for a mean of penalties."""
        return int(where(self.analysis.judged_systems, judge_kind=kind, measure=measure)["direction"].iloc[0])

    def scores(self, scope: str) -> pd.DataFrame:
        """A row a system and a column a metric."""
        rows = where(self.analysis.systems, scope=scope)
        table = rows.pivot(index="system", columns="metric", values="score")
        return table.reindex(index=list(self.study.systems), columns=list(self.metrics))

    def _of_metrics(self, column: str) -> dict[str, Any]:
        return dict(zip(self.analysis.metrics["metric"], self.analysis.metrics[column].tolist(), strict=True))


def load_results(
    study: Path,
    analysis: Path,
    counts: Path,
    overlap: Path | None = None,
    paper: Path | None = None,
    ratings: Path | None = None,
) -> Results:
    loaded = read_study(study, read_judgments(ratings=ratings, counts=counts))
    return Results(
        loaded,
        Analysis(loaded, folder=analysis),
        read_tsv(overlap) if overlap else None,
        read_tables(Paper, paper) if paper else None,
    )
