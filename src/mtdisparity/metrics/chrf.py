"""chrF and chrF++, equal to sacreBLEU's, on unsegmented text."""

import string
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mtdisparity.metrics.base import BySystem, CasedMetric, Lines, Texts
from mtdisparity.metrics.blocks import Block, Encoder, as_characters, as_words, blocks_of, by_block
from mtdisparity.metrics.counting import ratio, signature, version_of
from mtdisparity.metrics.ngrams import count_matches, count_totals

CHRF_ORDER = 6
CHRF_BETA = 2


def _columns(prefix: str, orders: int) -> tuple[str, ...]:
    kinds = ("hypothesis", "reference", "matches")
    return tuple(f"{prefix}_{kind}_{n}" for n in range(1, orders + 1) for kind in kinds)


@dataclass(frozen=True)
class Chrf(CasedMetric):
    title = "chrF"
    columns = _columns("chrf", CHRF_ORDER)
    word_order: ClassVar[int] = 0

    def count(self, texts: Texts) -> BySystem:
        texts = self.cased(texts)
        everyone, systems = [*texts.outputs.values(), *texts.references], len(texts.outputs)
        counts = _count(everyone, systems, as_characters, CHRF_ORDER)
        if self.word_order:
            words = [[" ".join(map(_part_punctuation, line.split())) for line in lines] for lines in everyone]
            counts = np.concatenate([counts, _count(words, systems, as_words, self.word_order)], axis=-1)
        if len(texts.references) > 1:
            best = np.where(texts.present[:, None], chrf_from_statistics(counts), -1).argmax(axis=-1)
            counts = np.take_along_axis(counts, best[..., None, None], axis=2)
        return texts.by_system(counts[:, :, 0])

    def corpus_score(self, totals: np.ndarray) -> np.ndarray:
        return chrf_from_statistics(totals)

    def signatures(self, texts: Texts) -> dict[str, str]:
        about = signature(
            nrefs=texts.reference_count, case=self.case, eff=True, nc=CHRF_ORDER, nw=self.word_order
        )
        return {self.name: f"{about}|space:no|version:{version_of('sacrebleu')}"}


@dataclass(frozen=True)
class ChrfPlusPlus(Chrf):
    title = "chrF++"
    columns = _columns("chrf++", CHRF_ORDER) + _columns("chrf++_word", 2)
    word_order = 2


def _count(everyone: Sequence[Lines], systems: int, encode: Encoder, order: int) -> np.ndarray:
    """By segment, output and reference: for each n, the n-grams of either side, and their matches."""

    def count(block: Block) -> np.ndarray:
        references = range(systems, block.texts)
        matches = np.stack([count_matches(block, systems, [index], order) for index in references], axis=2)
        totals = count_totals(block.lengths, order)
        given, wanted = np.broadcast_arrays(totals[:, :systems, None], totals[:, None, systems:])
        # An order that the reference is too short to have does not count against the output.
        return np.stack([given * (wanted > 0), wanted, matches], axis=-1).reshape(*matches.shape[:-1], -1)

    return by_block(count, blocks_of(everyone, encode))


@lru_cache(maxsize=1 << 17)
def _part_punctuation(word: str) -> str:
    """One mark comes off a word: the last, or else the first."""
    if word[-1] in string.punctuation:
        return f"{word[:-1]} {word[-1]}"
    return f"{word[0]} {word[1:]}" if word[0] in string.punctuation else word


def chrf_from_statistics(counts: ArrayLike) -> NDArray[np.float64]:
    """chrF2 (Popović, 2015), 0 to 100, over the orders that both sides have."""
    values = np.asarray(counts, dtype=np.float64)
    hypothesis, reference, matches = values[..., 0::3], values[..., 1::3], values[..., 2::3]
    orders = ((hypothesis > 0) & (reference > 0)).sum(axis=-1)
    precision = ratio(ratio(matches, hypothesis).sum(axis=-1), orders)
    recall = ratio(ratio(matches, reference).sum(axis=-1), orders)
    return 100 * ratio((1 + CHRF_BETA**2) * precision * recall, CHRF_BETA**2 * precision + recall)
