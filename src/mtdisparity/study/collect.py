"""Merging every source of judgments into one set, checked against the study's texts."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

import pandas as pd

from mtdisparity.io.lines import normalize
from mtdisparity.judgments.aggregate import apply_repeat_rule
from mtdisparity.judgments.importers import parse_source
from mtdisparity.judgments.importers.base import Found, RatingSource, Source
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.names import case_variants
from mtdisparity.judgments.ratings import Rating
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS, KIND_LABELS, STAND_INS, Vote
from mtdisparity.study.model import Study
from mtdisparity.study.placing import is_current, of_current_texts, place_ratings
from mtdisparity.study.pooling import RatingPool

if TYPE_CHECKING:
    from mtdisparity.study.campaigns.base import Campaign

log = logging.getLogger(__name__)

MANY_RATINGS = 6
"""So many ratings are not all alike by chance."""

Given: TypeAlias = str | PathLike[str] | pd.DataFrame | Mapping[str, Any]
"""A file, a frame, or an entry as in the config's `judgments`, whose `path` may be a frame too."""


def load_judgments(
    study: Study,
    given: Given | Sequence[Given],
    repeats: str = "last",
    exclude_judges: Sequence[str | int] = (),
    campaign: "Campaign | None" = None,
) -> Judgments:
    """The judgments that count, each pair facing one way and each judge under a serial name.

    Votes and ratings are told by their columns, unless an entry has a `format`. The study needs no scores.
    """
    collector = _Collector(study, Judgments(repeats=repeats), [normalize(str(n)) for n in exclude_judges])
    if campaign:
        collector.add(campaign.ratings())
        collector.result.warnings += campaign.warnings()
    for one in [given] if isinstance(given, str | PathLike | pd.DataFrame | Mapping) else given:
        collector.add(parse_source(one if isinstance(one, Mapping) else {"path": one}))
    return collector.finish()


