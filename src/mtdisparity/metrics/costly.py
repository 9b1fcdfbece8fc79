"""Metrics that ask a model or a program about each segment, and so ask about each distinct one once."""

import logging
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.metrics.base import BySystem, MeanMetric, Texts
from mtdisparity.smt.parallel import batches, progress

logger = logging.getLogger(__name__)

SEGMENTS_PER_CALL = 64


class Item(NamedTuple):
    segment: int
    """The first that has these texts, from 1."""
    source: str | None
    output: str
    references: tuple[str, ...]
    """Without the blank ones."""


@dataclass(frozen=True)
class CostlyMetric(MeanMetric):
    costly = True

    @abstractmethod
    def measure_items(self, items: Sequence[Item]) -> Sequence[float]:
        """A score for each item. Those of one segment come together."""

    def measure(self, texts: Texts) -> BySystem:
        sees = {*self.reads, *self.also_reads}
        numbers: dict[tuple[str | None, str, tuple[str, ...]], int] = {}
        items: list[Item] = []
        asked = np.empty((texts.size, len(texts.outputs)), np.intp)
        for index in range(texts.size):
            source = texts.source[index] if texts.source and "source" in sees else None
            references = tuple(
                lines[index] for lines in texts.references if lines[index] and "references" in sees
            )
            for system, lines in enumerate(texts.outputs.values()):
                asked[index, system] = numbers.setdefault((source, lines[index], references), len(items))
                if len(numbers) > len(items):
                    items.append(Item(index + 1, source, lines[index], references))
        logger.info("%s: scoring %d distinct outputs of %d", self.label, len(items), asked.size)
        scores = np.array(self.measure_items(items), np.float64)
        if (bad := np.flatnonzero(~np.isfinite(scores))).size:
            cause = f"the metric {self.name} gave {scores[bad[0]]} on segment {items[bad[0]].segment}"
            raise InputError(f"{cause}; it must give a finite number for every output")
        return texts.by_system(scores[asked])


@dataclass(frozen=True)
class NeuralMetric(CostlyMetric):
    model: str = ""
    """A name on the Hugging Face hub, or a path."""
    batch_size: int = 32

    scale = 1
    gpus = 1

    def __post_init__(self) -> None:
        if self.batch_size < 1:
            raise InputError(f"the metric {self.name} needs a batch_size of at least 1")

    def files(self) -> dict[str, str]:
        return {"model": self.model} if Path(self.model).exists() else {}

    def in_parts(self, items: Sequence[Item]) -> Iterator[list[Item]]:
        """Whole segments, so that a source or reference is embedded once, and few, to fit in memory."""
        segments = [list(group) for _, group in groupby(items, lambda item: item.segment)]
        for part in batches(progress(segments, self.label, "segments", len(segments)), SEGMENTS_PER_CALL):
            yield [item for segment in part for item in segment]

    def require_module(self, module: str) -> None:
        if not find_spec(module):
            fix = 'run `pip install ".[neural]"` in the folder of mtdisparity'
            raise InputError(f"{self.label} needs the package {module.replace('_', '-')}; {fix}")

    @contextmanager
    def loading(self) -> Iterator[None]:
        from transformers.utils import logging as their_logging

        their_logging.set_verbosity_error()
        their_logging.disable_progress_bar()
        for chatty in ("httpx", "sentence_transformers"):
            logging.getLogger(chatty).setLevel(logging.WARNING)
        try:
            yield
        except (OSError, ValueError, AssertionError) as error:
            cause = str(error).strip().partition("\n")[0]
            fix = "give `model` a name on the Hugging Face hub, or a folder"
            raise InputError(f"{self.label} cannot load the model {self.model} ({cause}); {fix}") from error
