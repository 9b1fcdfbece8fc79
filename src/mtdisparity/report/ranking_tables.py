"""How well each metric agrees with the judges, and which of their labelled errors it and our tags miss."""

import pandas as pd

from mtdisparity.human.votes import JUDGE_NAMES
from mtdisparity.meta.causes.cautions import metric_misses_an_error_kind
from mtdisparity.report.results import Results, where
from mtdisparity.report.tables import Cell, Table
from mtdisparity.report.wording import count, kind_notes, number, p_value, titled, with_interval

_STATISTICS = {
    "acc_eq": ("acc_eq", "rank"),
    "spa": ("Soft pairwise accuracy", None),
    "system_pearson": ("System r", "system_pearson_rank"),
    "segment_pearson": ("Segment r", "segment_pearson_rank"),
}
_SHOWN_KINDS = 6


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
        cells.append(Cell(number(row[statistic], 3) + rank, best=row[statistic] == found[statistic].max()))
    return cells


def error_kinds_table(results: Results, kind: str) -> Table | None:
    found = where(results.analysis.error_kinds, judge_kind=kind, metric=results.main)
    if found.empty:
        return None
    rows = [
        [
            *(row.category, number(row.disputed, 1), number(row.agreed, 1)),
            *(with_interval(row.difference, row.low, row.high, 1, sign=True), p_value(row.p_adjusted)),
        ]
        for row in found.sort_values("disputed", ascending=False, kind="stable").itertuples()
    ]
    metric, first = results.metrics[results.main], found.iloc[0]
    header = ["Kind of error", "Disputed, %", "Agreed, %", "Difference", "p"]
    note = (
        "Each kind's share of the penalty by which the worse output trails the better: in the "
        f"{count(first['disputed_n'])} comparisons where {metric} opposes {JUDGE_NAMES[kind]}, and in the "
        f"{count(first['agreed_n'])} where it agrees. The difference has its {results.interval}, and p has "
        f"{results.correction}. analysis/error_kinds.tsv has the other metrics."
    )
    title, notes = titled("Errors behind the disputed segments", kind), [note, *kind_notes(kind)]
    fires = any(metric_misses_an_error_kind(results.analysis))
    return Table(title, header, rows, notes, important=fires, folded_from=_SHOWN_KINDS)


def tag_accuracy_table(results: Results, kind: str) -> Table | None:
    rows = [
        [
            *(row.tag, count(row.tagged), count(row.labelled)),
            *(with_interval(row.precision, row.precision_low, row.precision_high, 1), number(row.chance, 1)),
            with_interval(row.recall, row.recall_low, row.recall_high, 1),
            "yes" if row.precision_low > row.chance else "no",
        ]
        for row in where(results.analysis.tag_accuracy, judge_kind=kind).itertuples()
    ]
    if not rows:
        return None
    header = ["Tag", "Tagged", "Labelled", "Precision, %", "By chance, %", "Recall, %", "Beats chance"]
    note = (
        f"Among comparisons with a small difference in {results.metrics[results.main]}, one is labelled if "
        f"{JUDGE_NAMES[kind]} marked more of that error in one of its outputs. Recall is the share of those "
        f"that the tag finds. Brackets hold the {results.interval}."
    )
    return Table(titled("Tags against labelled errors", kind), header, rows, [note, *kind_notes(kind)])
