"""The whole meta-evaluation of a study, as tidy tables that are computed when first asked for."""

from collections.abc import Callable
from functools import cached_property, partial, wraps
from pathlib import Path

import pandas as pd

from mtdisparity.human.aggregate import COMPARISON, segment_scores, system_scores, votes_frame
from mtdisparity.io.tidy import read_tsv, write_tsv
from mtdisparity.meta import agreement, asymmetry, breakdown, gains, ranking, segments, systems
from mtdisparity.meta.causes import affinity, blind_spots, broken, error_kinds, references
from mtdisparity.meta.paper.claims import check_claims
from mtdisparity.meta.settings import Settings
from mtdisparity.meta.tags import spell_tags, tag_pairs
from mtdisparity.processes import map_in_processes
from mtdisparity.stats.corrections import adjust
from mtdisparity.study.model import Study

TABLES: list[str] = []
"""Each is an attribute of `Analysis`, and the file `<name>.tsv`."""
_APART = ("_resampled", "_tags", "reference_affinity", "comparisons", "judged_breakdown", "breakdown")
"""Slow parts that need nothing of each other, slowest first. Most are shared by several tables."""


def table(compute: Callable[["Analysis"], pd.DataFrame]) -> "cached_property[pd.DataFrame]":
    name = compute.__name__
    TABLES.append(name)

    @wraps(compute)
    def read_or_compute(analysis: "Analysis") -> pd.DataFrame:
        return read_tsv(analysis.folder / f"{name}.tsv") if analysis.folder else compute(analysis)

    return cached_property(read_or_compute)


class Analysis:
    """Columns for any kind of judge avoid the word "human". With a `folder`, the tables are read from it."""

    def __init__(self, study: Study, options: Settings | None = None, folder: Path | None = None) -> None:
        self.study, self.options, self.folder = study, options or Settings(), folder
        self.scores = list(study.scores.values())

    def write(self, folder: Path, processes: int = 1) -> None:
        found = map_in_processes(partial(getattr, self), _APART, processes)
        vars(self).update(zip(_APART, found, strict=True))
        map_in_processes(partial(self._write_table, folder), TABLES, processes)

    def _write_table(self, folder: Path, name: str) -> None:
        write_tsv(getattr(self, name), folder / f"{name}.tsv")

    @table
    def settings(self) -> pd.DataFrame:
        return self.options.as_row()

    @table
    def metrics(self) -> pd.DataFrame:
        rows = [(s.name, s.label, s.direction, s.step, s.decimals) for s in self.scores]
        return pd.DataFrame(rows, columns=["metric", "label", "direction", "step", "decimals"])

    @table
    def systems(self) -> pd.DataFrame:
        return self._resampled[0]

    @table
    def differences(self) -> pd.DataFrame:
        return self._resampled[1]

    @table
    def judged_systems(self) -> pd.DataFrame:
        return systems.judged_scores(
            self.comparisons, self.study.judgments.system_ratings(), self.study.baseline
        )

    @table
    def comparisons(self) -> pd.DataFrame:
        pairs = system_scores(self._votes, self.options.human).rename(columns={"human": "preference"})
        adjusted = pairs.groupby("judge_kind")["p_sign"].transform(adjust, self.options.correction)
        by_document = gains.preferences_by_document(self.study, self.segment_votes, self.options)
        return pairs.assign(p_adjusted=adjusted).merge(by_document, how="left", on=COMPARISON)

    @table
    def disparities(self) -> pd.DataFrame:
        return systems.find_disparities(self.comparisons, self.differences, self.options.alpha)

    @table
    def segments(self) -> pd.DataFrame:
        return segments.segment_table(self._items, self.judged, self.study.baseline)

    @table
    def segment_scores(self) -> pd.DataFrame:
        return segments.score_table(self.scores)

    @table
    def segment_votes(self) -> pd.DataFrame:
        return segment_scores(self._votes, self.options.human.margin).rename(columns={"human": "vote_sum"})

    @table
    def pair_tags(self) -> pd.DataFrame:
        rows = [(*pair, spell_tags(found)) for pair, found in self._tags.items()]
        return pd.DataFrame(rows, columns=["system", "baseline", "tags"])

    @table
    def bubbles(self) -> pd.DataFrame:
        return segments.bubbles(self.judged, self.scores[:2])

    @table
    def gain_bands(self) -> pd.DataFrame:
        return agreement.gain_bands(self.asked, self.scores, self.options)

    @table
    def segment_agreement(self) -> pd.DataFrame:
        return agreement.segment_agreement(self.asked, self.scores, self.options)

    @table
    def system_agreement(self) -> pd.DataFrame:
        return agreement.system_agreement(
            self.systems, self.judged_systems, self.scores, self.options.min_systems
        )

    @table
    def tags(self) -> pd.DataFrame:
        return segments.tag_coverage(self.asked, self.scores, self.options)

    @table
    def claims(self) -> pd.DataFrame:
        by_kind = {
            name: getattr(self, name) for name in ("asked", "comparisons", "disparities", "tags", "asymmetry")
        }
        return check_claims(self.study, self.options, self.differences, by_kind)

    @table
    def asymmetry(self) -> pd.DataFrame:
        return asymmetry.asymmetry(self.asked, self.scores)

    @table
    def breakdown(self) -> pd.DataFrame:
        return breakdown.breakdown(self.study, self.options)

    @table
    def judged_breakdown(self) -> pd.DataFrame:
        return breakdown.judged_breakdown(self.study, self._votes, self.options)

    @table
    def metric_ranking(self) -> pd.DataFrame:
        return ranking.metric_ranking(self.study, self.judged_systems, self.segment_votes, self.options)

    @table
    def reference_affinity(self) -> pd.DataFrame:
        return affinity.reference_affinity(self.study.texts)

    @table
    def reference_gains(self) -> pd.DataFrame:
        return references.reference_gains(self.study, self.options)

    @table
    def broken_outputs(self) -> pd.DataFrame:
        return broken.broken_outputs(self.study.texts)

    @table
    def blind_spots(self) -> pd.DataFrame:
        return blind_spots.blind_spots(self.study, self.options)

    @table
    def error_kinds(self) -> pd.DataFrame:
        return error_kinds.error_kinds(self._errors, self.segment_votes, self.scores, self.options)

    @table
    def tag_accuracy(self) -> pd.DataFrame:
        return error_kinds.tag_accuracy(self._errors, self.asked, self.study.main_metric, self.options)

    @cached_property
    def judged(self) -> pd.DataFrame:
        """A row for each judged segment of each pair: its votes, each metric's `delta_`, and its tags."""
        return self.segment_votes.merge(self._items, on=segments.ITEM)

    @cached_property
    def asked(self) -> pd.DataFrame:
        """The same, without the identical outputs that nobody was asked about."""
        return self.judged[~self.judged["identical"]]

    @cached_property
    def _votes(self) -> pd.DataFrame:
        return votes_frame(self.study.judgments.votes, self.study.order)

    @cached_property
    def _errors(self) -> dict[str, pd.DataFrame]:
        return error_kinds.labelled_errors(self.study.judgments)

    @cached_property
    def _tags(self) -> dict:
        return tag_pairs(self.study, self.options)

    @cached_property
    def _items(self) -> pd.DataFrame:
        return segments.differences(self.scores, self._tags)

    @cached_property
    def _resampled(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        return gains.score_systems(self.study, self.segment_votes, self.options)
