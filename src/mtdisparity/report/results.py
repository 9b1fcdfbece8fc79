"""Everything that was found in one study, as the tables, the figures and the page read it."""

import shlex
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import cast

import pandas as pd

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.causes.base import Caution
from mtdisparity.analysis.causes.leaks import Leaks
from mtdisparity.analysis.paper.examples import BASELINE_ROW, SUBMISSION_ROW, Paper
from mtdisparity.analysis.tables import where as where
from mtdisparity.io.tidy import read_tables
from mtdisparity.judging.sample import COMPARED
from mtdisparity.judgments.model import read_judgments
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.metrics.scores import STEPS_A_SCALE
from mtdisparity.report.scoreboard import Ask, Scoreboard
from mtdisparity.stats.stopping import CONTINUE
from mtdisparity.study.model import Study
from mtdisparity.study.storage import read_study

FIRST_METRICS = 3
"""With more metrics than these, the votes follow them, so as to stay in sight."""
SUGGESTED_VOTES = 300


@dataclass(frozen=True)
class Results(Scoreboard):
    """One study with its analysis, and what only an experiment that trains or quotes the paper has."""

    study: Study
    analysis: Analysis
    paper: Paper | None = None
    folder: str | None = "DIR"
    """What to call the results folder in a command; None while there is none."""

    @property
    def subject(self) -> Study:
        return self.study

    @cached_property
    def cautions(self) -> list[Caution]:
        causes = (cause for cause in self.analysis.causes.values() if cause.in_verdict)
        return [caution for cause in causes for caution in cause.cautions()]

    @property
    def leaks(self) -> Leaks:
        return cast(Leaks, self.analysis.causes["overlap"])

    @property
    def paper_pair(self) -> tuple[str, str] | None:
        by_row = {system.published: name for name, system in self.study.systems.items()}
        if not self.paper or not {SUBMISSION_ROW, BASELINE_ROW} <= set(by_row):
            return None
        return by_row[SUBMISSION_ROW], by_row[BASELINE_ROW]

    def ask_people(self, system: str) -> Ask:
        command = ["mtdisparity", "judge", "--results", self.folder or "DIR"]
        is_compared = self.study.name == COMPARED
        # The workflow's plan is in its config, and a plan under way must not be changed.
        if is_compared and self.decision(system) != CONTINUE:
            command += ["--votes", str(SUGGESTED_VOTES)]
            command += ["--systems", system] if len(self.study.order) > 2 else []
        lacking = [] if self.study.texts.source else ["--source" if is_compared else "the source text"]
        return Ask(lacking + (["--output DIR"] if self.folder is None else []), shlex.join(command))

    def decision(self, system: str) -> str:
        """The stopping rule's, on people's votes. Empty where it does not apply."""
        people = self.by_votes(HUMAN, system)
        return people.row.decision if people else ""

    def forecast(self, system: str) -> tuple[float, str]:
        (row,) = where(self.analysis.forecast, system=system, baseline=self.study.baseline).itertuples()
        return row.chance, row.withheld

    def mean_ratings(self, kind: str) -> pd.Series:
        rows = where(self.analysis.judged_systems, judge_kind=kind, measure="mean_rating")
        return rows.set_index("system")["score"]

    @property
    def paper_metrics(self) -> dict[str, str]:
        """Each metric's label, by name, in the order of the paper's analyses."""
        return {scores.name: scores.label for scores in self.study.paper_metrics}

    @property
    def tag_metric(self) -> str:
        return next(iter(self.paper_metrics), "")

    @property
    def steps(self) -> dict[str, float]:
        return {name: scale.step for name, scale in self.analysis.scales.items()}

    @property
    def points(self) -> dict[str, float]:
        """What one point of a percentage is on each metric's scale."""
        return {metric: step * STEPS_A_SCALE / 100 for metric, step in self.steps.items()}

    @cached_property
    def judging_kinds(self) -> list[str]:
        """The kinds that have voted, and those whose ratings make no vote, as no segment has two."""
        judged = self.analysis.judged_systems
        rating = set(judged["judge_kind"][judged["system"].isin(self.study.order)])
        return [kind for kind in KIND_LABELS if kind in rating or kind in self.kinds]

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

    def measures(self, kind: str) -> pd.DataFrame:
        """Whole systems as one kind of judge scored them: a column a measure, the fullest first."""
        rows = where(self.analysis.judged_systems, judge_kind=kind)
        return rows.pivot(index="system", columns="measure", values="score")[list(rows["measure"].unique())]

    def direction_of(self, measure: str, kind: str) -> int:
        """-1 for a mean of penalties."""
        return int(where(self.analysis.judged_systems, judge_kind=kind, measure=measure)["direction"].iloc[0])


def load_results(
    study: Path,
    analysis: Path,
    counts: Path,
    overlap: Path | None = None,
    paper: Path | None = None,
    ratings: Path | None = None,
) -> Results:
    loaded = replace(read_study(study, read_judgments(ratings=ratings, counts=counts)), overlap=overlap)
    return Results(
        loaded,
        Analysis(loaded, folder=analysis),
        read_tables(Paper, paper) if paper else None,
    )
