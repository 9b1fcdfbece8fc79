"""Whole systems: their scores, the differences between them, and the pairs where metric and judges part."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from mtdisparity.human.aggregate import COMPARISON, win_ratios
from mtdisparity.meta.settings import Settings
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.bootstrap import Resampled, difference, resample
from mtdisparity.stats.corrections import adjust

ALL = "all"
"""The whole test set. Any other scope is a kind of judge, and means the segments that it judged."""
DIFFERENCE_COLUMNS = ["metric", "scope", "system", "baseline", "segments", "gain", "low", "high", "p"]
DISPARITY_COLUMNS = [
    *("judge_kind", "metric", "system", "baseline", "opposite_on", "significant", "significant_uncorrected"),
    *("gain_all", "p_all", "p_all_adjusted", "gain_judged", "p_judged", "p_judged_adjusted"),
    *("preference", "p_judges", "p_judges_adjusted", "wins", "losses", "ties"),
    *("votes_won", "votes_lost", "votes_tied"),
]


def score_systems(
    metrics: Sequence[Scores], order: Sequence[str], judged: pd.DataFrame, settings: Settings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each system's scores, and each pair's differences, on all segments and on the judged ones."""
    everything = tuple(range(1, len(metrics[0].segments[order[0]]) + 1))
    # Comparisons on the same segments share their draws, which is most of the work.
    wanted: dict[tuple[int, ...], list[tuple[str, tuple[str, ...]]]] = defaultdict(list)
    wanted[everything] += [(ALL, (system,)) for system in order]
    wanted[everything] += [(ALL, (system, baseline)) for baseline, system in combinations(order, 2)]
    for kind, rows in judged.groupby("judge_kind"):
        wanted[tuple(np.unique(rows["segment"]))] += [(kind, (system,)) for system in order]
    for (kind, system, baseline), rows in judged.groupby(COMPARISON):
        wanted[tuple(rows["segment"])].append((kind, (system, baseline)))

    scores, differences = [], []
    for segments, requests in wanted.items():
        systems = list(dict.fromkeys(system for _, names in requests for system in names))
        rows = np.array(segments) - 1
        counts = {(m.name, system): m.statistics(system).select(rows) for m in metrics for system in systems}
        drawn = resample(counts, settings.draws, settings.human.seed)
        for metric in metrics:
            scored = int(np.count_nonzero(~np.isnan(metric.segments[systems[0]][rows])))
            for scope, names in requests if scored else ():
                sides: list[Resampled] = [drawn[metric.name, name] for name in names]
                row = (metric.name, scope, *names, scored)
                if len(sides) == 1:
                    scores.append((*row, sides[0].score, *sides[0].interval(settings.confidence)))
                else:
                    better, worse = sides[:: metric.direction]
                    differences.append((*row, *difference(better, worse, settings.confidence)))
    pairs = pd.DataFrame(differences, columns=DIFFERENCE_COLUMNS)
    pairs["p_adjusted"] = pairs.groupby(["metric", "scope"])["p"].transform(adjust, settings.correction)
    columns = ["metric", "scope", "system", "segments", "score", "low", "high"]
    return pd.DataFrame(scores, columns=columns), pairs


def judged_scores(comparisons: pd.DataFrame, ratings: pd.DataFrame, baseline: str) -> pd.DataFrame:
    """The judges' scores of whole systems, in each measure that the judgments allow, the fullest first.

    `mean_rating` is the mean of domain means of absolute scores, `win_ratio` needs systems to have met
    each other, and `preference` is HUMAN's formula against the baseline.
    """
    rows = []
    for (kind, system), rated in ratings.groupby(["judge_kind", "system"]):
        rows.append((kind, "mean_rating", system, rated.groupby("domain")["score"].mean().mean(), len(rated)))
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
    return pd.DataFrame(rows, columns=["judge_kind", "measure", "system", "score", "n"])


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
