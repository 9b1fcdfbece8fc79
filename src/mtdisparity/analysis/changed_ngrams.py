"""The words and short phrases that a system gets right more often, or less often, than the baseline.

This is the n-gram analysis of compare-mt (Neubig et al., 2019). An n-gram is right as often as both the
output and a reference of its segment have it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

import pandas as pd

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
        references = zip(*study.texts.reference_tokens, strict=True)
        wanted = [reduce(or_, map(_ngrams, lines)) for lines in references]
        theirs = _matches(study.texts.output_tokens[study.baseline], wanted)
        for system in study.order[1:]:
            ours = _matches(study.texts.output_tokens[system], wanted)
            for ahead, behind in ((ours, theirs), (theirs, ours)):
                for ngram, lines in _leads(ahead, behind):
                    mine, other = len(ours.get(ngram, ())), len(theirs.get(ngram, ()))
                    text = _as_written(ngram, [reference[lines[0] - 1] for reference in study.references])
                    figures = mine, other, (mine + 1) / (mine + other + 2)
                    rows.append(Change(system, study.baseline, text, *figures, " ".join(map(str, lines))))
    return pd.DataFrame(rows, columns=Change._fields)


def _ngrams(line: str) -> Counter[Ngram]:
    tokens = line.split()
    orders = (zip(*(tokens[start:] for start in range(n)), strict=False) for n in range(1, LONGEST + 1))
    return Counter(chain.from_iterable(orders))


def _matches(lines: Sequence[str], wanted: Sequence[Counter[Ngram]]) -> dict[Ngram, list[int]]:
    """For each n-gram, the line number of each match."""
    found: dict[Ngram, list[int]] = defaultdict(list)
    for number, (given, right) in enumerate(zip(map(_ngrams, lines), wanted, strict=True), 1):
        for ngram in given.keys() & right.keys():
            found[ngram] += [number] * min(given[ngram], right[ngram])
    return found


def _as_written(ngram: Ngram, references: Sequence[str]) -> str:
    """Without the spaces that the segmenter put in."""
    found = re.search(" ?".join(map(re.escape, ngram)), "\n".join(references))
    return found[0] if found else " ".join(ngram)


def _leads(ahead: dict[Ngram, list[int]], behind: dict[Ngram, list[int]]) -> list[tuple[Ngram, list[int]]]:
    """The n-grams with the clearest leads, and their lines. Of overlapping ones, the first stands for all."""
    ranked = sorted(
        ((len(behind.get(ngram, ())) + 1) / (len(lines) + 1), -len(ngram), ngram)
        for ngram, lines in ahead.items()
        if len(lines) - len(behind.get(ngram, ())) >= FEWEST and _is_phrase(ngram)
    )
    kept: list[tuple[Ngram, list[int]]] = []
    for *_, ngram in ranked:
        lines = list(Counter(ahead[ngram]) - Counter(behind.get(ngram, ())))
        if not any(set(ngram) & set(other) and set(lines) <= set(shown) for other, shown in kept):
            kept.append((ngram, lines))
        if len(kept) == KEPT:
            break
    return kept


def _is_phrase(ngram: Ngram) -> bool:
    """Whether it begins and ends with a word, and not with punctuation."""
    return all(any(map(str.isalnum, token)) for token in (ngram[0], ngram[-1]))
