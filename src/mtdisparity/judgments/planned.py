"""The stopping rule applied to a file of votes that records its plan, or has its rows in the order judged."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.errors import InputError, require_at_most
from mtdisparity.io.numbering import row_error
from mtdisparity.io.tables import Row, Sheet, parse_number
from mtdisparity.judgments.aggregate import (
    COMPARISON,
    HumanSettings,
    apply_repeat_rule,
    score_votes,
    segment_scores,
    votes_frame,
)
from mtdisparity.judgments.looks import PairStatus
from mtdisparity.judgments.settings import MAX_PLANNED
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS, Vote, parse_row
from mtdisparity.stats.jackknife import blocks
from mtdisparity.stats.stopping import CONTINUE, WINNER, look_sizes, take_look, take_looks

log = logging.getLogger(__name__)


class LookColumns(NamedTuple):
    """The further columns of a votes file, which hold all that is needed to take a pair's looks again."""

    planned: int
    comparisons: int
    confidence: float
    margin: int
    unit: str
    caveat: str
    unit_id: str = ""
    position: int | None = None
    """That of the segment in the order judged. None for a vote that no look uses."""


def recorded_looks(sheet: Sheet, path: Path) -> Iterator[tuple[PairStatus, list[Vote]]]:
    """Each pair whose rows have `LookColumns`, at its latest look, and those rows' votes."""
    if not set(LookColumns._fields) <= set(sheet.columns):
        return
    rows = [row for row in sheet.rows if row.cells["planned"]]
    pairs: dict[tuple[str, str, str], list[tuple[Vote, LookColumns]]] = defaultdict(list)
    for row, vote in zip(rows, VoteTable.of(parse_row(row, path) for row in rows).facing(), strict=True):
        pairs[vote.judge_kind, vote.system, vote.baseline].append((vote, _look_columns(row, path)))
    for pair, entries in pairs.items():
        plan, totals = entries[0][1], defaultdict[tuple[int, int, str], int](int)
        if any(columns[:5] != plan[:5] for _, columns in entries):
            raise InputError(
                f"the rows of {pair[1]} have different plans; keep each campaign's in a file of its own", path
            )
        for vote, columns in entries:
            if columns.position:
                totals[columns.position, vote.segment, columns.unit_id] += vote.vote
        judged = sorted(totals)
        outcomes = [(totals[one] >= plan.margin) - (totals[one] <= -plan.margin) for one in judged]
        status = PairStatus(*pair, plan.planned, len(judged), plan.unit, caveat=plan.caveat)
        units, alpha = [unit for *_, unit in judged], round(1 - plan.confidence, 12)
        for look in take_looks(outcomes, plan.planned, units, alpha, plan.comparisons):
            status = status.at(look, [segment for _, segment, _ in judged], outcomes)
        yield status, [vote for vote, _ in entries]


def _look_columns(row: Row, path: Path) -> LookColumns:
    def number(name: str, above: float = 0.5, below: float = MAX_PLANNED + 1) -> float:
        value = parse_number(row.cells[name])
        if value is None or not above < value < below:
            raise row_error(
                f"the {name} {row.cells[name]!r} is out of range; export the votes again", path, row.line
            )
        return value

    planned, comparisons, margin = (round(number(name)) for name in ("planned", "comparisons", "margin"))
    position = round(number("position")) if row.cells["position"] else None
    unit, caveat, unit_id = (row.cells[name] for name in ("unit", "caveat", "unit_id"))
    return LookColumns(
        planned, comparisons, number("confidence", 0, 1), margin, unit, caveat, unit_id, position
    )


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
    statuses = {
        (kind, system, baseline): _status(
            PairStatus(kind, system, baseline, test.planned), rows, settings, int(pairs[kind]), test
        )
        for (kind, system, baseline), rows in frame.groupby(COMPARISON)
    }
    return score_looks(votes, settings, list(statuses.values()))


def score_looks(
    votes: Sequence[Vote], settings: HumanSettings, statuses: Sequence[PairStatus]
) -> pd.DataFrame:
    """`score_votes`, with the figures of each pair's latest look."""
    by_pair = {(one.judge_kind, one.system, one.baseline): one for one in statuses}
    counted = {pair: set(status.segments) for pair, status in by_pair.items() if status.look}
    kept = [v for v in votes if v.segment in counted.get((v.judge_kind, v.system, v.baseline), [v.segment])]
    scores = score_votes(kept, settings)
    found = [by_pair[pair] for pair in scores[COMPARISON].itertuples(index=False, name=None)]
    for row, one in zip(scores.index, found, strict=True):
        if one.look:  # A look leaves out the votes on a segment that came after those it wanted.
            score = "human" if one.judge_kind == HUMAN else KIND_LABELS[one.judge_kind]
            scores.loc[row, [score, "wins", "losses", "ties"]] = [one.human, one.wins, one.losses, one.ties]
    # The ordinary tests would each be one more look.
    return scores.assign(
        **{name: np.array([getattr(one, name) for one in found], float) for name in ("low", "high", "p")},
        **dict.fromkeys(("p_bootstrap", "p_sign", "more_segments"), np.nan),
        settled=[status.decision == WINNER for status in found],
        **{name: [getattr(status, name) for status in found] for name in ("judged", "look", "decision")},
    )


def score_recorded(sheet: Sheet, path: Path, settings: HumanSettings) -> pd.DataFrame | None:
    """The scores of a file that records its looks, or None if it records none."""
    if not (recorded := list(recorded_looks(sheet, path))):
        return None
    for caveat in {status.caveat for status, _ in recorded} - {""}:
        log.warning("warning: %s", caveat)
    statuses = [status for status, _ in recorded]
    if settings.confidence != HumanSettings.confidence:
        statuses = [status.at_level(1 - settings.confidence) for status in statuses]
    scores = score_looks([vote for _, votes in recorded for vote in votes], settings, statuses)
    ruled = {(one.judge_kind, frozenset((one.system, one.baseline))) for one in statuses}
    votes = (parse_row(row, path) for row in sheet.rows)
    others = [v for v in votes if (v.judge_kind, frozenset((v.system, v.baseline))) not in ruled]
    return pd.concat([scores, score_votes(others, settings)], ignore_index=True) if others else scores


def _status(
    pair: PairStatus, votes: pd.DataFrame, settings: HumanSettings, comparisons: int, test: PlannedTest
) -> PairStatus:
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