class _Collector:
    def __init__(self, study: Study, result: Judgments, exclude_judges: Sequence[str]) -> None:
        self.study, self.result, self.exclude_judges = study, result, exclude_judges
        self.judgments_by: Counter[str] = Counter()
        self.cast: list[Vote] = []
        self.left_out: list[Vote] = []
        self.pool = RatingPool(result)

    def add(self, source: Source) -> None:
        rows = source.read_matched(self.study.systems, self.study.baseline, self.result.warnings)
        for path in sorted(set(source.paths) - {row.path for row in rows}):
            log.warning("warning: %s holds no votes or ratings", path)
        if isinstance(source, RatingSource):
            self._add_ratings(rows, source)
        else:
            self._add_votes(rows)

    def finish(self) -> Judgments:
        result = self.result
        result.votes = self._counted_votes()
        from_ratings = self.pool.finish(self.study.systems)
        result.excluded = [self.judgments_by[judge] for judge in self.exclude_judges]
        self._report()
        _anonymize(result)
        result.votes = (VoteTable.of(result.votes) + from_ratings).facing(self.study.order)
        return result

    def _admit(self, judgment: Vote | Rating) -> bool:
        self.judgments_by[judgment.judge] += 1
        if judgment.judge in self.exclude_judges:
            self.result.counts[judgment.judge_kind]["excluded"] += 1
        return judgment.judge not in self.exclude_judges

    def _add_votes(self, rows: Sequence[Found[Vote]]) -> None:
        for row in rows:
            vote = row.judgment
            if vote.system not in self.study.systems or vote.baseline not in self.study.systems:
                continue
            if is_current(row, self.study):
                (self.cast if self._admit(vote) else self.left_out).append(vote)
            else:
                self.result.counts[vote.judge_kind]["stale"] += vote.judge != IDENTICAL_OUTPUTS
                self.left_out.append(vote)

    def _add_ratings(self, rows: list[Found[Rating]], source: RatingSource) -> None:
        placed = place_ratings(rows, self.study, source.documents)
        if len(placed) < len(rows):
            count = f"{len(rows) - len(placed)} of {len(rows)} ratings"
            self.result.warnings.append(f"{count} are left out: their texts are not in the test set.")
        rows = self._without_stale(placed)
        if len(rows) >= MANY_RATINGS and len(scores := {row.judgment.score for row in rows}) == 1:
            log.info("all ratings are alike in %s", rows[0].path)
            cause = f"Every rating in one file is {scores.pop():g}, so all outputs tie"
            self.result.warnings.append(f"{cause}; check which column holds the scores.")
        is_whole = len(rows) == len(placed)
        rows = self.pool.without_repeats(rows, "last" if source.latest_counts else self.result.repeats)
        admitted = [row for row in rows if self._admit(row.judgment)]
        # A campaign's totals count every judge.
        self.pool.add(admitted, source, with_totals=is_whole and len(admitted) == len(rows))

    def _without_stale(self, rows: list[Found[Rating]]) -> list[Found[Rating]]:
        current = of_current_texts(rows, self.study)
        if stale := [row for row, counts in zip(rows, current, strict=True) if not counts]:
            for row in stale:
                self.result.counts[row.judgment.judge_kind]["stale"] += 1
            systems = ", ".join(dict.fromkeys(row.judgment.system for row in stale))
            cause = f"they rate other texts than the outputs of {systems}"
            # Warnings reach the report, and a file is often named after its judge.
            log.info("the first rating of another text is on line %d of %s", stale[0].line, stale[0].path)
            self.result.warnings.append(f"{len(stale)} of {len(rows)} ratings are left out: {cause}.")
        return list(compress(rows, current))

    def _counted_votes(self) -> list[Vote]:
        # Identical outputs alone would pass for a tie where every real vote has gone.
        emptied = _asked_about(self.left_out) - _asked_about(self.cast)
        for _, one, other in sorted(emptied):
            cause = "all were cast on other texts or by excluded judges"
            self.result.warnings.append(f"No vote on {one} against {other} counts: {cause}.")
        counted = []
        for kind, counts in self.result.counts.items():
            votes = [v for v in self.cast if v.judge_kind == kind and _comparison(v) not in emptied]
            votes, repeated = apply_repeat_rule(votes, self.result.repeats)
            counts["repeated"] += repeated
            counted += votes
        return counted

    def _report(self) -> None:
        result = self.result
        for judge in self.exclude_judges:
            if not self.judgments_by[judge]:
                log.warning("warning: `human.exclude_judges` names %r, who has no votes", judge)
        if variants := case_variants(self.judgments_by):
            log.info("judges' names that differ only in letter case: %s", variants)
            cause = f"Some judges' names differ only in letter case ({len(variants)})"
            result.warnings.append(f"{cause}. Each counts as a judge; spell them alike if they are one.")
        for kind, counts in result.counts.items():
            read = Counter(
                votes=sum(v.judge_kind == kind and v.judge not in STAND_INS for v in result.votes),
                ratings=sum(rating.judge_kind == kind for rating in result.ratings),
            )
            if tally := read + counts:
                log.info("%s %s", KIND_LABELS[kind], ", ".join(f"{name}: {n}" for name, n in tally.items()))


def _anonymize(judgments: Judgments) -> None:
    """Results get passed around, and a judge's id may be a name or a crowd worker's account."""
    names = {name: name for name in ("", *STAND_INS)}
    judges = [vote.judge for vote in judgments.votes] + [rating.judge for rating in judgments.ratings]
    named = dict.fromkeys(judge for judge in judges if judge not in names)
    names |= {judge: f"anonymous-{number}" for number, judge in enumerate(named, 1)}
    judgments.votes = [vote._replace(judge=names[vote.judge]) for vote in judgments.votes]
    judgments.ratings = [rating._replace(judge=names[rating.judge]) for rating in judgments.ratings]


def _comparison(vote: Vote) -> tuple[str, ...]:
    return vote.judge_kind, *sorted((vote.system, vote.baseline))


def _asked_about(votes: Sequence[Vote]) -> set[tuple[str, ...]]:
    return {_comparison(vote) for vote in votes if vote.judge != IDENTICAL_OUTPUTS}
