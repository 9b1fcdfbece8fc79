"""Scores from per-segment counts, for many subsets or bootstrap samples at once.

Counts add up over segments. Each function takes them on the last axis, and gives what sacreBLEU gives.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

BLEU_ORDER = 4
CHRF_ORDER = 6
CHRF_BETA = 2
BLEU_COLUMNS = (
    "hypothesis_length",
    "reference_length",
    *(f"{kind}_{n}" for kind in ("matches", "totals") for n in range(1, BLEU_ORDER + 1)),
)
CHRF_COLUMNS = tuple(
    f"chrf_{kind}_{n}" for n in range(1, CHRF_ORDER + 1) for kind in ("hypothesis", "reference", "matches")
)


def bleu_from_statistics(
    counts: ArrayLike, smoothing: str = "none", effective_order: bool = False
) -> NDArray[np.float64]:
    """BLEU (Papineni et al., 2002), 0 to 100, with a smoothing of Chen and Cherry (2014).

    With `effective_order`, the orders that a hypothesis is too short to have are left out of the mean.

    >>> float(bleu_from_statistics([20, 22, 18, 15, 12, 9, 20, 19, 18, 17]).round(2))
    64.03
    """
    values = np.asarray(counts, dtype=np.float64)
    matches, totals = values[..., 2 : 2 + BLEU_ORDER], values[..., 2 + BLEU_ORDER :]
    has_match = matches.any(axis=-1)
    if smoothing == "add-k":
        above_unigrams = np.arange(BLEU_ORDER) > 0
        matches, totals = matches + above_unigrams, totals + above_unigrams
    elif smoothing == "floor":
        matches = np.where(matches == 0, 0.1, matches)
    elif smoothing == "exp":
        matches = np.where(matches == 0, 0.5 ** np.cumsum(matches == 0, axis=-1), matches)
    elif smoothing != "none":
        raise ValueError(f"unknown smoothing {smoothing!r}")
    counted = (totals > 0) | (not effective_order)
    with np.errstate(divide="ignore", invalid="ignore"):
        log_precisions = np.where(counted, np.log(_ratio(matches, totals)), 0)
        log_brevity = np.minimum(0, 1 - values[..., 1] / values[..., 0])
        scores = 100 * np.exp(log_brevity + log_precisions.sum(axis=-1) / counted.sum(axis=-1))
    return np.where(has_match, scores, 0.0)


def chrf_from_statistics(counts: ArrayLike) -> NDArray[np.float64]:
    """chrF2 (Popović, 2015), 0 to 100, over the orders that both sides have."""
    values = np.asarray(counts, dtype=np.float64)
    hypothesis, reference, matches = values[..., 0::3], values[..., 1::3], values[..., 2::3]
    orders = ((hypothesis > 0) & (reference > 0)).sum(axis=-1)
    precision = _ratio(_ratio(matches, hypothesis).sum(axis=-1), orders)
    recall = _ratio(_ratio(matches, reference).sum(axis=-1), orders)
    return 100 * _ratio((1 + CHRF_BETA**2) * precision * recall, CHRF_BETA**2 * precision + recall)


def corpus_scores(columns: Any, rows: Any = slice(None)) -> dict[str, float]:
    """The corpus scores of some rows of a segment table, given as a data frame or a mapping of columns."""

    def summed(names: tuple[str, ...]) -> list[float]:
        return [np.asarray(columns[name])[rows].sum() for name in names]

    scores = {}
    if "bleu" in columns:
        scores["bleu"] = float(bleu_from_statistics(summed(BLEU_COLUMNS)))
    if "ribes" in columns:
        scores["ribes"] = float(np.asarray(columns["ribes"])[rows].mean())
    if "chrf" in columns:
        scores["chrf"] = float(chrf_from_statistics(summed(CHRF_COLUMNS)))
    return scores


def _ratio(numerator: ArrayLike, denominator: ArrayLike) -> NDArray[np.float64]:
    """A quotient that is 0 where the denominator is."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(np.greater(denominator, 0), np.divide(numerator, denominator), 0.0)
