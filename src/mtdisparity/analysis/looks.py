"""Pairs that are judged under the stopping rule, which has its own interval and p."""

import numpy as np
import pandas as pd

from mtdisparity.analysis.gains import Row, corrected_pairs
from mtdisparity.analysis.settings import Settings
from mtdisparity.judgments.looks import Standing
from mtdisparity.stats.stopping import WINNER
from mtdisparity.study.model import Study


def corrected_for_looks(pairs: pd.DataFrame, study: Study, settings: Settings) -> pd.DataFrame:
    """With `p_adjusted`, and the rule's `decision`, `look` and `caveat` where it applies.

    The rule allows for the looks and for the number of systems. Any other test of its votes would be one more
    look, so those are left empty.
    """
    standings = study.judgments.standings
    by_pair = {(one.judge_kind, frozenset((one.system, one.baseline))): one for one in standings}
    ruled = {
        row.Index: _as_row(standing.against(row.baseline).at_level(settings.alpha))
        for row in (pairs.itertuples() if standings else ())
        if (standing := by_pair.get((row.judge_kind, frozenset((row.system, row.baseline)))))
    }
    table = corrected_pairs(
        pairs.assign(p=pairs["p"].drop(list(ruled))), ["judge_kind"], study.baseline, settings
    )
    table = table.assign(decision="", look=np.nan, caveat="")
    for place, row in ruled.items():
        table.loc[place, list(row)] = list(row.values())
    return table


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
