"""mt-metrics-eval's files of scores and error spans: a block of lines a system, with no segment numbers."""

import json
import math
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from mtdisparity.errors import InputError
from mtdisparity.io.lines import iter_raw_blocks, normalize
from mtdisparity.io.tables import parse_number
from mtdisparity.judgments.importers.annotations import Annotation
from mtdisparity.judgments.ratings import SOURCE, TARGET, Span

T = TypeVar("T")
_MISSING = "None"


def raw_lines(path: Path) -> list[str]:
    return "".join(iter_raw_blocks(path)).split("\n")[:-1]


def read_scores(path: Path, size: int) -> dict[str, list[float | None]]:
    return _read_blocks(path, size, _score, "a system and a number or None")


def read_totals(path: Path | None) -> dict[str, float]:
    blocks = read_scores(path, 1) if path else {}
    return {system: score for system, (score,) in blocks.items() if score is not None}


def read_errors(path: Path, size: int, judge: str) -> dict[str, list[Annotation | None]]:
    """`judge` stands for the raters whom the lines do not name. Spans count the raw text's characters."""
    return _read_blocks(
        path, size, lambda text: _marked(text, judge), 'a system and {"errors": [...]} or None'
    )


def _read_blocks(
    path: Path, size: int, parse: Callable[[str], T], expected: str
) -> dict[str, list[T | None]]:
    blocks: dict[str, list[T | None]] = defaultdict(list)
    for line, text in enumerate(raw_lines(path), 1):
        if not text.strip():
            continue
        try:
            system, value = text.strip().split(maxsplit=1)
            blocks[normalize(system)].append(None if value.split()[0] == _MISSING else parse(value))
        except (ValueError, TypeError, KeyError, AttributeError):
            raise InputError(f"expected {expected}; correct the line", path, line) from None
    for system, block in blocks.items():
        if len(block) != size:
            fix = "give every system a line for each segment, with None for a missing one"
            raise InputError(f"{system} has {len(block)} lines, not {size}; {fix}", path)
    return dict(blocks)


def _score(text: str) -> float:
    if (score := parse_number(text)) is None:
        raise ValueError(text)
    return score


def _marked(text: str, judge: str) -> Annotation:
    errors, _, rater = text.partition("\t")
    spans = tuple(
        Span(
            SOURCE if error.get("is_source_error") else TARGET,
            int(error["start"]),
            int(error["end"]),
            error.get("category") or "",
            (error.get("severity") or "").lower(),
            None if error.get("score") is None else float(error["score"]),
        )
        for error in json.loads(errors)["errors"]
    )
    return Annotation(normalize(rater) or judge, math.fsum(span.weight or 0 for span in spans), spans)
