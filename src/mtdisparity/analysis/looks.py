"""Pairs that are judged under the stopping rule, which has its own interval and p."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mtdisparity.analysis.gains import Row, corrected_pairs
from mtdisparity.analysis.pairs import turned
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.tables import PAIR
from mtdisparity.judgments.looks import Standing
from mtdisparity.stats.stopping import WINNER
from mtdisparity.study.model import Study


def corrected_for_looks(
    pairs: pd.DataFrame, standings: Sequence[Standing], baseline: str, settings: Settings
) -> pd.DataFrame:
    """The pairs with `p_adjusted`, and the rule's `decision`, `look` and `caveat` where it applies.

    The rule allows for the looks and for the number of systems. Any other test of its votes would be one more
    look, so those are left empty.
    """
    by_pair = {(one.judge_kind, frozenset((one.system, one.baseline))): one for one in standings}
    ruled = {}
    for pair in pairs.itertuples() if standings else ():
        if standing := by_pair.get((pair.judge_kind, frozenset((pair.system, pair.baseline)))):
            row = _as_row(standing.at_level(settings.alpha))
            ruled[pair.Index] = row if standing.baseline == pair.baseline else turned(row)
    table = corrected_pairs(pairs.assign(p=pairs["p"].drop(list(ruled))), ["judge_kind"], baseline, settings)
    table = table.assign(decision="", look=np.nan, caveat="")
    for place, row in ruled.items():
        table.loc[place, list(row)] = list(row.values())
    return table


def without_stopping_rule(segment_votes: pd.DataFrame, study: Study) -> pd.DataFrame:
    """The votes of the other pairs. A further test of these would be a look that the rule has not planned."""
    for one in study.judgments.standings:
        is_of_pair = segment_votes[list(PAIR)].isin([one.system, one.baseline]).all(axis=1)
        segment_votes = segment_votes[~is_of_pair | (segment_votes["judge_kind"] != one.judge_kind)]
    return segment_votes


def _as_row(standing: Standing) -> Row:
    tested = {"adjusted": standing.human, "low": standing.low, "high": standing.high}
    tested |= dict.fromkeys(("p", "p_adjusted", "p_all_pairs"), standing.p)
    tested |= dict.fromkeys(("p_sign", "error", "freedom"))
    row: Row = {name: np.nan if value is None else value for name, value in tested.items()}
    row |= {"decision": standing.decision, "look": standing.look, "caveat": standing.caveat}
    row |= {"settled": standing.decision == WINNER, "more_segments": pd.NA}
    if standing.look:
        row |= {"preference": standing.human, "segments": len(standing.segments), "units": standing.units}
        row |= {"wins": standing.wins, "losses": standing.losses, "ties": standing.ties}
    return row
