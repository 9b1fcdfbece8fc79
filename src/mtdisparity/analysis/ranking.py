"""Ranking metrics by their agreement with the judges, with the statistics of WMT's metrics task."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.analysis.agreement import calibrate_ties
from mtdisparity.analysis.settings import Settings
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.permutation import correlation_tests, sign_flip_p, significance_ranks, sum_tests
from mtdisparity.study.model import Study

COLUMNS = [
    *("metric", "system_pearson", "segment_pearson", "acc_eq", "spa", "rank"),
    *("system_pearson_rank", "segment_pearson_rank", "tie_threshold"),
    *("judge_kind", "systems", "segments", "comparisons"),
]
SPA_DRAWS = 4000


class Gold(NamedTuple):
    """What one kind of judge found. Higher is better, and NaN is not judged."""

    totals: pd.Series
    """By system."""
    ratings: np.ndarray | None
    """By system and segment. Votes give none."""
    leads: np.ndarray
    """By pair of systems, in the order of `_leads`, and segment."""


def metric_ranking(
    study: Study, judged: pd.DataFrame, votes: pd.DataFrame, settings: Settings
) -> pd.DataFrame:
    """From the judges' scores of systems and their votes by segment. `rank` is by acc_eq, the best first."""
    frames = []
    for kind, of_kind in judged[judged["system"].isin(study.order)].groupby("judge_kind"):
        fullest = of_kind[of_kind["measure"] == of_kind["measure"].iloc[0]].set_index("system").sort_index()
        if study.scores and len(fullest) >= settings.min_systems:
            gold = _gold(study, kind, fullest, votes[votes["judge_kind"] == kind])
            frames.append(rank_metrics(list(study.scores.values()), gold, settings).assign(judge_kind=kind))
    return (
        pd.concat(frames, ignore_index=True).reindex(columns=COLUMNS)
        if frames
        else pd.DataFrame(columns=COLUMNS)
    )


def rank_metrics(metrics: Sequence[Scores], gold: Gold, settings: Settings) -> pd.DataFrame:
    systems, test = list(gold.totals.index), (settings.draws, settings.human.seed)
    merits = np.array([[m.direction * m.segments[system] for system in systems] for m in metrics])
    totals = np.array([[m.direction * _total(m, system) for system in systems] for m in metrics])
    # Metrics can be set against each other only on the outputs that all of them have scored.
    merits[:, np.isnan(merits).any(axis=0)] = np.nan
    judged = ~np.isnan(gold.leads + _leads(merits[0]))
    if not judged.any():
        return pd.DataFrame()
    gains = [_leads(merit) for merit in merits]
    thresholds, credit = zip(*(_pairs_right(gain, gold.leads, judged) for gain in gains), strict=True)
    tests = {
        "acc_eq": sum_tests(np.array(credit), *test),
        "system_pearson": correlation_tests(gold.totals.to_numpy(), totals, *test),
    }
    if gold.ratings is not None:
        rated = ~np.isnan(gold.ratings + merits[0])
        tests["segment_pearson"] = correlation_tests(gold.ratings[rated], merits[:, rated], *test)
    by_judges, *by_metrics = _confidence([gold.leads, *gains], judged, settings)
    found = pd.DataFrame({"metric": [metric.name for metric in metrics], "tie_threshold": thresholds})
    found["spa"] = 1 - np.abs(np.array(by_metrics) - by_judges).mean(axis=1)
    for name, (values, p_values) in tests.items():
        found[name] = values
        found["rank" if name == "acc_eq" else f"{name}_rank"] = significance_ranks(
            values, p_values, settings.alpha
        )
    found = found.assign(systems=len(systems), segments=judged.any(axis=0).sum(), comparisons=judged.sum())
    return found.sort_values("acc_eq", ascending=False, kind="stable")


def _gold(study: Study, kind: str, systems: pd.DataFrame, votes: pd.DataFrame) -> Gold:
    totals, segments = systems["direction"] * systems["score"], range(1, study.size + 1)
    ratings = study.judgments.mean_ratings()
    ratings = ratings[(ratings["judge_kind"] == kind) & (ratings["protocol"] == systems["protocol"].iloc[0])]
    if len(ratings):
        table = (
            ratings.pivot(index="system", columns="segment", values="score") * ratings["direction"].iloc[0]
        )
        merits = table.reindex(index=totals.index, columns=segments).to_numpy(float)
        return Gold(totals, merits, _leads(merits))
    outcomes = np.full((len(totals), len(totals), study.size), np.nan)
    votes = votes[votes["system"].isin(totals.index) & votes["baseline"].isin(totals.index)]
    first, second = (totals.index.get_indexer(votes[side]) for side in ("system", "baseline"))
    outcomes[first, second, votes["segment"] - 1] = votes["outcome"]
    outcomes[second, first, votes["segment"] - 1] = -votes["outcome"]
    return Gold(totals, None, outcomes[np.triu_indices(len(totals), 1)])


def _total(metric: Scores, system: str) -> float:
    return metric.given_totals[system] if system in metric.given_totals else metric.corpus(system)


def _leads(merits: np.ndarray) -> np.ndarray:
    first, second = np.triu_indices(len(merits), 1)
    return merits[first] - merits[second]  # Not rounded: at WMT, only equal scores are a tie.


def _pairs_right(gains: np.ndarray, leads: np.ndarray, judged: np.ndarray) -> tuple[float, np.ndarray]:
    """The best threshold for ties, and what each comparison then adds to acc_eq (Deutsch et al., 2023)."""
    pairs = judged.sum(axis=0)
    weights = 1 / (pairs[np.nonzero(judged)[1]] * np.count_nonzero(pairs))
    gain, outcome = gains[judged], np.sign(leads[judged])
    _, threshold = calibrate_ties(gain, outcome, weights)
    return threshold, weights * (np.sign(gain) * (np.abs(gain) > threshold) == outcome)


def _confidence(leads: Sequence[np.ndarray], judged: np.ndarray, settings: Settings) -> np.ndarray:
    """The judged pairs' p-values, which soft pairwise accuracy compares (Thompson et al., 2024)."""
    chosen = np.ix_(judged.any(axis=1), judged.any(axis=0))
    differences = np.concatenate([np.where(judged, own, 0)[chosen] for own in leads])
    return sign_flip_p(differences, SPA_DRAWS, settings.human.seed).reshape(len(leads), -1)
