"""Whole systems as the judges scored them, and the pairs where a metric and the judges part."""

import pandas as pd

from mtdisparity.human.aggregate import win_ratios

ALL = "all"
"""The whole test set. Any other scope is a kind of judge, and means the segments that it judged."""
DISPARITY_COLUMNS = [
    *("judge_kind", "metric", "system", "baseline", "opposite_on", "significant", "significant_uncorrected"),
    *("gain_all", "p_all", "p_all_adjusted", "gain_judged", "p_judged", "p_judged_adjusted"),
    *("preference", "p_judges", "p_judges_adjusted", "wins", "losses", "ties"),
    *("votes_won", "votes_lost", "votes_tied"),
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
                met = pairs[(pairs["system"] == system) | (pairs["baseline"] == system)]
                rows.append((kind, "win_ratio", system, ratio, (met["votes_won"] + met["votes_lost"]).sum()))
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


def find_disparities(comparisons: pd.DataFrame, differences: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """Pairs in which a metric prefers `system` and the judges prefer `baseline`, the clearest first.

    A pair is significant if, on all segments or on the judged ones, the metric's test and the judges' sign
    test both are, each corrected over all the pairs that it was run on.
    """
    tests = differences.set_index(["metric", "scope", "system", "baseline"]).to_dict("index")
    found = []
    for pair in comparisons[comparisons["preference"] != 0].itertuples():
        # Each row is turned so that the judges are against its system.
        turn = -1 if pair.preference > 0 else 1
        judges = {
            "judge_kind": pair.judge_kind,
            "preference": turn * pair.preference,
            "p_judges": pair.p_sign,
            "p_judges_adjusted": pair.p_adjusted,
            "ties": pair.ties,
            "votes_tied": pair.votes_tied,
        }
        for sides in (("system", "baseline"), ("wins", "losses"), ("votes_won", "votes_lost")):
            judges |= {name: getattr(pair, side) for name, side in zip(sides, sides[::turn], strict=True)}
        for metric in differences["metric"].unique():
            row, opposite = judges | {"metric": metric}, {}
            for name, scope in (("all", ALL), ("judged", pair.judge_kind)):
                if test := tests.get((metric, scope, pair.system, pair.baseline)):
                    row |= {f"gain_{name}": turn * test["gain"], f"p_{name}": test["p"]}
                    row[f"p_{name}_adjusted"] = test["p_adjusted"]
                    if turn * test["gain"] > 0:
                        opposite[name] = test
            if opposite:
                raw = max(pair.p_sign, min(test["p"] for test in opposite.values()))
                adjusted = max(pair.p_adjusted, min(test["p_adjusted"] for test in opposite.values()))
                row["opposite_on"] = "both" if len(opposite) == 2 else next(iter(opposite))
                row |= {"significant": adjusted < alpha, "significant_uncorrected": raw < alpha}
                found.append(((adjusted >= alpha, raw, pair.p_sign), row))
    found.sort(key=lambda entry: entry[0])
    return pd.DataFrame([row for _, row in found], columns=DISPARITY_COLUMNS)
