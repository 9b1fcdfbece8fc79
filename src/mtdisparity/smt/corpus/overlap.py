"""How much of a test set also occurs in the texts that a system learned from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from mtdisparity.io.lines import iter_lines, iter_parallel
from mtdisparity.text.segmenters import Segmenter

ORDERS = range(1, 5)
BATCH_LINES = 50_000

Ngram = tuple[str, ...]


@dataclass(frozen=True)
class Overlap:
    """What was found: segments, numbered from 1, and the references' n-grams."""

    sources: set[int] = field(default_factory=set)
    references: set[int] = field(default_factory=set)
    pairs: set[int] = field(default_factory=set)
    ngrams: set[Ngram] = field(default_factory=set)

    @property
    def segments(self) -> set[int]:
        return self.sources | self.references

    def __or__(self, other: "Overlap") -> "Overlap":
        return Overlap(
            self.sources | other.sources,
            self.references | other.references,
            self.pairs | other.pairs,
            self.ngrams | other.ngrams,
        )


class OverlapFinder:
    """Holds the test set and streams other texts past it, so memory does not grow with them.

    Lines are compared without their spaces, which tokenizers add and remove.
    """

    def __init__(self, source: Path, references: Sequence[Path], segmenter: Segmenter) -> None:
        rows = list(iter_parallel([source, *references]))
        self.size = len(rows)
        self._segmenter = segmenter
        self._sources = _index((number, row[0]) for number, row in enumerate(rows, 1))
        self._references = _index((number, line) for number, row in enumerate(rows, 1) for line in row[1:])
        lines = segmenter.segment([line for row in rows for line in row[1:]])
        self._running_ngrams = [ngram for line in lines for ngram in _ngrams(line)]
        self._ngrams = set(self._running_ngrams)

    def search(self, target: Path, source: Path | None = None) -> Overlap:
        """Look through a target-language text, and its source side if it has one."""
        rows = iter_parallel([target, source]) if source else ((line, "") for line in iter_lines(target))
        found = Overlap()
        while batch := list(islice(rows, BATCH_LINES)):
            for translation, text in batch:
                sources = self._sources.get(text.replace(" ", ""), set())
                references = self._references.get(translation.replace(" ", ""), set())
                found.sources.update(sources)
                found.references.update(references)
                found.pairs.update(sources & references)
            for line in self._segmenter.segment([row[0] for row in batch]):
                found.ngrams.update(self._ngrams.intersection(_ngrams(line)))
        return found

    def ngram_share(self, found: Overlap, order: int) -> float | None:
        """The percentage of the references' running n-grams that were found."""
        seen = [ngram in found.ngrams for ngram in self._running_ngrams if len(ngram) == order]
        return 100 * sum(seen) / len(seen) if seen else None


def _index(numbered_lines: Iterable[tuple[int, str]]) -> dict[str, set[int]]:
    index: dict[str, set[int]] = {}
    for number, line in numbered_lines:
        if line:
            index.setdefault(line.replace(" ", ""), set()).add(number)
    return index


def _ngrams(line: str) -> list[Ngram]:
    tokens = line.split()
    tails = [tokens[start:] for start in range(max(ORDERS))]
    return [ngram for order in ORDERS for ngram in zip(*tails[:order], strict=False)]
