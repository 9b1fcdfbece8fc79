"""Why a metric seems to follow a system's wins and not its losses.

The system with the better corpus score is ahead on most segments, won or lost. So each pair is turned to face
its leader, whichever is the baseline, and set beside what a metric blind to the votes would show.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mtdisparity.metrics.scores import Scores

COLUMNS = [
    *("judge_kind", "metric", "won", "agreed_won", "agreed_won_by_gap", "lost", "agreed_lost"),
    *("agreed_lost_by_gap", "asymmetry", "asymmetry_by_gap"),
]


def asymmetry(asked: pd.DataFrame, metrics: Sequence[Scores]) -> pd.DataFrame:
    """In percent, on the decided comparisons whose scores differ. `won` and `lost` are the leaders'."""
    rows = []
    for kind, items in asked[asked["outcome"] != 0].groupby("judge_kind"):
        for metric in metrics:
            pairs = items.groupby(["system", "baseline"])
            won, lost = np.sum([_tally(metric, a, b, of_pair) for (a, b), of_pair in pairs], axis=0)
            if won[0] and lost[0]:
                on_won, on_lost = 100 * won[1:] / won[0], 100 * lost[1:] / lost[0]
                rows.append(
                    (kind, metric.name, int(won[0]), *on_won, int(lost[0]), *on_lost, *on_won - on_lost)
                )
    return pd.DataFrame(rows, columns=COLUMNS)


def _tally(metric: Scores, system: str, baseline: str, items: pd.DataFrame) -> np.ndarray:
    """For the leader's wins, then its losses: how many, how many the metric follows, and by chance."""
    lead = np.sign(round(metric.direction * (metric.corpus(system) - metric.corpus(baseline)), 9))
    sides = np.sign(np.nan_to_num(lead * metric.gain(system, baseline)))
    ahead = np.mean(sides[sides != 0] > 0) if sides.any() else 0.5
    by_metric, by_votes = sides[items["segment"].to_numpy() - 1], lead * items["outcome"].to_numpy()
    tally = []
    for outcome, chance in ((1, ahead), (-1, 1 - ahead)):
        cases = by_metric[(by_votes == outcome) & (by_metric != 0)]
        tally.append((len(cases), np.count_nonzero(cases == outcome), chance * len(cases)))
    return np.array(tally)
