"""Pairs that are judged under the stopping rule, which has its own interval and p."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mtdisparity.analysis.gains import Row, corrected_pairs
from mtdisparity.analysis.pairs import turned
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.tables import PAIR
from mtdisparity.judgments.looks import PairStatus
from mtdisparity.stats.stopping import WINNER
from mtdisparity.study.model import Study


def corrected_for_looks(
    pairs: pd.DataFrame, statuses: Sequence[PairStatus], baseline: str, settings: Settings
) -> pd.DataFrame:
    """The pairs with `p_adjusted`, and the rule's `decision`, `look` and `caveat` where it applies.

    The rule allows for the looks and for the number of systems. Any other test of its votes would be one more
    look, so those are left empty.
    """
    by_pair = {(one.judge_kind, frozenset((one.system, one.baseline))): one for one in statuses}
    ruled = {}
    for pair in pairs.itertuples() if statuses else ():
        if status := by_pair.get((pair.judge_kind, frozenset((pair.system, pair.baseline)))):
            row = _as_row(status.at_level(settings.alpha))
            ruled[pair.Index] = row if status.baseline == pair.baseline else turned(row)
    table = corrected_pairs(pairs.assign(p=pairs["p"].drop(list(ruled))), ["judge_kind"], baseline, settings)
    table = table.assign(decision="", look=np.nan, caveat="")
    for place, row in ruled.items():
        table.loc[place, list(row)] = list(row.values())
    return table


def without_stopping_rule(segment_votes: pd.DataFrame, study: Study) -> pd.DataFrame:
    """The votes of the other pairs. A further test of these would be a look that the rule has not planned."""
    for one in study.judgments.statuses:
        is_of_pair = segment_votes[list(PAIR)].isin([one.system, one.baseline]).all(axis=1)
        segment_votes = segment_votes[~is_of_pair | (segment_votes["judge_kind"] != one.judge_kind)]
    return segment_votes


def _as_row(status: PairStatus) -> Row:
    tested = {"adjusted": status.human, "low": status.low, "high": status.high}
    tested |= dict.fromkeys(("p", "p_adjusted", "p_all_pairs"), status.p)
    tested |= dict.fromkeys(("p_sign", "error", "freedom"))
    row: Row = {name: np.nan if value is None else value for name, value in tested.items()}
    row |= {"decision": status.decision, "look": status.look, "caveat": status.caveat}
    row |= {"settled": status.decision == WINNER, "more_segments": pd.NA}
    if status.look:
        row |= {"preference": status.human, "segments": len(status.segments), "units": status.units}
        row |= {"wins": status.wins, "losses": status.losses, "ties": status.ties}
    return row
