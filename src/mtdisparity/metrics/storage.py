"""One system's scores as files: a summary in JSON, and a table of segments with their counts."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.lines import iter_raw_blocks
from mtdisparity.io.tidy import unguard_formula, write_columns
from mtdisparity.io.versioned import write_record
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.registry import METRICS
from mtdisparity.metrics.scores import Scores, Summary

Table = dict[str, np.ndarray]
_DIGITS = 12
_FIX = "write the file with `mtdisparity score --segments`"


def summarize(scores: Mapping[str, Scores], system: str) -> dict[str, Any]:
    """The content of the scores JSON."""
    first = next(iter(scores.values()))
    segmenters = {
        name: _merge(found.summaries[name][system] for found in scores.values()) for name in first.summaries
    }
    given = {
        name: found.given_totals[system] for name, found in scores.items() if system in found.given_totals
    }
    return _with_headline(len(first.segments[system]), segmenters) | (
        {"given_totals": given} if given else {}
    )


def describe(scores: Mapping[str, Scores], system: str) -> Iterator[str]:
    """A line for each score, with its signature."""
    width = max(5, *(len(found.label) for found in scores.values()))
    segmenters = list(next(iter(scores.values())).summaries)
    shown = [(found, name) for name in segmenters for found in scores.values() if found.metric.segmented]
    shown += [(found, segmenters[0]) for found in scores.values() if not found.metric.segmented]
    for found, segmenter in shown:
        summary = found.summaries[segmenter][system]
        value, signature = summary[found.name], summary["signatures"][found.name]
        line = f"{found.label:{width}} {value:6.{found.decimals}f}  {signature}"
        if "precisions" in summary:
            precisions = "/".join(f"{share:.1f}" for share in summary["precisions"])
            line += f"  ({precisions}, BP {summary['bp']:.3f})"
        yield line


def segment_table(scores: Mapping[str, Scores], system: str) -> Table:
    table = {name: found.segments[system] for name, found in scores.items()}
    for found in scores.values():
        table |= dict(zip(found.metric.columns, found.counts[system].T, strict=False))
    return {"segment": np.arange(len(next(iter(table.values())))) + 1} | table


def write_scores(scores: Mapping[str, Scores], system: str, summary: Path, segments: Path) -> None:
    write_record(summary, summarize(scores, system))
    write_segments(segments, segment_table(scores, system))


def write_segments(path: Path, table: Table) -> None:
    write_columns(path, table, _DIGITS)


def read_segments(path: Path, metrics: Sequence[Metric] = ()) -> Table:
    """The table must hold the scores of `metrics`, and the counts behind each default score in it."""
    import pandas as pd  # Scoring only writes these tables, and must start quickly.

    first, *lines = "".join(iter_raw_blocks(path)).splitlines() or [""]
    header = list(map(unguard_formula, first.split("\t")))
    metrics = [*metrics, *_defaults_in(header)]
    counts = (column for metric in metrics for column in metric.columns)
    needed = {"segment", *(metric.name for metric in metrics), *counts}
    if missing := sorted(needed - set(header)):
        raise InputError(f"there is no column {missing[0]}; {_FIX}", path, 1)
    expected = f"expected {len(header)} numbers; {_FIX}"
    for number, line in enumerate(lines, 2):
        if line.count("\t") != len(header) - 1:
            raise InputError(expected, path, number)
    text = io.StringIO("\n".join(lines))
    cells = pd.read_csv(
        text,
        sep="\t",
        names=range(len(header)),
        quoting=csv.QUOTE_NONE,
        keep_default_na=False,
        na_values=["", "nan", "NaN"],
        low_memory=False,
    )
    numbers = cells.apply(pd.to_numeric, errors="coerce")
    if len(wrong := np.flatnonzero((numbers.isna() & cells.notna()).any(axis=1))):
        raise InputError(expected, path, int(wrong[0]) + 2)
    table = dict(zip(header, numbers.to_numpy(float, copy=True).T, strict=True))
    if len(wrong := np.flatnonzero(table["segment"] != np.arange(len(lines)) + 1)):
        row = int(wrong[0]) + 1
        raise InputError(f"expected segment {row}, as rows go in order; {_FIX}", path, row + 1)
    return table


def corpus_scores(table: Table, rows: Any = slice(None)) -> dict[str, float]:
    """The corpus scores of some rows of a table of segments, by each default metric that it holds."""
    metrics = _defaults_in(table)
    return {m.name: float(m.corpus_score(m.stored_counts(table)[rows].sum(axis=0))) for m in metrics}


def _defaults_in(columns: Collection[str]) -> list[Metric]:
    return [METRICS[name](name) for name in DEFAULT_METRICS if name in columns]


def _with_headline(size: int, segmenters: Mapping[str, Summary]) -> dict[str, Any]:
    headline = next(iter(segmenters))
    return {"segments": size, "segmenter": headline, **segmenters[headline], "segmenters": segmenters}


def _merge(summaries: Iterable[Summary]) -> Summary:
    merged: Summary = {}
    by_metric: dict[str, dict[str, Any]] = {"signatures": {}, "warnings": {}}
    for summary in summaries:
        merged |= {key: value for key, value in summary.items() if key not in by_metric}
        for key, found in by_metric.items():
            found |= summary.get(key, {})
    return merged | {key: found for key, found in by_metric.items() if found}
