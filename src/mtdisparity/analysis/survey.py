"""The paper's question, asked of every judged pair: how often do people oppose a significant gain?"""

import pandas as pd

from mtdisparity.analysis.tables import PAIR, where
from mtdisparity.judgments.votes import HUMAN

EVERY_SET = "all"
COUNTS = ["pairs", "significant", "opposed", "significantly_opposed", "significantly_agreed"]


def survey(gains: pd.DataFrame, preferences: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """A row for each set and metric, and for all sets together. Both tables are corrected within each set.

    Among the pairs with a `significant` gain, `opposed` counts those where plain HUMAN leans the other way.
    """
    votes = where(preferences, judge_kind=HUMAN)[["set", *PAIR, "preference", "adjusted", "p_all_pairs"]]
    pairs = gains.merge(votes, on=["set", *PAIR], suffixes=("", "_people"))
    significant = pairs["p_all_pairs"] < alpha
    decided = significant & (pairs["p_all_pairs_people"] < alpha)
    along = pairs["gain"] * pairs["adjusted"].astype(float).fillna(pairs["preference"])
    counted = pairs[["set", "metric"]].assign(
        pairs=1,
        significant=significant,
        opposed=significant & (pairs["gain"] * pairs["preference"] < 0),
        significantly_opposed=decided & (along < 0),
        significantly_agreed=decided & (along > 0),
    )
    with_totals = pd.concat([counted, counted.assign(set=EVERY_SET)])
    return with_totals.groupby(["set", "metric"], sort=False, as_index=False)[COUNTS].sum()
