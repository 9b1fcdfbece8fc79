"""BLEU, equal to sacreBLEU's. The corpus score is unsmoothed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mtdisparity.errors import InputError
from mtdisparity.metrics import SMOOTHINGS
from mtdisparity.metrics.base import BySystem, CasedMetric, Texts
from mtdisparity.metrics.blocks import Block, by_block
from mtdisparity.metrics.counting import ratio, signature, version_of
from mtdisparity.metrics.ngrams import count_matches, count_shared, count_totals

BLEU_ORDER = 4
SMOOTHING_SIGNATURES = {"floor": "floor[0.10]", "add-k": "add-k[1.00]"}
BLEU_COLUMNS = (
    "hypothesis_length",
    "reference_length",
    *(f"{kind}_{n}" for kind in ("matches", "totals") for n in range(1, BLEU_ORDER + 1)),
)


@dataclass(frozen=True)
class Bleu(CasedMetric):
    smoothing: str = "none"
    """Of segments' scores alone."""

    title = "BLEU"
    segmented = True
    columns = BLEU_COLUMNS

    def __post_init__(self) -> None:
        if self.smoothing not in SMOOTHINGS:
            raise InputError(f"unknown smoothing {self.smoothing!r}; choose from {', '.join(SMOOTHINGS)}")

    def count(self, texts: Texts) -> BySystem:
        texts = self.cased(texts)
        return texts.by_system(count_bleu(texts.words, texts.present))

    def corpus_score(self, totals: np.ndarray) -> np.ndarray:
        return bleu_from_statistics(totals)

    def segment_scores(self, counts: np.ndarray) -> np.ndarray:
        return bleu_from_statistics(counts, self.smoothing, effective_order=True)

    def details(self, totals: np.ndarray) -> dict[str, Any]:
        length, reference_length, *counts = map(int, totals)
        matches, ngrams = counts[:BLEU_ORDER], counts[BLEU_ORDER:]
        shortfall = 1 - reference_length / length if length else -math.inf
        return {
            "precisions": ratio(100 * np.array(matches), ngrams).tolist(),
            "bp": math.exp(shortfall) if length < reference_length else 1.0,
            "matches": matches,
            "totals": ngrams,
            "hypothesis_length": length,
            "reference_length": reference_length,
        }

    def signatures(self, texts: Texts) -> dict[str, str]:
        return {
            name: signature(
                nrefs=texts.reference_count,
                case=self.case,
                eff=name != self.name,
                tok=texts.segmenter.signature,
                smooth=SMOOTHING_SIGNATURES.get(smoothing, smoothing),
                version=version_of("sacrebleu"),
            )
            for name, smoothing in {self.name: "none", f"segment_{self.name}": self.smoothing}.items()
        }


def count_bleu(words: Sequence[Block], present: np.ndarray) -> np.ndarray:
    """BLEU_COLUMNS by segment and output. `present` is by segment and reference, and those come last."""
    texts = words[0].texts
    systems = texts - present.shape[1]

    def count(block: Block) -> np.ndarray:
        matches = count_matches(block, systems, range(systems, texts), BLEU_ORDER)
        return np.column_stack([block.lengths, matches.reshape(len(matches), -1)])

    lengths, wanted, matches = np.split(by_block(count, words), [systems, texts], axis=1)
    # The closest length. The quarter makes the shorter of two that are as close win.
    gaps = np.where(present[:, None], wanted[:, None] - lengths[..., None], np.inf)
    closest = np.take_along_axis(wanted, np.abs(gaps + 0.25).argmin(axis=-1), axis=1)
    return np.dstack(
        [lengths, closest, matches.reshape(*lengths.shape, -1), count_totals(lengths, BLEU_ORDER)]
    )


def pairwise_bleu(words: Iterable[Block]) -> NDArray[np.float64]:
    """At [i, j], the corpus BLEU of text i with text j as its reference."""

    def summed_counts(block: Block) -> np.ndarray:
        counts = np.empty((1, block.texts, block.texts, len(BLEU_COLUMNS)), np.int64)
        lengths = block.lengths.sum(axis=0)
        counts[..., 0], counts[..., 1] = lengths[:, None], lengths
        counts[..., 2 + BLEU_ORDER :] = count_totals(block.lengths, BLEU_ORDER).sum(axis=0)[:, None]
        counts[..., 2 : 2 + BLEU_ORDER] = count_shared(block, BLEU_ORDER)
        return counts

    return bleu_from_statistics(by_block(summed_counts, words).sum(axis=0))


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
