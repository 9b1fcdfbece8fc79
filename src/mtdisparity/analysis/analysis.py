"""The analysis of one test set, or of the average over several."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mtdisparity.analysis import (
    agreement,
    asymmetry,
    breakdown,
    by_set,
    ceiling,
    forecast,
    gains,
    looks,
    preferences,
    ranking,
    segments,
    systems,
)
from mtdisparity.analysis.ballots import JudgedPairs
from mtdisparity.analysis.causes.base import Cause
from mtdisparity.analysis.causes.registry import CAUSES
from mtdisparity.analysis.changed_ngrams import changed_ngrams
from mtdisparity.analysis.pairs import facing
from mtdisparity.analysis.paper.claims import check_claims
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.spelling import followed_metrics, respelled, spelling_gains
from mtdisparity.analysis.suite import Suite
from mtdisparity.analysis.survey import survey
from mtdisparity.analysis.tables import (
    ONE_SET,
    PAIR,
    SUITE,
    Scale,
    table,
    where,
)
from mtdisparity.analysis.tags import tag_pairs
from mtdisparity.judgments.aggregate import with_judges
from mtdisparity.metrics.spelling import Recounted
from mtdisparity.processes import map_in_processes, processes_for
from mtdisparity.study.model import Study

_OF_VOTES = ("comparisons", "judged_breakdown_without_lengths")
"""What a verdict needs that no score bears on."""
_OF_EACH_SET = (
    "systems",
    "differences",
    "spelling",
    "forecast",
    "breakdown_without_lengths",
    "segment_votes",
    *_OF_VOTES,
)
"""What a suite takes from each of its sets."""


class Analysis:
    """All that is found in a study, or in studies by the names of their sets, as tidy tables.

    Scores, gains and preferences are averages over the sets, and the average of one set is that set. Tables
    that look at segments belong to one set, and so do the causes. Columns that serve any kind of judge avoid
    the word "human".
    """

    def __init__(
        self, studies: Study | Mapping[str, Study], options: Settings | None = None, title: str = Suite.title
    ) -> None:
        studies = {"": studies} if isinstance(studies, Study) else studies
        self.options = options or Settings()
        self.suite = Suite(studies, studies[""].title if "" in studies else title)
        self.sets = {name: Analysis(study, options) for name, study in studies.items() if name}
        """Each named set's own analysis. Empty for a study by itself."""
        self.scores = list(self.suite.metrics.values())
        self.scales = {s.name: Scale(s.label, s.direction, s.step, s.decimals) for s in self.scores}
        self._respelled: dict[tuple[str, ...], Analysis] = {}

    @property
    def study(self) -> Study:
        """The study, if there are no named sets."""
        if self.sets:
            raise AttributeError("this belongs to a single set; look in `sets`")
        return self.suite.studies[""]

    @property
    def each_set(self) -> Mapping[str, "Analysis"]:
        """The analysis of each of the suite's studies, which for a study by itself is this one."""
        return self.sets or {"": self}

    @classmethod
    def text_columns(cls) -> dict[str, tuple[str, ...]]:
        """The columns that hold text, for every table that a set or a suite may have."""
        own = {
            name: found.text_columns for name, found in vars(cls).items() if hasattr(found, "text_columns")
        }
        return {name: cause.text_columns for name, cause in CAUSES.items()} | own

    @property
    def table_names(self) -> list[str]:
        level = SUITE if self.sets else ONE_SET
        own = [name for name, found in vars(Analysis).items() if getattr(found, "only", None) in ("", level)]
        return own if self.sets else list(dict.fromkeys([*own, *CAUSES]))

    @property
    def is_paper_experiment(self) -> bool:
        """Whether a system stands for a row of the slides' table."""
        return not self.sets and any(system.published for system in self.suite.systems.values())

    @property
    def reports_claims(self) -> bool:
        return self.is_paper_experiment or (self.options.claims and not self.sets)

    def attributes(self, names: Iterable[str]) -> dict[str, Any]:
        """Their values by name, computed now."""
        return {name: getattr(self, name) for name in names}

    def __getattr__(self, name: str) -> Any:
        return self.causes[name].found if name in CAUSES else self.__getattribute__(name)

    @cached_property
    def causes(self) -> dict[str, Cause]:
        return {name: cause(self.study, self.segment_votes, self.options) for name, cause in CAUSES.items()}

    def followed(self, system: str) -> "Analysis":
        """What the verdict and the gate go by: this analysis, unless the system's gap is mostly spelling."""
        if not (metrics := followed_metrics(self.suite, self.spelling, system)):
            return self
        if metrics not in self._respelled:
            plain = Analysis(respelled(self.suite, metrics), self.options, self.suite.title)
            for own, theirs in zip((self, *self.sets.values()), (plain, *plain.sets.values()), strict=True):
                vars(theirs).update(own.attributes(_OF_VOTES if own.sets else ("segment_votes", *_OF_VOTES)))
            self._respelled[metrics] = plain
        return self._respelled[metrics]

    # Of one set, or of the average over the sets.

    @table()
    def settings(self) -> pd.DataFrame:
        return self.options.as_row()

    @table("metric", "label")
    def metrics(self) -> pd.DataFrame:
        rows = [(name, *scale) for name, scale in self.scales.items()]
        return pd.DataFrame(rows, columns=["metric", *Scale._fields])

    @table("metric", "system", "lacks")
    def systems(self) -> pd.DataFrame:
        return gains.with_lacking(self._tested[0], self.suite) if self.sets else self._tested[0]

    @table("metric", *PAIR)
    def differences(self) -> pd.DataFrame:
        return by_set.with_sets_won(self._tested[1], self._set_gains) if self.sets else self._tested[1]

    @table("set", "domain", "metric", *PAIR, "kinds", "example")
    def spelling(self) -> pd.DataFrame:
        """The gains that are mostly spelling, tested without it. The rows of an average name no set."""
        by_domain = None if self.sets else self.breakdown_without_lengths
        own = spelling_gains(self.suite, self.differences, by_domain, self.options)
        return by_set.stacked(
            {"": own} | {name: one.spelling.drop(columns="set") for name, one in self.sets.items()}
        )

    @table(*PAIR, "decision", "caveat")
    def comparisons(self) -> pd.DataFrame:
        """A row for each pair that was judged in every set. A pair under the stopping rule has no average."""
        suite, alpha, judged = self.suite, self.options.alpha, self.judged_pairs
        votes = {name: pairs.segment_votes for name, pairs in judged.items()}
        if self.sets:
            votes = {
                name: looks.without_stopping_rule(of[of["system"].isin(suite.complete)], suite.studies[name])
                for name, of in votes.items()
            }
        tests = preferences.tested_pairs(suite, judged, votes, alpha)
        if self.sets:
            tests = looks.corrected_for_looks(tests, (), suite.baseline, self.options)
            return tests.assign(more_segments=np.nan)
        tests = with_judges(preferences.with_tallies(tests, self.segment_votes, alpha), judged[""].votes)
        return looks.corrected_for_looks(tests, self.study.judgments.statuses, suite.baseline, self.options)

    @table("set", *PAIR, "withheld")
    def forecast(self) -> pd.DataFrame:
        return self._of_sets("forecast") if self.sets else forecast.forecast(self.study)

    @table("set", "system", "check", "lines")
    def checks(self) -> pd.DataFrame:
        """The segments in which each check finds an error."""
        return self._of_sets("checks") if self.sets else self.causes["checks"].found

    @table("set", "group", "metric", "system")
    def breakdown(self) -> pd.DataFrame:
        """Scores and gains in each domain, and for each length of source or each set."""
        if self.sets:
            return self.breakdown_without_lengths
        parts = [*breakdown.domains(self.study), *breakdown.lengths(self.study)]
        return breakdown.breakdown(self.study, parts, self.options)

    @table("set", "group", *PAIR)
    def judged_breakdown(self) -> pd.DataFrame:
        if self.sets:
            return self.judged_breakdown_without_lengths
        parts = [*breakdown.domains(self.study), *breakdown.lengths(self.study)]
        return breakdown.judged_breakdown(self.judged_pairs[""], parts, self.options)

    # A verdict looks only at sets and domains, so these two spare a plain comparison the lengths.

    @cached_property
    def breakdown_without_lengths(self) -> pd.DataFrame:
        if not self.sets:
            return breakdown.breakdown(self.study, breakdown.domains(self.study), self.options)
        tests = where(self.set_differences, baseline=self.suite.baseline).drop(columns="segments")
        scores = self.set_scores[["set", "metric", "system", "segments", "score"]]
        sets = scores.merge(tests, how="left", on=["set", "metric", "system"])
        domains = self._of_sets("breakdown_without_lengths")
        table = by_set.sets_and_domains(self.suite, sets, domains, "metric", self.options)
        return table[["set", *breakdown.COLUMNS]]

    @cached_property
    def judged_breakdown_without_lengths(self) -> pd.DataFrame:
        if not self.sets:
            return breakdown.judged_breakdown(
                self.judged_pairs[""], breakdown.domains(self.study), self.options
            )
        sets = by_set.corrected_over_sets(
            self.set_comparisons, "judge_kind", [self.suite.baseline], self.options
        )
        domains = self._of_sets("judged_breakdown_without_lengths")
        table = by_set.sets_and_domains(self.suite, sets, domains, "judge_kind", self.options)
        return table[["set", *breakdown.JUDGED_COLUMNS]]

    @cached_property
    def set_comparisons(self) -> pd.DataFrame:
        """Each set's own `comparisons`, with the pairs facing as they do in the suite."""
        return facing(self._of_sets("comparisons"), self.suite.order)

    # Of a suite with named sets.

    @table("set", "metric", "system", only=SUITE)
    def set_scores(self) -> pd.DataFrame:
        return self._of_sets("systems", scope=gains.ALL).drop(columns="scope")

    @table("set", "metric", *PAIR, only=SUITE)
    def set_differences(self) -> pd.DataFrame:
        """Each set's gains against each baseline."""
        baselines = [self.suite.baseline, *self.options.other_baselines]
        return by_set.corrected_over_sets(self._set_gains, "metric", baselines, self.options).drop(
            columns="scope"
        )

    @table("set", "metric", only=SUITE)
    def survey(self) -> pd.DataFrame:
        return survey(self._set_gains, self.set_comparisons, self.options.alpha)

    # Of one set.

    @table("measure", "system", "protocol", only=ONE_SET)
    def judged_systems(self) -> pd.DataFrame:
        return systems.judged_scores(
            self.comparisons, self.study.judgments.system_ratings(), self.study.baseline
        )

    @table("metric", *PAIR, only=ONE_SET)
    def disparities(self) -> pd.DataFrame:
        return systems.find_disparities(self.comparisons, self.differences, self.options.alpha)

    @table(*PAIR, "tags", only=ONE_SET)
    def segments(self) -> pd.DataFrame:
        return segments.segment_table(self.study, self.segment_votes, self.pair_tags)

    @table(*PAIR, "ngram", "lines", only=ONE_SET)
    def changed_ngrams(self) -> pd.DataFrame:
        return changed_ngrams(self.study)

    @table("system", only=ONE_SET)
    def segment_scores(self) -> pd.DataFrame:
        return segments.score_table(self.scores, list(self.study.outputs), self.study.size)

    @table(*PAIR, only=ONE_SET)
    def segment_votes(self) -> pd.DataFrame:
        return self.judged_pairs[""].segment_votes

    @table(*PAIR, only=ONE_SET)
    def bubbles(self) -> pd.DataFrame:
        return segments.bubbles(self.judged, self.study.paper_metrics[:2])

    @table("metric", only=ONE_SET)
    def gain_bands(self) -> pd.DataFrame:
        return agreement.gain_bands(self.asked, self.scores, self.options)

    @table("metric", *PAIR, only=ONE_SET)
    def segment_agreement(self) -> pd.DataFrame:
        return agreement.segment_agreement(self.asked, self.scores, self.options)

    @table(only=ONE_SET)
    def judge_agreement(self) -> pd.DataFrame:
        return ceiling.judge_agreement(self.judged_twice, self.options)

    @table("metric", "measure", only=ONE_SET)
    def system_agreement(self) -> pd.DataFrame:
        return agreement.system_agreement(
            self.systems, self.judged_systems, self.scores, self.options.min_systems
        )

    @table("metric", only=ONE_SET)
    def tags(self) -> pd.DataFrame:
        return segments.tag_coverage(self.asked, self.study.paper_metrics, self.options)

    @table(only=ONE_SET)
    def claims(self) -> pd.DataFrame:
        names = ("asked", "judged_twice", "comparisons", "disparities", "tags", "asymmetry")
        return check_claims(
            self.study, self.options, self.differences, {name: getattr(self, name) for name in names}
        )

    @table("metric", only=ONE_SET)
    def asymmetry(self) -> pd.DataFrame:
        return asymmetry.asymmetry(self.asked, self.scores)

    @table("metric", only=ONE_SET)
    def metric_ranking(self) -> pd.DataFrame:
        return ranking.metric_ranking(self.study, self.judged_systems, self.segment_votes, self.options)

    @cached_property
    def judged(self) -> pd.DataFrame:
        """A row for each judged segment of each pair: its votes, `unit`, each metric's `delta_`, and tags."""
        judged = segments.with_differences(self.segment_votes, self.scores, self.pair_tags)
        rows, places = np.unique(judged["segment"].to_numpy(int) - 1, return_inverse=True)
        return judged.assign(unit=self.study.units_of(rows)[places].astype("int32"))

    @cached_property
    def asked(self) -> pd.DataFrame:
        """The same, without the identical outputs that nobody was asked about."""
        return self.judged[~self.judged["identical"]] if self.judged["identical"].any() else self.judged

    @cached_property
    def judged_twice(self) -> pd.DataFrame:
        return ceiling.judged_twice(self.study, self.asked)

    @cached_property
    def pair_tags(self) -> dict:
        """By pair of systems, each segment's tags."""
        return tag_pairs(self.study, self.options)

    @cached_property
    def judged_pairs(self) -> dict[str, JudgedPairs]:
        order, margin = self.suite.order, self.options.human.margin
        return {name: JudgedPairs(study, order, margin) for name, study in self.suite.studies.items()}

    @cached_property
    def _tested(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        return gains.score_systems(self.suite, None if self.sets else self.segment_votes, self.options)

    @cached_property
    def _set_gains(self) -> pd.DataFrame:
        return facing(self._of_sets("differences", scope=gains.ALL), self.suite.order)

    def _of_sets(self, table_name: str, **values: object) -> pd.DataFrame:
        self._analyse_sets()
        tables = {name: where(getattr(one, table_name), **values) for name, one in self.each_set.items()}
        return by_set.stacked(tables)

    def _analyse_sets(self) -> None:
        """Side by side, if they are large. Otherwise each table is left until it is needed."""
        processes = processes_for(self.suite.lines)
        missing = [
            name for name, one in self.sets.items() if processes > 1 and "differences" not in vars(one)
        ]

        def analyse(name: str) -> tuple[dict[str, pd.DataFrame], Recounted]:
            one = self.sets[name]
            return one.attributes(_OF_EACH_SET), one.study.respelling.recounted

        for name, (tables, recounted) in zip(
            missing, map_in_processes(analyse, missing, processes), strict=True
        ):
            vars(self.sets[name]).update(tables)
            self.sets[name].study.respelling.recounted = recounted
