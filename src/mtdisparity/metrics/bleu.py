"""BLEU, equal to sacreBLEU's. The corpus score is unsmoothed."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mtdisparity.errors import InputError
from mtdisparity.metrics import SMOOTHINGS
from mtdisparity.metrics.base import BySystem, Metric, Texts
from mtdisparity.metrics.counting import count_with, ratio

BLEU_ORDER = 4
BLEU_COLUMNS = (
    "hypothesis_length",
    "reference_length",
    *(f"{kind}_{n}" for kind in ("matches", "totals") for n in range(1, BLEU_ORDER + 1)),
)


@dataclass(frozen=True)
class Bleu(Metric):
    smoothing: str = "none"
    """Of segments' scores alone."""

    title = "BLEU"
    segmented = True
    columns = BLEU_COLUMNS

    def __post_init__(self) -> None:
        if self.smoothing not in SMOOTHINGS:
            raise InputError(f"unknown smoothing {self.smoothing!r}; choose from {', '.join(SMOOTHINGS)}")

    def count(self, texts: Texts) -> BySystem:
        counter = _sacrebleu(smooth_method="none")
        return {
            system: count_with(counter, tokens, texts.reference_tokens)
            for system, tokens in texts.output_tokens.items()
        }

    def corpus_score(self, totals: np.ndarray) -> np.ndarray:
        return bleu_from_statistics(totals)

    def segment_scores(self, counts: np.ndarray) -> np.ndarray:
        return bleu_from_statistics(counts, self.smoothing, effective_order=True)

    def details(self, totals: np.ndarray) -> dict[str, Any]:
        result = _sacrebleu(smooth_method="none")._compute_score_from_stats(totals.tolist())
        return {
            "precisions": result.precisions,
            "bp": result.bp,
            "matches": result.counts,
            "totals": result.totals,
            "hypothesis_length": result.sys_len,
            "reference_length": result.ref_len,
        }

    def signatures(self, texts: Texts) -> dict[str, str]:
        scorers = {
            self.name: _sacrebleu(smooth_method="none"),
            f"segment_{self.name}": _sacrebleu(smooth_method=self.smoothing, effective_order=True),
        }
        for scorer in scorers.values():
            scorer.tokenizer_signature, scorer.num_refs = texts.segmenter.signature, len(texts.references)
        return {name: str(scorer.get_signature()) for name, scorer in scorers.items()}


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
        log_precisions = np.where(counted, np.log(ratio(matches, totals)), 0)
        log_brevity = np.minimum(0, 1 - values[..., 1] / values[..., 0])
        scores = 100 * np.exp(log_brevity + log_precisions.sum(axis=-1) / counted.sum(axis=-1))
    return np.where(has_match, np.minimum(scores, 100), 0.0)


def _sacrebleu(**options: Any) -> Any:
    from sacrebleu.metrics import BLEU

    return BLEU(tokenize="none", force=True, **options)
