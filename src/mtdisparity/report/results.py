"""An analysis as the verdict, the tables, the figures and the page look things up in it."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, NamedTuple, cast

import pandas as pd

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.breakdown import DOMAIN, SET
from mtdisparity.analysis.causes.base import Caution
from mtdisparity.analysis.causes.leaks import Leaks
from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.pairs import against
from mtdisparity.analysis.paper.examples import BASELINE_ROW, SUBMISSION_ROW, Paper, recompute
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.suite import Suite
from mtdisparity.analysis.survey import EVERY_SET
from mtdisparity.analysis.tables import where as where
from mtdisparity.display.tables import MARKS, significance
from mtdisparity.display.views import View, report_of
from mtdisparity.display.wording import count, counted, listed
from mtdisparity.io.secrets import without_folders
from mtdisparity.judging.sample import COMPARED
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.metrics.scores import STEPS_A_SCALE
from mtdisparity.report.difference import Difference
from mtdisparity.stats.stopping import CONTINUE
from mtdisparity.study.layout import SETS
from mtdisparity.study.model import Study

FIRST_METRICS = 3
"""With more metrics than these, the votes follow them, so as to stay in sight."""
SUGGESTED_VOTES = 300
_CORRECTIONS = {"holm": "Holm's correction", "benjamini-hochberg": "the Benjamini–Hochberg correction"}


class JudgeCommand(NamedTuple):
    """How to collect votes: the options that `compare` needs first, if any, and then the command."""

    lacking: list[str]
    command: str


@dataclass(frozen=True)
class Results:
    """The analysis of one set or of several, with the lookups that the report needs."""

    analysis: Analysis
    folder: str | None = "DIR"
    """What to call the results folder in a command; None while there is none."""

    def for_sharing(self) -> "Results":
        """The same results, in which a command gives away no folder of this machine."""
        return replace(self, folder=without_folders(self.folder))

    def followed(self, system: str) -> "Results":
        """The results that the answer for this system follows, which may be without spelling."""
        analysis = self.analysis.followed(system)
        return self if analysis is self.analysis else replace(self, analysis=analysis)

    @property
    def suite(self) -> Suite:
        return self.analysis.suite

    @property
    def study(self) -> Study:
        return self.analysis.study

    @property
    def settings(self) -> Settings:
        return self.analysis.options

    @cached_property
    def sets(self) -> dict[str, "Results"]:
        """Each named set's own results. Empty for a study by itself."""
        return {
            name: Results(one, self.folder and str(PurePosixPath(self.folder, SETS, name)))
            for name, one in self.analysis.sets.items()
        }

    @cached_property
    def metrics(self) -> dict[str, str]:
        """Each metric's label, by name, in the order chosen."""
        return {name: scale.label for name, scale in self.analysis.scales.items()}

    @cached_property
    def decimals(self) -> dict[str, int]:
        return {name: scale.decimals for name, scale in self.analysis.scales.items()}

    @cached_property
    def directions(self) -> dict[str, int]:
        return {name: scale.direction for name, scale in self.analysis.scales.items()}

    @property
    def main(self) -> str:
        """The first metric; empty in a study of judgments alone."""
        return next(iter(self.metrics), "")

    @property
    def baselines(self) -> list[str]:
        """The baseline, and any others that a table for a paper marks against."""
        others = (name for name in self.settings.other_baselines if name in self.suite.systems)
        return list(dict.fromkeys([self.suite.baseline, *others]))

    @cached_property
    def kinds(self) -> list[str]:
        """The kinds of judge that have voted in any set."""
        voted = set(
            self.analysis.set_comparisons["judge_kind"]
            if self.sets
            else self.analysis.comparisons["judge_kind"]
        )
        return [kind for kind in KIND_LABELS if kind in voted]

    @property
    def warnings(self) -> list[str]:
        """One that several sets share is given once. Its last clause may differ by set."""
        found: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, study in self.suite.studies.items():
            for warning in study.warnings:
                found[warning.rpartition("; ")[0] or warning].append((name, warning))
        return [f"Warning: {text}" for cause, given in found.items() for text in self._merged(cause, given)]

    @property
    def interval(self) -> str:
        return f"{100 * self.settings.confidence:g}% interval"

    @property
    def correction(self) -> str:
        return _CORRECTIONS[self.settings.correction]

    @property
    def marks_note(self) -> str:
        marks = f"{MARKS[2]} is significantly better and {MARKS[-2]} significantly worse"
        marks += f": p < {self.settings.alpha:g}"
        if len(self.suite.order) <= 2:
            return f"{marks}."
        return f"{marks} after {self.correction}. {MARKS[1]} and {MARKS[-1]} are so only before it."

    def label(self, system: str) -> str:
        return self.suite.label(system)

    def significance(self, gain: float, p: float, p_adjusted: float) -> int:
        return significance(gain, p, p_adjusted, self.settings.alpha)

    def scores(self, scope: str = ALL, column: str = "score") -> pd.DataFrame:
        """A row a system and a column a metric."""
        table = where(self.analysis.systems, scope=scope).pivot(
            index="system", columns="metric", values=column
        )
        return table.reindex(index=list(self.suite.systems), columns=list(self.metrics))

    def by_metric(self, metric: str, system: str, baseline: str | None = None) -> Difference | None:
        """The gain over the baseline, unless another is named. None if either system lacks the score."""
        return self._find(self._gains, metric, system, baseline)

    def by_votes(self, kind: str, system: str, baseline: str | None = None) -> Difference | None:
        """The lead in one kind of votes. None if the two were not judged against each other."""
        return self._find(self._preferences, kind, system, baseline)

    def against_baseline(self, measure: str, votes: bool = False) -> dict[str, Difference]:
        """Every system's difference under a metric, or under a kind of judge's votes."""
        find = self.by_votes if votes else self.by_metric
        return {system: found for system in self.suite.order[1:] if (found := find(measure, system))}

    def in_set(self, name: str, metric: str, system: str, baseline: str) -> Difference | None:
        return self._find(self._set_gains, (name, metric), system, baseline)

    def set_scores(self, metric: str, column: str = "score") -> pd.DataFrame:
        """A row a system and a column a set."""
        table = where(self.analysis.set_scores, metric=metric).pivot(
            index="system", columns="set", values=column
        )
        return table.reindex(index=self.suite.order, columns=list(self.sets))

    def parts(self, measure: str, system: str, votes: bool = False) -> Iterator[Difference]:
        """The system against the baseline in each set and domain."""
        return map(self.difference, self._parts[votes, measure, system])

    def by_set(self, measure: str, system: str, votes: bool = False) -> list[Difference | None]:
        """The system against the baseline in each set, and then on average."""
        found = {part.group: part for part in self.parts(measure, system, votes) if part.by == SET}
        return [*map(found.get, self.sets), (self.by_votes if votes else self.by_metric)(measure, system)]

    def difference(self, row: Any) -> Difference:
        """A row of gains or of preferences, from whichever table, as it is shown."""
        if hasattr(row, "metric"):
            label, direction, _, decimals = self.analysis.scales[row.metric]
            plain = gain = row.gain
        else:
            label, direction, decimals, plain = KIND_LABELS[row.judge_kind], 1, 2, row.preference
            gain = plain if pd.isna(row.adjusted) else row.adjusted
        tested = (plain, gain, row.low, row.high, self.significance(gain, row.p, row.p_adjusted))
        is_tested = pd.notna(row.p_adjusted)
        pair = row.system, getattr(row, "baseline", self.suite.baseline)
        return Difference(*pair, label, decimals, direction, *tested, is_tested, row)

    def forecast(self, system: str) -> tuple[float, str] | None:
        """The sets' mean chance that people prefer it to the baseline, and why that is withheld, if so."""
        rows = where(self.analysis.forecast, system=system, baseline=self.suite.baseline)
        if len(rows) < len(self.suite.studies):
            return None
        withheld = (row for row in rows.itertuples() if row.withheld)
        reasons = (f"in {row.set}, {row.withheld}" if self.sets else row.withheld for row in withheld)
        return rows["chance"].mean(skipna=False), next(reasons, "")

    @cached_property
    def cautions(self) -> list[Caution]:
        """Those that the verdict may give, the gravest first."""
        if not self.sets:
            causes = (cause for cause in self.analysis.causes.values() if cause.in_verdict)
            return [caution for cause in causes for caution in cause.cautions()]
        of_sets = [
            caution._replace(
                text=self.suite.within(name, caution.text),
                undermines=caution.undermines and f"in {name}, {caution.undermines}",
                evidence=f"{report_of(name)}#table-{caution.evidence}",
            )
            for name, results in self.sets.items()
            for caution in results.cautions
        ]
        grave = [caution for caution in of_sets if caution.undermines]
        return [*grave, *self._survey(), *(caution for caution in of_sets if not caution.undermines)]

    def ask_people(self, system: str) -> JudgeCommand:
        """The command to judge the system, in its weakest set that people have not settled, if any."""
        if self.sets:
            unsettled = self.set_to_judge(system)
            return self.sets[unsettled].ask_people(system) if unsettled else JudgeCommand([], "")
        command = ["mtdisparity", "judge", "--results", self.folder or "DIR"]
        is_compared = self.study.name == COMPARED
        # The workflow's plan is in its config, and a plan under way must not be changed.
        if is_compared and self._decision(system) != CONTINUE:
            command += ["--votes", str(SUGGESTED_VOTES)]
            command += ["--systems", system] if len(self.study.order) > 2 else []
        lacking = [] if self.study.texts.source else ["--source" if is_compared else "the source text"]
        return JudgeCommand(lacking + (["--output DIR"] if self.folder is None else []), shlex.join(command))

    def set_to_judge(self, system: str) -> str:
        """Its weakest set that people have not settled. Empty if there is none."""
        names = self.sets_by_gain(self.main, system)
        return next((name for name in names if self.sets[name]._decision(system) in ("", CONTINUE)), "")

    def sets_by_gain(self, measure: str, system: str, votes: bool = False, side: int = 1) -> list[str]:
        """Its sets from the weakest, or with `side` -1 the strongest. Those with no figure come last."""
        gains = {
            part.group: side * part.gain for part in self.parts(measure, system, votes) if part.by == SET
        }
        shared = [name for name, one in self.sets.items() if system in one.suite.systems]
        return sorted(shared, key=lambda name: (name not in gains, gains.get(name, 0)))

    def view_of(self, part: Difference) -> View:
        """The segments behind a difference in one set or domain."""
        name = part.row.set if self.sets else ""
        domain = part.group.removeprefix(name and f"{name} ") if part.by == DOMAIN else ""
        metric = "" if part.kind else part.row.metric
        return View(part.system, part.baseline, metric, part.kind, domain=domain, in_set=name)

    # What only a study by itself has.

    @property
    def leaks(self) -> Leaks:
        return cast(Leaks, self.analysis.causes["overlap"])

    @cached_property
    def paper(self) -> Paper | None:
        return recompute(self.settings.human.margin) if self.analysis.is_paper_experiment else None

    @property
    def paper_pair(self) -> tuple[str, str] | None:
        """In the paper's experiment, the systems that stand for its submission and its baseline."""
        by_row = {system.published: name for name, system in self.suite.systems.items()}
        if self.sets or not {SUBMISSION_ROW, BASELINE_ROW} <= set(by_row):
            return None
        return by_row[SUBMISSION_ROW], by_row[BASELINE_ROW]

    def mean_ratings(self, kind: str) -> pd.Series:
        if self.sets:
            return pd.Series(dtype=float)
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
        if self.sets:
            return self.kinds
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

    def _merged(self, cause: str, given: list[tuple[str, str]]) -> list[str]:
        """Warnings with one cause, each with its set's name, as one if they are of different sets."""
        if len(by_set := dict(given)) < len(given):
            return [self.suite.within(*one) for one in given]
        if len(set(by_set.values())) == 1:
            return [self.suite.within(listed(by_set), given[0][1])]
        details = (f"in {name}, {rest}" for name, text in given if (rest := text[len(cause) + 2 :]))
        return [f"{listed(by_set)}: {'; '.join([cause, *details])}"]

    def _decision(self, system: str) -> str:
        """The stopping rule's decision on people's votes. Empty where it does not apply."""
        people = self.by_votes(HUMAN, system)
        return people.row.decision if people else ""

    def _survey(self) -> Iterator[Caution]:
        for row in where(self.analysis.survey, set=EVERY_SET, metric=self.main).itertuples():
            if row.significantly_opposed and row.pairs > len(self.sets):
                gains = counted(row.significant, f"significant {self.metrics[self.main]} gain")
                text = (
                    f"Of {gains} between all systems, people lean against {count(row.opposed)}, and "
                    f"significantly oppose {count(row.significantly_opposed)}."
                )
                yield Caution(text, evidence="survey")

    def _find(
        self, rows: dict[tuple, Any], measure: object, system: str, baseline: str | None
    ) -> Difference | None:
        baseline = self.suite.baseline if baseline is None else baseline
        row = rows.get((measure, system, baseline)) or rows.get((measure, baseline, system))
        return self.difference(against(row, baseline)) if row else None

    @cached_property
    def _set_gains(self) -> dict[tuple, Any]:
        return {
            ((r.set, r.metric), r.system, r.baseline): r for r in self.analysis.set_differences.itertuples()
        }

    @cached_property
    def _gains(self) -> dict[tuple, Any]:
        return {
            (r.metric, r.system, r.baseline): r
            for r in where(self.analysis.differences, scope=ALL).itertuples()
        }

    @cached_property
    def _preferences(self) -> dict[tuple, Any]:
        return {(r.judge_kind, r.system, r.baseline): r for r in self.analysis.comparisons.itertuples()}

    @cached_property
    def _parts(self) -> dict[tuple, list[Any]]:
        found = defaultdict(list)
        for row in self.analysis.breakdown_without_lengths.dropna(subset="gain").itertuples():
            found[False, row.metric, row.system].append(row)
        for row in self.analysis.judged_breakdown_without_lengths.itertuples():
            found[True, row.judge_kind, row.system].append(row)
        return found
