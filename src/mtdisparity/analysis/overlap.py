"""The overlap audit's table: what each system may have seen of the test set, and its scores without that."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.tidy import write_rows
from mtdisparity.metrics.storage import corpus_scores, read_segments
from mtdisparity.smt.corpus.overlap import ORDERS, Overlap, OverlapFinder
from mtdisparity.text.segmenters import load_segmenter

ANY_TEXT = "any"
COUNT_COLUMNS = [
    *("system", "text", "segments", "overlapping", "sources", "references", "pairs"),
    *(f"ngrams_{order}" for order in ORDERS),
]

logger = logging.getLogger(__name__)


class AuditedSystem(NamedTuple):
    name: str
    lm_texts: Sequence[Path]
    segment_scores: Path | None = None


def audit_overlap(
    source: Path,
    references: Sequence[Path],
    segmenter: str,
    corpora: Mapping[str, Sequence[Path]],
    systems: Sequence[AuditedSystem],
    output: Path,
) -> None:
    """Write a row for each system and text. `corpora` names pairs of source and target files.

    The text `any` joins all the others, of every system, so its scores are on the same lines for all.
    """
    finder = OverlapFinder(source, references, load_segmenter(segmenter))
    if not finder.size:
        raise InputError("the test set is empty; give one segment a line", source)
    shared = {name: finder.search(target, text) for name, (text, target) in corpora.items()}
    # The LM text is mostly the training text again, which need not be segmented twice.
    by_path = {
        corpora[name][1]: Overlap(references=found.references, ngrams=found.ngrams)
        for name, found in shared.items()
    }
    for path in {path for system in systems for path in system.lm_texts} - set(by_path):
        by_path[path] = finder.search(path)
    anywhere = reduce(or_, [*shared.values(), *by_path.values()], Overlap())
    rows: list[dict[str, Any]] = []
    for system in systems or [AuditedSystem("", [])]:
        texts = dict(shared)
        if system.lm_texts:
            texts["lm"] = reduce(or_, [by_path[path] for path in system.lm_texts])
        rows += _describe(finder, system, texts | {ANY_TEXT: anywhere})
    columns = dict.fromkeys(column for row in rows for column in row)
    write_rows(output, [columns, *(map(row.get, columns) for row in rows)])
    logger.info("%d of %d test lines also occur in other text", len(anywhere.segments), finder.size)


def score_columns(
    score: Callable[[np.ndarray], Mapping[str, float]], size: int, overlapping: Iterable[int]
) -> dict[str, float | None]:
    """Each metric's score, and then as `<metric>_without` its score without these lines, counted from 1."""
    others = np.delete(np.arange(size), [line - 1 for line in overlapping])
    on_all, on_others = score(np.arange(size)), score(others) if others.size else {}
    return {**on_all, **{f"{metric}_without": on_others.get(metric) for metric in on_all}}


def _describe(
    finder: OverlapFinder, system: AuditedSystem, texts: Mapping[str, Overlap]
) -> Iterator[dict[str, Any]]:
    columns = read_segments(system.segment_scores) if system.segment_scores else {}
    if columns and (count := len(columns["segment"])) != finder.size:
        message = f"it scores {count} segments, but the test set has {finder.size}; score the output again"
        raise InputError(message, system.segment_scores)
    for text, found in texts.items():
        yield {
            "system": system.name,
            "text": text,
            "segments": finder.size,
            "overlapping": len(found.segments),
            "sources": None if text == "lm" else len(found.sources),
            "references": len(found.references),
            "pairs": None if text == "lm" else len(found.pairs),
            **{f"ngrams_{order}": finder.ngram_share(found, order) for order in ORDERS},
            **score_columns(partial(corpus_scores, columns), finder.size, found.segments),
            "lines": " ".join(map(str, sorted(found.segments))),
        }
