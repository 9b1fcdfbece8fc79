"""How often each metric sides with the judges, by segment, by size of gain, and by system."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.settings import Settings
from mtdisparity.judgments.aggregate import by_comparison
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.counts import Statistics
from mtdisparity.stats.jackknife import decide_rate
from mtdisparity.stats.shares import share

RELATIONS = ["concordant", "discordant", "metric_tie", "judges_tie", "both_tie"]
SEGMENT_COLUMNS = [
    *("judge_kind", "metric", "system", "baseline", "n", *RELATIONS, "tau_b", "tau_b_low", "tau_b_high"),
    *("accuracy", "accuracy_low", "accuracy_high", "accuracy_calibrated", "tie_threshold"),
    *("always_tie", "coin_flip", "always_winner"),
]
BAND_COLUMNS = ["judge_kind", "metric", "above", "up_to", "n", "agreed", "low", "high", "tied", "disagreed"]
SYSTEM_COLUMNS = [
    *("judge_kind", "measure", "metric", "scope", "systems", "pearson", "spearman"),
    *("pairs", "accuracy", "inverted"),
]


def relations(gain: np.ndarray, outcome: np.ndarray) -> np.ndarray:
    """A row a comparison, true in the one of `RELATIONS` that holds."""
    metric_tie, judges_tie = gain == 0, outcome == 0
    ties = [metric_tie & ~judges_tie, judges_tie & ~metric_tie, metric_tie & judges_tie]
    return np.column_stack([gain * outcome > 0, gain * outcome < 0, *ties])


def tau_b(counts: np.ndarray) -> np.ndarray:
    """Kendall's (1945) tau-b from counts of `RELATIONS`, pairing only outputs of the same segment."""
    concordant, discordant, metric_tie, judges_tie = np.moveaxis(counts[..., :4].astype(float), -1, 0)
    decided = concordant + discordant
    with np.errstate(invalid="ignore"):
        return (concordant - discordant) / np.sqrt((decided + metric_tie) * (decided + judges_tie))


def calibrate_ties(
    gain: np.ndarray, outcome: np.ndarray, weights: np.ndarray | None = None
) -> tuple[float, float]:
    """The best accuracy if gains up to a threshold are ties (Deutsch et al., 2023), and that threshold."""
    sizes, groups = np.unique(np.append(np.abs(gain), 0), return_inverse=True)
    weights = np.ones(len(gain)) if weights is None else weights
    concordant = weights * (gain * outcome > 0)
    change = np.bincount(groups[:-1], weights * (outcome == 0) - concordant, minlength=len(sizes))
    correct = np.round(concordant.sum() + np.cumsum(change), 10)  # Of equals, the smallest threshold wins.
    return float(100 * correct.max() / weights.sum()), float(sizes[correct.argmax()])


def segment_agreement(asked: pd.DataFrame, metrics: Sequence[Scores], settings: Settings) -> pd.DataFrame:
    """A row for each metric over all pairs of systems (empty `system`), then for each pair."""
    rows = []
    outcomes, units = asked["outcome"].to_numpy(), asked["unit"].to_numpy()
    by_kind, by_pair = by_comparison(asked, ["judge_kind"]), by_comparison(asked)
    for metric in metrics:
        gains = asked[f"delta_{metric.name}"].to_numpy()
        for (kind,), places in by_kind.items():
            chosen = {("", ""): places} | {
                tuple(pair): of for (its, *pair), of in by_pair.items() if its == kind
            }
            scored = {pair: of.start + np.flatnonzero(~np.isnan(gains[of])) for pair, of in chosen.items()}
            found = [
                {"judge_kind": kind, "metric": metric.name, "system": system, "baseline": baseline}
                | _agreement(gains[of], outcomes[of], units[of], settings)
                for (system, baseline), of in scored.items()
                if of.size
            ]
            if found:
                (pooled, *pairs), of = found, scored["", ""]
                interval = tau_interval(relations(gains[of], outcomes[of]), asked.iloc[of], settings)
                pooled["tau_b_low"], pooled["tau_b_high"] = interval
                pooled["always_winner"] = sum(row["always_winner"] * row["n"] for row in pairs) / len(of)
            rows += found
    return pd.DataFrame(rows, columns=SEGMENT_COLUMNS)


