"""The stopping rule applied to a file of votes, whose rows are in the order judged."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
import pandas as pd

from mtdisparity.errors import InputError, require_at_most
from mtdisparity.judgments.aggregate import (
    COMPARISON,
    HumanSettings,
    apply_repeat_rule,
    score_votes,
    segment_scores,
    votes_frame,
)
from mtdisparity.judgments.looks import Standing
from mtdisparity.judgments.settings import MAX_PLANNED
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.judgments.votes import Vote
from mtdisparity.stats.jackknife import blocks
from mtdisparity.stats.stopping import CONTINUE, WINNER, look_sizes, take_look

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PlannedTest:
    """How many segments are planned for each pair, and what is known of the test set that they come from."""

    planned: int
    test_size: int | None = None
    documents: Sequence[str] = ()
    independent: bool = False

    def __post_init__(self) -> None:
        require_at_most(MAX_PLANNED, planned=self.planned, test_size=self.test_size)

    def units_of(self, rows: np.ndarray) -> np.ndarray:
        """Of these rows of the test set. Unless its size is known, blocks are cut among just these."""
        if self.independent:
            return rows
        if self.documents:
            return np.array(self.documents)[rows]
        return blocks(self.test_size)[rows] if self.test_size else blocks(len(rows))[rows.argsort().argsort()]


def score_planned(votes: Sequence[Vote], settings: HumanSettings, test: PlannedTest) -> pd.DataFrame:
    """`score_votes` on the segments of each pair's latest look, with that look's test and decision."""
    if test.test_size and (last := max((vote.segment for vote in votes), default=0)) > test.test_size:
        raise InputError(f"there is a vote on segment {last}, but the test set has {test.test_size} segments")
    votes = list(VoteTable.of(votes).facing())
    frame = votes_frame(apply_repeat_rule(votes, settings.repeats)[0])
    pairs = frame.drop_duplicates(COMPARISON)["judge_kind"].value_counts()
    standings = {
        (kind, system, baseline): _standing(
            Standing(kind, system, baseline, test.planned), rows, settings, int(pairs[kind]), test
        )
        for (kind, system, baseline), rows in frame.groupby(COMPARISON)
    }
    counted = {pair: set(standing.segments) for pair, standing in standings.items() if standing.look}
    kept = [v for v in votes if v.segment in counted.get((v.judge_kind, v.system, v.baseline), [v.segment])]
    scores = score_votes(kept, settings)
    found = [standings[pair] for pair in scores[COMPARISON].itertuples(index=False, name=None)]
    # The ordinary tests would each be one more look.
    return scores.assign(
        **{name: np.array([getattr(one, name) for one in found], float) for name in ("low", "high", "p")},
        **dict.fromkeys(("p_bootstrap", "p_sign", "more_segments"), np.nan),
        settled=[standing.decision == WINNER for standing in found],
        **{name: [getattr(standing, name) for standing in found] for name in ("judged", "look", "decision")},
    )


def _standing(
    pair: Standing, votes: pd.DataFrame, settings: HumanSettings, comparisons: int, test: PlannedTest
) -> Standing:
    outcome_of = segment_scores(votes, settings.margin).set_index("segment")["outcome"]
    segments = votes["segment"].unique()
    reached = [(k, size) for k, size in enumerate(look_sizes(pair.planned), 1) if size <= len(segments)]
    if reached and 1 < votes["vote"].nunique() == len(list(groupby(votes["vote"]))):
        # Taken in this order, the first look would see nothing but wins, or nothing but losses.
        message = "warning: the rows of %s are sorted by vote, so only the latest look is taken"
        log.warning(message, pair.system)
        segments, reached = np.random.default_rng(settings.seed).permutation(segments), reached[-1:]
    pair, outcomes = replace(pair, judged=len(segments)), outcome_of[segments].tolist()
    for number, size in reached:
        units = test.units_of(segments[:size] - 1)
        look = take_look(number, outcomes, pair.planned, units, 1 - settings.confidence, comparisons)
        pair = pair.at(look, segments.tolist(), outcomes)
        if look.decision != CONTINUE:
            break
    return pair
