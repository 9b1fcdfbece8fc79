"""How often people agree with each other. No metric can be expected to follow single votes more closely."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from statistics import fmean

import numpy as np
import pandas as pd

from mtdisparity.analysis.agreement import RELATIONS, relations, tau_b, tau_interval
from mtdisparity.analysis.settings import Settings
from mtdisparity.judgments.aggregate import COMPARISON, TALLIES
from mtdisparity.judgments.ratings import Rating, by_output
from mtdisparity.study.model import Study

COLUMNS = ["judge_kind", "n", *RELATIONS, "tau_b", "tau_b_low", "tau_b_high", "accuracy"]


def judged_twice(study: Study, asked: pd.DataFrame) -> pd.DataFrame:
    """The rows of `asked` that were judged twice, with the share of pairs of votes in each relation."""
    won, lost, tied = asked.loc[(several := asked[TALLIES].sum(axis=1) > 1), TALLIES].to_numpy(float).T
    one_tie = tied * (won + lost)
    pairs = np.column_stack(
        [won * (won - 1) + lost * (lost - 1), 2 * won * lost, one_tie, one_tie, tied * (tied - 1)]
    )
    frames = [pd.DataFrame(pairs / pairs.sum(axis=1, keepdims=True), asked.index[several], RELATIONS)]
    rated, single = _two_ratings(study.judgments.ratings, study.size), asked[~several]
    groups = single.groupby(COMPARISON, observed=True).indices.items() if rated else ()
    for (kind, system, baseline), places in groups:
        if (kind, system) in rated and (kind, baseline) in rated:
            segments = single["segment"].to_numpy()[places] - 1
            first, second = _two_leads(rated[kind, system][segments], rated[kind, baseline][segments])
            both = ~np.isnan(first)
            found = relations(first[both], second[both]).astype(np.float32)
            frames.append(pd.DataFrame(found, single.index[places[both]], RELATIONS))
    return pd.concat(frames).sort_index().join(asked[["judge_kind", "segment", "unit"]])


def judge_agreement(twice: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """A row for each kind of judge, in the terms of `segment_agreement`: one vote predicts the other."""
    rows = []
    for kind, items in twice.groupby("judge_kind", observed=True):
        shares = items[RELATIONS].to_numpy(float)
        counts, interval = shares.sum(axis=0), tau_interval(shares, items, settings)
        accuracy = 100 * (items["concordant"] + items["both_tie"]).mean()
        rows.append((kind, len(items), *counts, float(tau_b(counts)), *interval, accuracy))
    return pd.DataFrame(rows, columns=COLUMNS)


def _two_ratings(ratings: Iterable[Rating], size: int) -> dict[tuple[str, str], np.ndarray]:
    """By kind of judge and system: for each segment, two judges' numbers and their scores, or NaN.

    Only the first protocol counts. Ratings that name no judge are taken to be different people's.
    """
    found: dict[tuple[str, str], np.ndarray] = defaultdict(lambda: np.full((size, 2, 2), np.nan))
    protocols: dict[str, str] = {}
    numbers: dict[str | int, int] = defaultdict(count().__next__)
    for output, given in by_output(ratings).items():
        scores = defaultdict(list)
        for place, rating in enumerate(given):
            scores[numbers[rating.judge or place]].append(rating.score)
        if protocols.setdefault(output.judge_kind, output.protocol) == output.protocol and len(scores) > 1:
            two = [(judge, fmean(own)) for judge, own in scores.items()][:2]
            found[output.judge_kind, output.system][output.segment - 1] = two
    return dict(found)


def _two_leads(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """Two leads for each segment, paired so that no judge has a part in both."""
    crossed = (ours[:, :, 0] == theirs[:, ::-1, 0]).any(axis=1, keepdims=True)
    return np.round(ours[:, :, 1] - np.where(crossed, theirs[:, ::-1, 1], theirs[:, :, 1]), 9).T
