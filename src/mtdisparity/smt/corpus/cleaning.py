"""Leaving out the pairs that would harm training or tuning, and counting them."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.lines import iter_parallel
from mtdisparity.io.streams import require_paired, write_parallel

logger = logging.getLogger(__name__)

EMPTY = "with an empty side"


def clean_corpus(inputs: Sequence[Path], outputs: Sequence[Path], max_length: int, max_ratio: float) -> None:
    """`inputs` is the tokenized source and target, then any file that must lose the same lines."""
    if not max_ratio >= 1:
        raise InputError(f"the largest length ratio must be at least 1, not {max_ratio:g}")

    def fault(row: Sequence[str]) -> str | None:
        if not (row[0] and row[1]):
            return EMPTY
        shorter, longer = sorted(line.count(" ") + 1 for line in row[:2])
        if longer > max_length:
            return f"longer than {max_length} tokens"
        return f"with a length ratio above {max_ratio:g}" if longer / shorter > max_ratio else None

    _filter(inputs, outputs, fault)


def drop_empty(inputs: Sequence[Path], outputs: Sequence[Path]) -> None:
    """`inputs` is the source, then each reference. A line stays only if none of them leaves it empty."""
    _filter(inputs, outputs, lambda row: None if all(row) else EMPTY)


def _filter(
    inputs: Sequence[Path], outputs: Sequence[Path], fault: Callable[[Sequence[str]], str | None]
) -> None:
    require_paired(inputs, outputs)
    counts: Counter[str | None] = Counter()

    def summary() -> str:
        return ", ".join(f"{count} {cause}" for cause, count in counts.items() if cause) or "none"

    def sound_rows() -> Iterator[Sequence[str]]:
        for row in iter_parallel(inputs):
            cause = fault(row)
            counts[cause] += 1
            if cause is None:
                yield row
        if not counts:
            raise InputError("the file is empty; give one sentence a line", inputs[0])
        if not counts[None]:
            message = f"no pair is left ({summary()}); check the files, their tokenizers and the limits"
            raise InputError(message, inputs[0])

    kept = write_parallel(outputs, sound_rows())
    logger.info("%d of %d pairs kept; left out: %s", kept, counts.total(), summary())