def _agreement(
    gain: np.ndarray, outcome: np.ndarray, units: np.ndarray, settings: Settings
) -> dict[str, Any]:
    counts = relations(gain, outcome).sum(axis=0)
    accuracy = share(np.sign(gain) == outcome, units, settings.confidence)
    calibrated, threshold = calibrate_ties(gain, outcome)
    losses, ties, wins = 100 * np.bincount(outcome + 1, minlength=3) / len(gain)
    return dict(zip(RELATIONS, counts, strict=True)) | {
        "n": len(gain),
        "tau_b": float(tau_b(counts)),
        "accuracy": accuracy.percent,
        "accuracy_low": accuracy.low,
        "accuracy_high": accuracy.high,
        "accuracy_calibrated": calibrated,
        "tie_threshold": threshold,
        "always_tie": ties,
        "coin_flip": (wins + losses) / 2,
        "always_winner": max(wins, losses),
    }


def tau_interval(found: np.ndarray, items: pd.DataFrame, settings: Settings) -> tuple[float, float]:
    """From each comparison's `RELATIONS`, and its `segment` and `unit` in `items`."""
    test = decide_rate(Statistics(found, tau_b), items["segment"].to_numpy(), items["unit"].to_numpy())
    low, high = np.clip(test.interval(settings.alpha), -1, 1)
    return low, high


def gain_bands(asked: pd.DataFrame, metrics: Sequence[Scores], settings: Settings) -> pd.DataFrame:
    """For each band of gain, whichever side has it: how often the judges chose that side too."""
    rows = []
    for metric in metrics:
        edges = [*(round(metric.point * edge, 9) for edge in sorted(settings.gain_bands)), np.inf]
        for (kind,), places in by_comparison(asked, ["judge_kind"]).items():
            gain, outcome, units = (
                asked[c].to_numpy()[places] for c in (f"delta_{metric.name}", "outcome", "unit")
            )
            for above, up_to in pairwise(edges):
                band = (np.abs(gain) > above) & (np.abs(gain) <= up_to)
                verdict = pd.Series(np.sign(gain[band]) * outcome[band])
                agreed = share(verdict > 0, units[band], settings.confidence)
                others = 100 * (verdict == 0).mean(), 100 * (verdict < 0).mean()
                rows.append((kind, metric.name, above, up_to, *agreed, *others))
    return pd.DataFrame(rows, columns=BAND_COLUMNS)


def system_agreement(
    scores: pd.DataFrame, judges: pd.DataFrame, metrics: Sequence[Scores], min_systems: int
) -> pd.DataFrame:
    """Pearson, Spearman and pairwise accuracy (Kocmi et al., 2021) against the judges' fullest measure."""
    rows = []
    for kind, of_kind in judges.groupby("judge_kind"):
        measure = of_kind["measure"].iloc[0]
        by_system = of_kind[of_kind["measure"] == measure].set_index("system")
        judged = by_system["direction"] * by_system["score"]
        for metric in metrics:
            for scope in (ALL, kind):
                scored = scores[(scores["metric"] == metric.name) & (scores["scope"] == scope)]
                both = pd.concat([metric.direction * scored.set_index("system")["score"], judged], axis=1)
                if len(both := both.dropna().round(9)) < min_systems:
                    continue
                first, second = np.triu_indices(len(both), 1)
                by_metric, by_judges = np.sign(both.to_numpy()[first] - both.to_numpy()[second]).T
                correlations = both.corr().iloc[0, 1], both.rank().corr().iloc[0, 1]
                orders = len(first), 100 * np.mean(by_metric == by_judges), np.sum(by_metric * by_judges < 0)
                rows.append((kind, measure, metric.name, scope, len(both), *correlations, *orders))
    return pd.DataFrame(rows, columns=SYSTEM_COLUMNS)
