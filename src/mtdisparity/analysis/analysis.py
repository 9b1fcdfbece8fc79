"""The whole meta-evaluation of a study."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mtdisparity.analysis import (
    agreement,
    asymmetry,
    breakdown,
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
from mtdisparity.analysis.paper.claims import check_claims
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.tables import PAIR, TidyTables, table
from mtdisparity.analysis.tags import spell_tags, tag_pairs
from mtdisparity.judgments.aggregate import segment_scores, with_judges
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.study.model import Study


class Analysis(TidyTables):
    """All that is found in one study, as tidy tables. With a `folder`, they are read from it.

    Each registered cause is a table too. Columns that serve any kind of judge avoid the word "human".
    """

    slow_parts = ("_tested", "_tags", "reference_affinity", "comparisons", "judged_breakdown", "breakdown")
    bulky_parts = ("segments", "bubbles", "judged", "asked", "judged_twice", "judged_pairs")

    def __init__(self, study: Study, options: Settings | None = None, folder: Path | None = None) -> None:
        super().__init__(options, folder)
        self.study, self.scores = study, list(study.scores.values())

    @classmethod
    def text_columns(cls) -> dict[str, tuple[str, ...]]:
        return super().text_columns() | {name: cause.text_columns for name, cause in CAUSES.items()}

    def __getattr__(self, name: str) -> Any:
        return self.causes[name].found if name in CAUSES else self.__getattribute__(name)

    def as_stored(self, folder: Path) -> "Analysis":
        """The same, as `write` left it in `folder`. The votes are whole numbers, and need no reading back."""
        stored = Analysis(self.study, self.options, folder)
        stored.segment_votes = self.segment_votes
        return stored

    @cached_property
    def causes(self) -> dict[str, Cause]:
        return {name: cause(self.study, self.segment_votes, self.options) for name, cause in CAUSES.items()}

    @table("metric", "label")
    def metrics(self) -> pd.DataFrame:
        rows = [(s.name, s.label, s.direction, s.step, s.decimals) for s in self.scores]
        return pd.DataFrame(rows, columns=["metric", "label", "direction", "step", "decimals"])

    @table("metric", "system")
    def systems(self) -> pd.DataFrame:
        return self._tested[0]

    @table("metric", *PAIR)
    def differences(self) -> pd.DataFrame:
        return self._tested[1]

    @table("measure", "system", "protocol")
    def judged_systems(self) -> pd.DataFrame:
        return systems.judged_scores(
            self.comparisons, self.study.judgments.system_ratings(), self.study.baseline
        )

    @table(*PAIR, "decision", "caveat")
    def comparisons(self) -> pd.DataFrame:
        tested = preferences.comparisons(self.judged_pairs, self.segment_votes, self.options.alpha)
        return looks.corrected_for_looks(with_judges(tested, self._votes), self.study, self.options)

    @table("metric", *PAIR)
    def disparities(self) -> pd.DataFrame:
        return systems.find_disparities(self.comparisons, self.differences, self.options.alpha)

    @table(*PAIR, "withheld")
    def forecast(self) -> pd.DataFrame:
        return forecast.forecast(self.study, self.broken_outputs)

    @table(*PAIR, "tags")
    def segments(self) -> pd.DataFrame:
        return segments.segment_table(self.study, self.segment_votes, self._tags)

    @table("system")
    def segment_scores(self) -> pd.DataFrame:
        return segments.score_table(self.scores, list(self.study.outputs), self.study.size)

    @table(*PAIR)
    def segment_votes(self) -> pd.DataFrame:
        return segment_scores(self._votes, self.options.human.margin).rename(columns={"human": "vote_sum"})

    @table(*PAIR, "tags")
    def pair_tags(self) -> pd.DataFrame:
        rows = [(*pair, spell_tags(found)) for pair, found in self._tags.items()]
        return pd.DataFrame(rows, columns=[*PAIR, "tags"])

    @table(*PAIR)
    def bubbles(self) -> pd.DataFrame:
        return segments.bubbles(self.judged, self.study.paper_metrics[:2])

    @table("metric")
    def gain_bands(self) -> pd.DataFrame:
        return agreement.gain_bands(self.asked, self.scores, self.options)

    @table("metric", *PAIR)
    def segment_agreement(self) -> pd.DataFrame:
        return agreement.segment_agreement(self.asked, self.scores, self.options)

    @table()
    def judge_agreement(self) -> pd.DataFrame:
        return ceiling.judge_agreement(self.judged_twice, self.options)

    @table("metric", "measure")
    def system_agreement(self) -> pd.DataFrame:
        return agreement.system_agreement(
            self.systems, self.judged_systems, self.scores, self.options.min_systems
        )

    @table("metric")
    def tags(self) -> pd.DataFrame:
        return segments.tag_coverage(self.asked, self.study.paper_metrics, self.options)

    @table()
    def claims(self) -> pd.DataFrame:
        names = ("asked", "judged_twice", "comparisons", "disparities", "tags", "asymmetry")
        return check_claims(
            self.study, self.options, self.differences, {name: getattr(self, name) for name in names}
        )

    @table("metric")
    def asymmetry(self) -> pd.DataFrame:
        return asymmetry.asymmetry(self.asked, self.scores)

    @table("group", "metric", "system")
    def breakdown(self) -> pd.DataFrame:
        parts = [*breakdown.domains(self.study), *breakdown.lengths(self.study)]
        return breakdown.breakdown(self.study, parts, self.options)

    @table("group", *PAIR)
    def judged_breakdown(self) -> pd.DataFrame:
        parts = [*breakdown.domains(self.study), *breakdown.lengths(self.study)]
        return breakdown.judged_breakdown(self.judged_pairs, parts, self.segment_votes, self.options)

    @table("metric")
    def metric_ranking(self) -> pd.DataFrame:
        return ranking.metric_ranking(self.study, self.judged_systems, self.segment_votes, self.options)

    # A verdict needs only the domains. These spare it the lengths.

    @cached_property
    def parts(self) -> pd.DataFrame:
        """The domains' rows of `breakdown`."""
        if self.folder:
            return self.breakdown[self.breakdown["by"] == breakdown.DOMAIN]
        return breakdown.breakdown(self.study, breakdown.domains(self.study), self.options)

    @cached_property
    def judged_parts(self) -> pd.DataFrame:
        """The domains' rows of `judged_breakdown`."""
        if self.folder:
            return self.judged_breakdown[self.judged_breakdown["by"] == breakdown.DOMAIN]
        return breakdown.judged_breakdown(
            self.judged_pairs, breakdown.domains(self.study), self.segment_votes, self.options
        )

    @cached_property
    def judged(self) -> pd.DataFrame:
        """A row for each judged segment of each pair: its votes, `unit`, each metric's `delta_`, and tags."""
        judged = segments.with_differences(self.segment_votes, self.scores, self._tags)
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
    def _votes(self) -> pd.DataFrame:
        return VoteTable.of(self.study.judgments.votes).facing(self.study.order).frame

    @cached_property
    def _tags(self) -> dict:
        return tag_pairs(self.study, self.options)

    @cached_property
    def judged_pairs(self) -> JudgedPairs:
        return JudgedPairs(self.study, self._votes, self.options.human.margin)

    @cached_property
    def _tested(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        return gains.score_systems(self.study, self.segment_votes, self.options)
