"""What the metrics that run a neural model have in common."""

import logging
import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain, compress, groupby
from pathlib import Path
from typing import Any

import numpy as np

from mtdisparity.errors import Distrust, InputError
from mtdisparity.io.secrets import without_folders
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.costly import CostlyMetric, Item
from mtdisparity.threads import batches

SEGMENTS_PER_CALL = 64
LINES_PER_CALL = 1024
MUCH_CUT = 0.1
"""The share of a system's segments past a model's limit that voids its score."""
LOG_IN = "accept its terms on its page at huggingface.co, and run `hf auth login` or set HF_TOKEN"
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class NeuralMetric(CostlyMetric):
    model: str = ""
    """A name on the Hugging Face hub, or a path."""
    batch_size: int = 32
    revision: str = ""
    """A commit, tag or branch of a model on the hub. The default is its latest."""

    scale = 1
    gpus = 1

    def __post_init__(self) -> None:
        if self.batch_size < 1:
            raise InputError(f"the metric {self.name} needs a batch_size of at least 1")
        if self.revision and self.files():
            raise InputError(f"the metric {self.name} has a `revision`, but its model is a folder; remove it")

    def files(self) -> dict[str, str]:
        return {"model": self.model} if Path(self.model).exists() else {}

    @abstractmethod
    def snapshot(self) -> Path | None:
        """The model's folder in the hub's cache, which is named by its commit; None if the hub has none."""

    def commit(self) -> str | None:
        """The revision that is loaded, or None for a model in the user's own files."""
        if self.files():
            return None
        return snapshot.name if (snapshot := self.snapshot()) else self.revision or None

    def versions(self) -> dict[str, str]:
        return super().versions() | self.model_version()

    def model_version(self) -> dict[str, str]:
        return {"revision": commit} if (commit := self.commit()) else {}

    def model_signature(self) -> dict[str, str]:
        return {"model": without_folders(self.model), **self.model_version()}

    def in_parts(self, items: Sequence[Item], size: int = SEGMENTS_PER_CALL) -> Iterator[list[Item]]:
        """Whole segments, so that a source or reference is embedded once, and few, to fit in memory."""
        segments = [list(group) for _, group in groupby(items, lambda item: item.segment)]
        for part in batches(segments, size):
            yield [item for segment in part for item in segment]

    def require_module(self, module: str) -> None:
        if not find_spec(module):
            fix = 'run `pip install ".[neural]"` in the folder of mtdisparity'
            raise InputError(f"{self.label} needs the package {module.replace('_', '-')}; {fix}")

    @abstractmethod
    def overlong(self, items: Sequence[Item]) -> tuple[int, Sequence[bool]]:
        """The most tokens that the model reads, and for each item whether it has more."""

    def scoring_warnings(self, texts: Texts) -> dict[str, list[str]]:
        sources = texts.source if "source" in self.reads else [None] * texts.size
        used = texts.references if "references" in self.reads else []
        references = [tuple(filter(None, (lines[i] for lines in used))) for i in range(texts.size)]
        rows = [list(zip(sources, lines, references, strict=True)) for lines in texts.outputs.values()]
        distinct = list(dict.fromkeys(chain.from_iterable(rows)))
        limit, too_long = self.overlong([Item(0, *row) for row in distinct])
        cut_rows = set(compress(distinct, too_long))
        cut = np.array([[row in cut_rows for row in of_system] for of_system in rows])
        if not len(segments := np.flatnonzero(cut.any(axis=0))):
            return {}
        text = (
            f"{self.label} cuts {len(segments)} of {texts.size} segments at its model's limit of {limit} "
            f"tokens (the first is line {segments[0] + 1}), and ignores what follows; split those segments"
        )
        if systems := list(compress(texts.outputs, cut.mean(axis=1) >= MUCH_CUT)):
            text = Distrust(text, f"{self.label} reads only the start of long segments", systems, [self.name])
        return {system: [text] for system in compress(texts.outputs, map(any, cut))}

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Around the loading of a model by `transformers`, whose warnings still reach the user."""
        from transformers.utils import logging as their_logging

        their_logging.disable_progress_bar()
        for chatty in ("httpx", "httpx2", "sentence_transformers"):
            logging.getLogger(chatty).setLevel(logging.WARNING)
        reports, logger = _WeightReports(), their_logging.get_logger("transformers.modeling_utils")
        logger.addFilter(reports)
        try:
            yield
        except (OSError, ValueError, AssertionError, RuntimeError) as error:
            cause = str(error).strip().partition("\n")[0]
            fix = LOG_IN if "gated" in cause else "give `model` a name on the Hugging Face hub, or a folder"
            raise self.load_error(cause, fix) from error
        finally:
            logger.removeFilter(reports)
        if reports.missing:
            cause = f"its files lack weights such as {reports.missing[0]}, which would be random"
            raise self.load_error(cause, "download or save it again")

    def load_error(self, cause: str, fix: str) -> InputError:
        return InputError(f"{self.label} cannot load the model {self.model} ({cause}); {fix}")


def past_the_limit(tokenizer: Any, limit: int, items: Sequence[Item]) -> list[bool]:
    """For a model that reads each text apart, whether any text of each item has too many tokens."""
    texts = [(item.source or "", item.output, *item.references) for item in items]
    long_lines: set[str] = set()
    for lines in batches(dict.fromkeys(chain.from_iterable(texts)), LINES_PER_CALL):
        encoded = tokenizer(list(lines), truncation=False, verbose=False)["input_ids"]
        long_lines.update(line for line, tokens in zip(lines, encoded, strict=True) if len(tokens) > limit)
    return [not long_lines.isdisjoint(lines) for lines in texts]


class _WeightReports(logging.Filter):
    """Takes in what `transformers` says of a checkpoint's weights. Unused heads and a pooler don't matter."""

    def __init__(self) -> None:
        super().__init__()
        self.missing: list[str] = []

    def filter(self, record: logging.LogRecord) -> bool:
        report = _COLOUR.sub("", record.getMessage())
        # Since version 5 it prints a table, and before that a list.
        names = re.findall(r"^(\w.*?) +\| MISSING", report, re.MULTILINE)
        names += re.findall(r"'([\w.]+)'", report.partition("newly initialized:")[2])
        self.missing += [name for name in names if "pooler" not in name]
        return not (names or "UNEXPECTED" in report or "were not used" in report) or "MISMATCH" in report
