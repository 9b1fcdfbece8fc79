"""Scores as text: a summary to read, and the table of segments."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mtdisparity.errors import InputError
from mtdisparity.io.files import write_lines
from mtdisparity.io.lines import read_lines
from mtdisparity.metrics.statistics import BLEU_COLUMNS, CHRF_COLUMNS


def describe(summary: Mapping[str, Any]) -> Iterator[str]:
    """A line for each score, with its signature."""
    for scores in summary["segmenters"].values():
        if "bleu" in scores:
            precisions = "/".join(f"{precision:.1f}" for precision in scores["precisions"])
            details = f"{precisions}, BP {scores['bp']:.3f}"
            yield f"BLEU  {scores['bleu']:6.2f}  {scores['signatures']['bleu']}  ({details})"
        if "ribes" in scores:
            yield f"RIBES {scores['ribes']:6.2f}  {scores['signatures']['ribes']}"
    if "chrf" in summary:
        yield f"chrF  {summary['chrf']:6.2f}  {summary['signatures']['chrf']}"


def write_segments(path: Path, columns: Mapping[str, NDArray[Any]]) -> None:
    rows = zip(*(map(str, column.round(10).tolist()) for column in columns.values()), strict=True)
    write_lines(path, map("\t".join, [tuple(columns), *rows]))


def read_segments(path: Path) -> dict[str, NDArray[np.float64]]:
    header, *rows = [line.split() for line in read_lines(path)] or [[]]
    counts = {"bleu": BLEU_COLUMNS, "chrf": CHRF_COLUMNS}
    needed = {"segment", *(name for metric in header for name in counts.get(metric, ()))}
    fix = "write the file with `mtdisparity score --segments`"
    if missing := sorted(needed - set(header)):
        raise InputError(f"there is no column {missing[0]}; {fix}", path, 1)
    table = np.empty((len(rows), len(header)))
    for index, row in enumerate(rows):
        try:
            table[index] = np.array(row, dtype=np.float64).reshape(len(header))
        except ValueError:
            raise InputError(f"expected {len(header)} numbers; {fix}", path, index + 2) from None
        if table[index, header.index("segment")] != index + 1:
            raise InputError(f"expected segment {index + 1}, as rows go in order; {fix}", path, index + 2)
    return dict(zip(header, table.T, strict=True))
