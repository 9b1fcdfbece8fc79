"""Whether the judges prefer one of two systems: HUMAN, with the test that decides."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from mtdisparity.analysis.ballots import Ballots, JudgedPairs, Pair
from mtdisparity.analysis.gains import TEST_COLUMNS, Row
from mtdisparity.analysis.suite import Suite
from mtdisparity.judgments.aggregate import COMPARISON, POWER, by_comparison, pair_tallies
from mtdisparity.processes import map_in_processes, processes_for
from mtdisparity.stats.jackknife import mean_over_sets
from mtdisparity.threads import batches

SAME, ALLOWED, UNNAMED, CONFOUNDED = "same judge", "allowed for", "unnamed", "confounded"
"""The values of the column `raters`. Each judge saw both outputs; or different people rated them, and that is
allowed for. There is no test where ratings name no judge, or where each system has judges of its own."""
COLUMNS = ["adjusted", "raters", *TEST_COLUMNS, "reversed_by_judge"]
_PAIRS_AT_ONCE = 250

Votes = Mapping[str, pd.DataFrame]
"""By set, the votes by segment."""


def tested_pairs(suite: Suite, judged: Mapping[str, JudgedPairs], votes: Votes, alpha: float) -> pd.DataFrame:
    """HUMAN and its uncorrected test, averaged over the sets, for each pair that has votes in all of them."""

    def ballots(name: str, of: pd.DataFrame) -> Iterator[tuple[Pair, Ballots]]:
        return judged[name].ballots(of, partial(suite.units_of, name))

    (first_set, first_votes), *other_sets = votes.items()
    others = [dict(ballots(name, of)) for name, of in other_sets]

    def row_of(pair: Pair, sets: Sequence[Ballots]) -> Row:
        return (
            dict(zip(COMPARISON, pair, strict=True))
            | decide_preference(sets, alpha)
            | {"preference": np.mean([100 * one.outcomes.mean() for one in sets])}
            | {"segments": sum(len(one.outcomes) for one in sets), "unit": suite.unit}
        )

    def tested(spans: Sequence[slice]) -> list[Row]:
        return [
            row_of(pair, [first, *(other[pair] for other in others)])
            for pair, first in ballots(first_set, first_votes.iloc[spans[0].start : spans[-1].stop])
            if all(pair in other for other in others)
        ]

    parts = batches(by_comparison(first_votes).values(), _PAIRS_AT_ONCE)
    rows = [row for part in map_in_processes(tested, parts, processes_for(suite.lines)) for row in part]
    return pd.DataFrame(rows, columns=[*COMPARISON, "segments", "preference", *COLUMNS])


def with_tallies(tests: pd.DataFrame, segment_votes: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """One set's tests, with each pair's wins, losses and ties, and how many more segments it needs."""
    table = pair_tallies(segment_votes).rename(columns={"human": "preference"})
    table = table.merge(tests[[*COMPARISON, *COLUMNS]], on=COMPARISON)
    needed = pd.array([_segments_needed(row, alpha) for row in table.itertuples()], "Int64")
    return table.assign(settled=table["p"] < alpha, more_segments=needed)


def decide_preference(sets: Sequence[Ballots], alpha: float) -> Row:
    """The test of a pair's HUMAN, from its ballots in each set."""
    test = mean_over_sets([ballots.jackknife() for ballots in sets]).test()
    raters = ALLOWED if any(ballots.has_two_raters for ballots in sets) else SAME
    if any(ballots.names_no_judge for ballots in sets):
        raters = UNNAMED
    elif raters == ALLOWED and math.isnan(test.error) and (test.units > 1 or math.isnan(test.gain)):
        raters = CONFOUNDED
    if raters in (UNNAMED, CONFOUNDED):
        test = test._replace(gain=math.nan, error=math.nan, freedom=math.nan)
    row = test.as_row(alpha)
    changes = (change / len(sets) for ballots in sets for change in ballots.without_each_judge())
    is_reversed = row["p"] < alpha and any((test.gain + change) * test.gain < 0 for change in changes)
    # No lead can be larger than winning every segment.
    limit = max(100, abs(test.gain))
    interval = {end: float(np.clip(row[end], -limit, limit)) for end in ("low", "high")}
    return row | interval | {"adjusted": test.gain, "raters": raters, "reversed_by_judge": bool(is_reversed)}


def _segments_needed(test: Any, alpha: float) -> int | None:
    """How many more segments give the test 80% power, if the lead and its spread stay as they are.

    None if the lead is under one standard error, as it may then well be 0.
    """
    if test.p < alpha:
        return 0
    if not 0 < test.error <= abs(test.adjusted):
        return None
    z = NormalDist().inv_cdf
    # The half-width of the interval has Student's t, which is wider than z on a few units.
    needed_lead = (test.high - test.low) / 2 + z(POWER) * test.error
    return max(1, math.ceil(test.segments * ((needed_lead / test.adjusted) ** 2 - 1)))
