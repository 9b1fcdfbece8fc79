"""The overlap audit's table: what each system may have seen of the test set, and its scores without that."""

import logging
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.tidy import write_rows
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.storage import corpus_scores, read_segments
from mtdisparity.smt.corpus.overlap import ORDERS, Overlap, OverlapFinder
from mtdisparity.text.segmenters import load_segmenter

TEXT_COLUMNS = ("system", "lines")

logger = logging.getLogger(__name__)


class AuditedSystem(NamedTuple):
    name: str
    segment_scores: Path
    lm_texts: Sequence[Path]


def audit_overlap(
    source: Path,
    references: Sequence[Path],
    segmenter: str,
    corpora: Mapping[str, Sequence[Path]],
    systems: Sequence[AuditedSystem],
    output: Path,
    scores: Collection[Scores] = (),
) -> None:
    """`corpora` names pairs of source and target files. A row is written for each system and text.

    The text `any` joins all the others, of every system, so its scores are on the same lines for all.
    `scores` adds metrics to the default ones, which come from each system's own file.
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
    audited: Sequence[AuditedSystem | None] = [*systems] or [None]
    for system in audited:
        texts = dict(shared)
        if system and system.lm_texts:
            texts["lm"] = reduce(or_, [by_path[path] for path in system.lm_texts])
        rows += _describe(finder, system, texts | {"any": anywhere}, scores)
    columns = dict.fromkeys(column for row in rows for column in row)
    write_rows(output, [columns, *(map(row.get, columns) for row in rows)])
    logger.info("%d of %d test lines also occur in other text", len(anywhere.segments), finder.size)


def _describe(
    finder: OverlapFinder,
    system: AuditedSystem | None,
    texts: Mapping[str, Overlap],
    scores: Collection[Scores],
) -> Iterator[dict[str, Any]]:
    columns = read_segments(system.segment_scores) if system else {}
    if system and (count := len(columns["segment"])) != finder.size:
        message = f"it scores {count} segments, but the test set has {finder.size}; score the output again"
        raise InputError(message, system.segment_scores)

    def score(rows: Any) -> dict[str, float]:
        added = {s.name: s.corpus(system.name, rows) for s in scores if system and system.name in s.counts}
        return added | corpus_scores(columns, rows)

    on_all = score(slice(None))
    metrics = dict.fromkeys([*DEFAULT_METRICS, *on_all])
    for text, found in texts.items():
        overlapping = found.segments
        others = [index for index in range(finder.size) if index + 1 not in overlapping]
        on_others = score(others) if others else {}
        yield {
            "system": system.name if system else None,
            "text": text,
            "segments": finder.size,
            "overlapping": len(overlapping),
            "sources": None if text == "lm" else len(found.sources),
            "references": len(found.references),
            "pairs": None if text == "lm" else len(found.pairs),
            **{f"ngrams_{order}": finder.ngram_share(found, order) for order in ORDERS},
            **{metric: on_all.get(metric) for metric in metrics},
            **{f"{metric}_without": on_others.get(metric) for metric in metrics},
            "lines": " ".join(map(str, sorted(overlapping))),
        }
