"""Whole systems as the judges scored them, and the pairs where a metric and the judges part."""

import numpy as np
import pandas as pd

from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.pairs import against
from mtdisparity.judgments.aggregate import win_ratios

DISPARITY_COLUMNS = [
    *("judge_kind", "metric", "system", "baseline", "opposite_on", "significant", "significant_uncorrected"),
    *("gain_all", "p_all", "p_all_adjusted", "gain_judged", "p_judged", "p_judged_adjusted"),
    *("preference", "p_judges", "p_judges_adjusted", "wins", "losses", "ties"),
    *("votes_won", "votes_lost", "votes_tied", "adjusted"),
]


def judged_scores(comparisons: pd.DataFrame, ratings: pd.DataFrame, baseline: str) -> pd.DataFrame:
    """The judges' scores of whole systems, in each measure that the judgments allow, the fullest first.

    `mean_rating` is for the first protocol of ratings and `mean_rating_<protocol>` for any other, `win_ratio`
    needs systems to have met each other, and `preference` is HUMAN's formula against the baseline.
    """
    rows = []
    first = ratings.groupby("judge_kind")["protocol"].first()
    for row in ratings.itertuples():
        measure = "mean_rating" if row.protocol == first[row.judge_kind] else f"mean_rating_{row.protocol}"
        rows.append((row.judge_kind, measure, row.system, row.score, row.n))
    for kind, pairs in comparisons.groupby("judge_kind"):
        if (pairs["baseline"] != baseline).any():
            for system, ratio in sorted(win_ratios(pairs).items()):
                met = (pairs["system"] == system) | (pairs["baseline"] == system)
                rows.append(
                    (kind, "win_ratio", system, ratio, (pairs["votes_won"] + pairs["votes_lost"])[met].sum())
                )
        against = pairs[pairs["baseline"] == baseline]
        if len(against):
            rows.append((kind, "preference", baseline, 0.0, against["segments"].max()))
        rows += [
            (kind, "preference", row.system, row.preference, row.segments) for row in against.itertuples()
        ]
    judged = pd.DataFrame(rows, columns=["judge_kind", "measure", "system", "score", "n"])
    # The rows of ratings come first, in their own order.
    scales = ratings[["protocol", "direction"]].reindex(judged.index)
    return judged.assign(
        protocol=scales["protocol"].fillna(""), direction=scales["direction"].fillna(1).astype(int)
    )


def find_disparities(comparisons: pd.DataFrame, gains: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """Pairs in which a metric prefers `system` and the judges lean toward `baseline`, the clearest first.

    A pair is significant if the judges' test is, and the metric's on all segments or on the judged ones, each
    corrected over all the pairs that it was run on.
    """
    tests = {(row.metric, row.scope, row.system, row.baseline): row for row in gains.itertuples()}
    found, metrics = [], gains["metric"].unique()
    leaning = comparisons.assign(lean=lean(comparisons, alpha))
    for stored in leaning[leaning["lean"] != 0].itertuples():
        pair = against(stored, stored.system if stored.lean > 0 else stored.baseline)
        judges = pair._asdict() | {"p_judges": pair.p, "p_judges_adjusted": pair.p_all_pairs}
        p_judges, p_judges_adjusted = (1 if pd.isna(p) else p for p in (pair.p, pair.p_all_pairs))
        for metric in metrics:
            row, opposite = judges | {"metric": metric}, {}
            for name, scope in (("all", ALL), ("judged", pair.judge_kind)):
                if test := tests.get((metric, scope, stored.system, stored.baseline)):
                    test = against(test, pair.baseline)
                    row |= {f"gain_{name}": test.gain, f"p_{name}": test.p}
                    row[f"p_{name}_adjusted"] = test.p_all_pairs
                    if test.gain > 0:
                        opposite[name] = test
            if opposite:
                raw = max(p_judges, min(test.p for test in opposite.values()))
                adjusted = max(p_judges_adjusted, min(test.p_all_pairs for test in opposite.values()))
                row["opposite_on"] = "both" if len(opposite) == 2 else next(iter(opposite))
                row |= {"significant": adjusted < alpha, "significant_uncorrected": raw < alpha}
                found.append(((adjusted >= alpha, raw, p_judges), row))
    found.sort(key=lambda entry: entry[0])
    return pd.DataFrame([row for _, row in found], columns=DISPARITY_COLUMNS)


def lean(comparisons: pd.DataFrame, alpha: float) -> pd.Series:
    """The side that the judges take: that of their significant lead, or else that of the plain votes."""
    tested = comparisons["adjusted"].where(comparisons["p"] < alpha)
    return np.sign(tested.astype(float).fillna(comparisons["preference"].astype(float)))
