"""Metrics that ask a model or a program about each segment, and so ask about each distinct one once."""

import logging
import math
import sys
from abc import abstractmethod
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, fields
from typing import Any, ClassVar, NamedTuple

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.checksums import digest
from mtdisparity.metrics.base import BySystem, Counted, MeanMetric, Texts
from mtdisparity.metrics.segment_cache import RESCORE_VARIABLE, Result, SegmentCache, to_rescore
from mtdisparity.threads import progress

logger = logging.getLogger(__name__)

NO_BEARING = ("name", "lower_is_better", "batch_size", "timeout", "concurrency", "environment")
"""Options that leave a segment's score as it is."""
SECONDS_WITHOUT_BAR = 2


class Item(NamedTuple):
    """What a costly metric sees of one output of one segment."""

    segment: int
    """The first that has these texts, from 1."""
    source: str | None
    output: str
    references: tuple[str, ...]
    """Without the blank ones."""
    context: tuple[tuple[str, Any], ...] = ()
    """What else it is told, such as the languages, by name."""


Results = Generator[tuple[Item, Result], None, None]


class InvalidScores(InputError):
    """The scores that have arrived in this run can't be trusted after all, and must not be kept."""


@dataclass(frozen=True)
class CostlyMetric(MeanMetric):
    """A metric whose score for a segment takes long, and so is cached."""

    costly = True
    counts_shared_gaps = True
    method_version: ClassVar[int] = 1
    """Raise it when a change to the metric's code changes scores. No other change makes users pay again."""

    @abstractmethod
    def measure_items(self, items: Sequence[Item]) -> Results:
        """Each item with its result, in any order, as soon as it is known. Items come in segment order."""

    def context(self, texts: Texts, index: int) -> Mapping[str, Any]:
        """What it is told of this segment beside the texts, in hashable values."""
        return {}

    def cache_version(self) -> str | None:
        """A hash of all that a score depends on beside its item. None if that can't be known."""
        ignored = (*NO_BEARING, *self.files())  # A file counts by its content.
        # Defaults count too, since a release may change them.
        options = {one.name: getattr(self, one.name) for one in fields(self) if one.name not in ignored}
        kind = type(self).__name__.lower()
        return f"{kind}-{digest([self.method_version, options, self.dependencies()])[:16]}"

    def measure(self, texts: Texts) -> BySystem:
        return _scores(texts, self._results(texts))

    def counted(self, texts: Texts) -> Counted:
        results, systems = self._results(texts), list(texts.outputs)
        errors: dict[str, list[dict[str, Any]]] = {}
        for place, result in enumerate(results):
            index, column = divmod(place, len(systems))
            for error in result.errors:
                errors.setdefault(systems[column], []).append({"segment": index + 1, **error})
        return self.on_shared_segments(_scores(texts, results))._replace(errors=errors)

    def _results(self, texts: Texts) -> list[Result]:
        """By segment and then system. Failures are not saved, so the next run tries them again."""
        items = list(self._items(texts))
        keys = [digest(item[1:])[:32] for item in items]
        cache = SegmentCache(self.cache_version())
        known = {} if self.name in to_rescore() else cache.read(set(keys))
        first = dict(zip(reversed(keys), reversed(items), strict=True))
        new = {first[key]: key for key in keys if key not in known}
        cached = f"; {len(known):,} are cached ({RESCORE_VARIABLE}={self.name} would score them again)"
        logger.info(
            "%s: scoring %d new and distinct outputs of %d%s",
            *(self.label, len(new), len(items), cached if known else ""),
        )
        if new:
            try:
                with closing(self.measure_items(list(new))) as arriving:
                    for item, result in _with_progress(arriving, self.label, len(new)):
                        self.require_in_range(result.score, f"segment {item.segment}")
                        known[new[item]] = result
                        if not math.isnan(result.score):
                            cache.save(new[item], result)
            except InvalidScores:
                cache.discard()
                raise
        return [known[key] for key in keys]

    def _items(self, texts: Texts) -> Iterator[Item]:
        sees = {*self.reads, *self.also_reads}
        for index in range(texts.size):
            source = texts.source[index] if texts.source and "source" in sees else None
            references = tuple(
                lines[index] for lines in texts.references if lines[index] and "references" in sees
            )
            context = tuple(self.context(texts, index).items())
            for lines in texts.outputs.values():
                yield Item(index + 1, source, lines[index], references, context)


def _scores(texts: Texts, results: Sequence[Result]) -> BySystem:
    return texts.by_system(np.array([result.score for result in results], float).reshape(texts.size, -1))


def _with_progress(results: Results, label: str, total: int) -> Iterable[tuple[Item, Result]]:
    """A bar on a terminal or in a notebook, and a line now and then in a log."""
    if logger.isEnabledFor(logging.INFO) and not sys.stderr.isatty():
        return progress(results, label, "outputs", total)
    from tqdm import tqdm

    return tqdm(results, label, total, unit=" outputs", delay=SECONDS_WITHOUT_BAR)
