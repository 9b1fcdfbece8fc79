"""The tidy tables of a suite."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import pandas as pd

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.breakdown import COLUMNS, JUDGED_COLUMNS, SET
from mtdisparity.analysis.gains import ALL, corrected
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.suite import average
from mtdisparity.analysis.suite.model import Suite
from mtdisparity.analysis.suite.parts import corrected_over_sets, facing, stacked
from mtdisparity.analysis.suite.survey import survey
from mtdisparity.analysis.tables import PAIR, TidyTables, table, where
from mtdisparity.errors import InputError


class SuiteAnalysis(TidyTables):
    """What is found over all the sets of a suite, from each set's `Analysis`.

    `systems`, `differences` and `comparisons` have a study's columns, and are of the average.
    """

    def __init__(
        self,
        sets: Mapping[str, Analysis],
        title: str,
        options: Settings | None = None,
        folder: Path | None = None,
    ) -> None:
        super().__init__(options, folder)
        self.sets, self.suite = sets, Suite({name: one.study for name, one in sets.items()}, title)
        for system in self.suite.complete:
            if len(runs := {len(study.runs(system)) for study in self.suite.studies.values()}) > 1:
                raise InputError(
                    f"{system} has {min(runs)} to {max(runs)} runs in a set; give each set the same runs"
                )

    @table("metric", "label")
    def metrics(self) -> pd.DataFrame:
        """Those that every set has."""
        first, *others = (one.metrics for one in self.sets.values())
        shared = set(first["metric"]).intersection(*(other["metric"] for other in others))
        return first[first["metric"].isin(shared)]

    @table("metric", "system", "lacks")
    def systems(self) -> pd.DataFrame:
        return average.average_scores(self.suite, self.runs, self.options.alpha)

    @table("metric", *PAIR)
    def differences(self) -> pd.DataFrame:
        directions = {name: scale.direction for name, scale in self.scales.items()}
        found = average.average_gains(self.suite, self.runs, directions, self.options)
        sides = self._set_gains.assign(
            sets_won=self._set_gains["gain"] > 0, sets_lost=self._set_gains["gain"] < 0
        )
        tallies = sides.groupby(["metric", *PAIR], as_index=False)[["sets_won", "sets_lost"]].sum()
        return found.merge(tallies, how="left") if len(found) else found

    @table(*PAIR, "decision", "caveat")
    def comparisons(self) -> pd.DataFrame:
        return average.average_preferences(self.suite, self.sets, self.options)

    @table("set", "metric", "system")
    def set_scores(self) -> pd.DataFrame:
        return self._of_sets("systems", scope=ALL).drop(columns="scope")

    @table("set", "metric", *PAIR)
    def set_differences(self) -> pd.DataFrame:
        """Against each baseline."""
        baselines = [self.suite.baseline, *self.options.other_baselines]
        return corrected_over_sets(self._set_gains, "metric", baselines, self.options).drop(columns="scope")

    @table("set", "group", "metric", "system")
    def breakdown(self) -> pd.DataFrame:
        """Each set, and each domain of a set, against the baseline."""
        gains = where(self.set_differences, baseline=self.suite.baseline).drop(columns="segments")
        scores = self.set_scores[["set", "metric", "system", "segments", "score"]]
        by_set = scores.merge(gains, how="left", on=["set", "metric", "system"])
        return self._with_domains(by_set, "parts", "metric")[["set", *COLUMNS]]

    @table("set", "group", *PAIR)
    def judged_breakdown(self) -> pd.DataFrame:
        by_set = corrected_over_sets(self._set_preferences, "judge_kind", [self.suite.baseline], self.options)
        return self._with_domains(by_set, "judged_parts", "judge_kind")[["set", *JUDGED_COLUMNS]]

    @table("set", *PAIR, "withheld")
    def forecast(self) -> pd.DataFrame:
        return self._of_sets("forecast")

    @table("set", "metric")
    def survey(self) -> pd.DataFrame:
        return survey(self._set_gains, self._set_preferences, self.options.alpha)

    # A suite's tables hold no more than its verdict needs, so these names of a study's are the same tables.
    parts = property(lambda self: self.breakdown)
    judged_parts = property(lambda self: self.judged_breakdown)

    @cached_property
    def runs(self) -> average.Runs:
        return average.average_runs(self.suite, list(self.scales))

    @cached_property
    def _set_gains(self) -> pd.DataFrame:
        return facing(self._of_sets("differences", scope=ALL), self.suite.order)

    @cached_property
    def _set_preferences(self) -> pd.DataFrame:
        return facing(self._of_sets("comparisons"), self.suite.order)

    def _of_sets(self, name: str, **values: object) -> pd.DataFrame:
        return stacked({set_name: where(getattr(one, name), **values) for set_name, one in self.sets.items()})

    def _with_domains(self, by_set: pd.DataFrame, name: str, measure: str) -> pd.DataFrame:
        domains = self._of_sets(name)
        alike = [set_name for set_name, one in self.sets.items() if one.study.baseline == self.suite.baseline]
        domains = corrected(domains[domains["set"].isin(alike)], [measure], self.options)
        named = domains.assign(
            group=[" ".join(names) for names in zip(domains["set"], domains["group"], strict=True)]
        )
        frames = [by_set.assign(by=SET, group=by_set["set"]), named]
        return pd.concat([frame for frame in frames if len(frame)] or frames, ignore_index=True)
