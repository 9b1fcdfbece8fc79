"""The words and short phrases that a system gets right more often, or less often, than the baseline.

This is the n-gram analysis of compare-mt (Neubig et al., 2019). An n-gram is right as often as both the
output and a reference of its segment have it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.blocks import Block, by_block
from mtdisparity.metrics.ngrams import placed_matches
from mtdisparity.study.model import Study

LONGEST, KEPT, FEWEST = 4, 25, 2
"""The tokens of an n-gram; the n-grams kept in each direction; and the least change that is listed."""

Ngram = tuple[str, ...]


class Change(NamedTuple):
    system: str
    baseline: str
    ngram: str
    matches: int
    baseline_matches: int
    share: float
    """The system's share of both sides' matches, with one added to each so that rare n-grams rank lower."""
    lines: str
    """The segments in which the side that is ahead has more matches."""


def changed_ngrams(study: Study) -> pd.DataFrame:
    """For each system's first run, the largest gains and then the largest losses."""
    rows: list[Change] = []
    if study.references and len(study.order) > 1:
        matches = _Matches(study.texts, study.order)
        for place, system in enumerate(study.order[1:], 1):
            for ngram, totals, lines in (*matches.leads(place, 0), *matches.leads(0, place)):
                mine, other = int(totals[place]), int(totals[0])
                text = _as_written(ngram, [reference[lines[0] - 1] for reference in study.references])
                figures = mine, other, (mine + 1) / (mine + other + 2)
                rows.append(Change(system, study.baseline, text, *figures, " ".join(map(str, lines))))
    return pd.DataFrame(rows, columns=Change._fields)


class _Matches:
    """Each output's matches of the references' n-grams. A place is that of a token among all of theirs."""

    def __init__(self, texts: Texts, systems: Sequence[str]) -> None:
        outputs, references = list(map(list(texts.outputs).index, systems)), texts.reference_tokens

        def count(block: Block) -> np.ndarray:
            found = placed_matches(block, len(texts.outputs), range(len(texts.outputs), block.texts), LONGEST)
            return np.stack([of_order[outputs] for of_order in found], dtype=np.int32).T

        self.counts = by_block(count, texts.words)
        """By place, output and n."""
        segments = [list(filter(None, " ".join(lines).split(" "))) for lines in zip(*references, strict=True)]
        self.lines = np.repeat(np.arange(len(segments)) + 1, list(map(len, segments)))
        self.tokens, self.words = pd.factorize(np.array(list(chain.from_iterable(segments)), object))
        is_word = np.array([any(map(str.isalnum, word)) for word in self.words], bool)[self.tokens]
        self.orders = []
        """For each n: each place's n-gram as a number, and by number a place and each output's matches."""
        numbers = np.zeros(len(self.tokens), np.int64)
        for n in range(LONGEST):
            numbers = numbers[: len(self.tokens[n:])] * len(self.words) + self.tokens[n:]
            _, places, numbers = np.unique(numbers, return_index=True, return_inverse=True)
            totals = np.array([np.bincount(numbers, own) for own in self.counts[: len(numbers), :, n].T])
            is_listed = is_word[places] & is_word[places + n] & (totals.max(axis=0) >= FEWEST)
            self.orders.append((numbers, places[is_listed], totals[:, is_listed]))

    def leads(self, ahead: int, behind: int) -> list[tuple[Ngram, np.ndarray, list[int]]]:
        """The n-grams with the clearest leads, with their matches and lines.

        They begin and end with a word. Of overlapping ones, the first stands for all.
        """
        kept: list[tuple[Ngram, np.ndarray, list[int]]] = []
        for _, _, ngram, column in sorted(self._ranks(ahead, behind)):
            numbers, places, totals = self.orders[n := len(ngram) - 1]
            found = np.flatnonzero(numbers == numbers[places[column]])
            lines = self.lines[found[self.counts[found, ahead, n] > self.counts[found, behind, n]]].tolist()
            if not any(set(ngram) & set(other) and set(lines) <= set(shown) for other, _, shown in kept):
                kept.append((ngram, totals[:, column], lines))
            if len(kept) == KEPT:
                break
        return kept

    def _ranks(self, ahead: int, behind: int) -> Iterator[tuple[float, int, Ngram, int]]:
        for n, (_, places, totals) in enumerate(self.orders, 1):
            columns = np.flatnonzero(totals[ahead] - totals[behind] >= FEWEST)
            ratios = (totals[behind, columns] + 1) / (totals[ahead, columns] + 1)
            ngrams = self.words[self.tokens[places[columns, None] + np.arange(n)]].tolist()
            for ratio, ngram, column in zip(ratios.tolist(), ngrams, columns.tolist(), strict=True):
                yield ratio, -n, tuple(ngram), column


def _as_written(ngram: Ngram, references: Sequence[str]) -> str:
    """Without the spaces that the segmenter put in."""
    found = re.search(" ?".join(map(re.escape, ngram)), "\n".join(references))
    return found[0] if found else " ".join(ngram)
