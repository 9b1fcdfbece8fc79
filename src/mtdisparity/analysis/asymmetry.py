"""Why a metric seems to follow a system's wins and not its losses.

The system with the better corpus score is ahead on most segments, won or lost. So each pair is turned to face
its leader, whichever is the baseline, and set beside what a metric blind to the votes would show.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mtdisparity.judgments.aggregate import by_comparison
from mtdisparity.metrics.scores import Scores

COLUMNS = [
    *("judge_kind", "metric", "won", "agreed_won", "agreed_won_by_gap", "lost", "agreed_lost"),
    *("agreed_lost_by_gap", "asymmetry", "asymmetry_by_gap"),
]


def asymmetry(asked: pd.DataFrame, metrics: Sequence[Scores]) -> pd.DataFrame:
    """In percent, on the decided comparisons whose scores differ. `won` and `lost` are the leaders'."""
    rows = []
    segments, outcomes = asked["segment"].to_numpy() - 1, asked["outcome"].to_numpy()
    pairs = by_comparison(asked)
    for kind in dict.fromkeys(kind for kind, *_ in pairs):
        for metric in metrics:
            merits = {system: metric.direction * metric.corpus(system) for system in metric.counts}
            tallies = [
                _tally(merits[a] - merits[b], metric.gain(a, b), segments[places], outcomes[places])
                for (its, a, b), places in pairs.items()
                if its == kind
            ]
            won, lost = np.sum(tallies, axis=0)
            if won[0] and lost[0]:
                on_won, on_lost = 100 * won[1:] / won[0], 100 * lost[1:] / lost[0]
                rows.append(
                    (kind, metric.name, int(won[0]), *on_won, int(lost[0]), *on_lost, *on_won - on_lost)
                )
    return pd.DataFrame(rows, columns=COLUMNS)


def _tally(gap: float, gains: np.ndarray, segments: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    """For the leader's wins, then its losses: how many, how many the metric follows, and by chance."""
    lead = np.sign(round(gap, 9))
    sides = np.sign(np.where(np.isnan(gains), 0, lead * gains))
    ahead = np.mean(sides[sides != 0] > 0) if sides.any() else 0.5
    by_metric, by_votes = sides[segments], lead * outcomes
    tally = []
    for outcome, chance in ((1, ahead), (-1, 1 - ahead)):
        cases = by_metric[(by_votes == outcome) & (by_metric != 0)]
        tally.append((len(cases), np.count_nonzero(cases == outcome), chance * len(cases)))
    return np.array(tally)
