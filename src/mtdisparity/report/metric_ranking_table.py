"""How well each metric agrees with the judges, as WMT measures it."""

import math

import pandas as pd

from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.wording import count, kind_notes, number, titled
from mtdisparity.judgments.votes import JUDGE_NAMES
from mtdisparity.report.results import Results, where

_STATISTICS = {
    "acc_eq": ("acc_eq", "rank"),
    "spa": ("Soft pairwise accuracy", None),
    "system_pearson": ("System r", "system_pearson_rank"),
    "segment_pearson": ("Segment r", "segment_pearson_rank"),
}


def metric_ranking_table(results: Results, kind: str) -> Table | None:
    found = where(results.analysis.metric_ranking, judge_kind=kind)
    if found.empty:
        return None
    columns = [_ranked(found, statistic, ranks) for statistic, (_, ranks) in _STATISTICS.items()]
    rows = [
        [results.metrics[metric], *cells] for metric, *cells in zip(found["metric"], *columns, strict=True)
    ]
    first = found.iloc[0]
    note = (
        f"Agreement with {JUDGE_NAMES[kind]} on {count(first['systems'])} systems and "
        f"{count(first['segments'])} segments, as WMT measures it; 1 is perfect. acc_eq is the share of "
        "pairs of outputs that both order alike or both tie, with the metric's best threshold for ties. "
        "Soft pairwise accuracy is how alike their confidence is on pairs of systems. A rank, in "
        "parentheses, is shared until a metric is significantly worse."
    )
    header = ["Metric", *(label for label, _ in _STATISTICS.values())]
    title, notes = titled("Ranking of metrics", kind), [note, *kind_notes(kind)]
    return Table(title, header, rows, notes, important=True).without_empty_columns()


def _ranked(found: pd.DataFrame, statistic: str, ranks: str | None) -> list[Cell]:
    cells = []
    for row in found.to_dict("records"):
        rank = f" ({count(row[ranks])})" if ranks and pd.notna(row[ranks]) else ""
        cells.append(
            Cell(number(row[statistic], 3) + rank, best=math.isclose(row[statistic], found[statistic].max()))
        )
    return cells
