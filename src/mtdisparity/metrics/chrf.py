"""chrF, equal to sacreBLEU's, on unsegmented text."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mtdisparity.metrics.base import BySystem, Metric, Texts
from mtdisparity.metrics.counting import count_with, ratio

CHRF_ORDER = 6
CHRF_BETA = 2
CHRF_COLUMNS = tuple(
    f"chrf_{kind}_{n}" for n in range(1, CHRF_ORDER + 1) for kind in ("hypothesis", "reference", "matches")
)


@dataclass(frozen=True)
class Chrf(Metric):
    title = "chrF"
    columns = CHRF_COLUMNS

    def count(self, texts: Texts) -> BySystem:
        from sacrebleu.metrics import CHRF

        return {
            system: count_with(CHRF(), lines, texts.references) for system, lines in texts.outputs.items()
        }

    def corpus_score(self, totals: np.ndarray) -> np.ndarray:
        return chrf_from_statistics(totals)

    def signatures(self, texts: Texts) -> dict[str, str]:
        from sacrebleu.metrics import CHRF

        scorer = CHRF()
        scorer.num_refs = len(texts.references)
        return {self.name: str(scorer.get_signature())}


def chrf_from_statistics(counts: ArrayLike) -> NDArray[np.float64]:
    """chrF2 (Popović, 2015), 0 to 100, over the orders that both sides have."""
    values = np.asarray(counts, dtype=np.float64)
    hypothesis, reference, matches = values[..., 0::3], values[..., 1::3], values[..., 2::3]
    orders = ((hypothesis > 0) & (reference > 0)).sum(axis=-1)
    precision = ratio(ratio(matches, hypothesis).sum(axis=-1), orders)
    recall = ratio(ratio(matches, reference).sum(axis=-1), orders)
    return 100 * ratio((1 + CHRF_BETA**2) * precision * recall, CHRF_BETA**2 * precision + recall)
