"""Tables that look inside the overall result: by domain, by length, by document, and by who won."""

import pandas as pd

from mtdisparity.human.votes import KIND_LABELS
from mtdisparity.meta.systems import ALL
from mtdisparity.report.results import Results, where
from mtdisparity.report.tables import MARKS, Cell, Table
from mtdisparity.report.views import View
from mtdisparity.report.wording import (
    count,
    file_stem,
    kind_notes,
    number,
    p_value,
    signed,
    titled,
    with_interval,
)

_PARTS = {"domain": "domain", "length": "source length, in characters"}


def breakdown_tables(results: Results) -> dict[str, Table | None]:
    tables: dict[str, Table | None] = {}
    for by in _PARTS:
        tables |= {f"by-{by}-{metric}": _scores_table(results, by, metric) for metric in results.metrics}
        tables |= {
            file_stem(f"by-{by}-votes", kind): _votes_table(results, by, kind) for kind in results.kinds
        }
    tables["by-document"] = _documents_table(results)
    return tables | {file_stem("asymmetry", kind): _asymmetry_table(results, kind) for kind in results.kinds}


def _scores_table(results: Results, by: str, metric: str) -> Table | None:
    rows = where(results.analysis.breakdown, by=by, metric=metric)
    decimals, baseline = results.decimals[metric], results.study.baseline
    best = (results.directions[metric] * rows["score"]).groupby(rows["group"]).transform("max")
    cells = [
        Cell(
            number(row.score, decimals)
            + (f" ({signed(row.gain, decimals)})" if row.system != baseline else ""),
            results.directions[metric] * row.score == best[row.Index],
            results.standing(row.gain, row.p, 1),
            _view(row.system, baseline, by, row.group, metric=metric),
        )
        for row in rows.itertuples()
    ]
    note = f"Scores, with the gain over {results.label(baseline)}."
    return _grid(results, f"{results.metrics[metric]} by {_title(results, by)}", rows, cells, [note])


def _votes_table(results: Results, by: str, kind: str) -> Table | None:
    rows = where(results.analysis.judged_breakdown, by=by, judge_kind=kind)
    cells = [
        Cell(
            signed(row.preference),
            standing=results.standing(row.preference, row.p_sign, 1),
            view=_view(row.system, row.baseline, by, row.group, kind=kind),
        )
        for row in rows.itertuples()
    ]
    notes = [f"Against {results.label(results.study.baseline)}.", *kind_notes(kind)]
    return _grid(results, f"{KIND_LABELS[kind]} by {_title(results, by)}", rows, cells, notes)


def _title(results: Results, by: str) -> str:
    return _PARTS[by] if results.study.texts.source else _PARTS[by].removeprefix("source ")


def _view(system: str, baseline: str, by: str, group: str, metric: str = "", kind: str = "") -> View | None:
    return (
        View(system, baseline, metric, kind, domain=group) if by == "domain" and system != baseline else None
    )


def _grid(
    results: Results, title: str, rows: pd.DataFrame, cells: list[Cell], notes: list[str]
) -> Table | None:
    """A row a system and a column a group."""
    sizes = rows.groupby("group", sort=False)["segments"].max()
    if len(sizes) < 2:
        return None
    placed = dict(zip(zip(rows["system"], rows["group"], strict=True), cells, strict=True))
    systems = [system for system in results.study.order if (rows["system"] == system).any()]
    body = [[results.label(s), *(placed.get((s, group), "") for group in sizes.index)] for s in systems]
    header = ["System", *(f"{group} (n = {count(size)})" for group, size in sizes.items())]
    marks = (
        f"{MARKS[1]} and {MARKS[-1]} mark p < {results.settings.alpha:g}, not corrected for the many tests."
    )
    return Table(title, header, body, [f"{notes[0]} {marks}", *notes[1:]])


def _documents_table(results: Results) -> Table | None:
    analysis, study = results.analysis, results.study
    measures = [
        (label, where(analysis.differences, metric=name, scope=ALL), results.decimals[name])
        for name, label in results.metrics.items()
    ]
    for kind in results.kinds:
        votes = where(analysis.comparisons, judge_kind=kind)
        measures.append(
            (KIND_LABELS[kind], votes.rename(columns={"preference": "gain", "p_bootstrap": "p"}), 2)
        )
    rows = [
        [
            *(results.label(row.system), label),
            *(with_interval(row.gain, row.low, row.high, decimals, sign=True), p_value(row.p)),
            with_interval(row.gain, row.low_documents, row.high_documents, decimals, sign=True),
            p_value(row.p_documents),
        ]
        for label, pairs, decimals in measures
        for row in where(pairs, baseline=study.baseline).dropna(subset="p_documents").itertuples()
    ]
    if not rows or not study.documents:
        return None
    note = (
        f"Gains over {results.label(study.baseline)}, with the {results.interval} and the uncorrected p "
        f"of a bootstrap over segments, and of one over the {count(len(set(study.documents.names)))} "
        "documents. Segments of one document rise and fall together, so the second is the better guide to "
        "new text, unless there are few documents."
    )
    header = ["System", "Measure", "By segment", "p", "By document", "p"]
    return Table(
        "Gains when whole documents are resampled", header, rows, [note, *kind_notes(*results.kinds)]
    )


def _asymmetry_table(results: Results, kind: str) -> Table | None:
    rows = [
        [
            results.metrics[row.metric],
            *(f"{row.agreed_won:.0f}%", f"{row.agreed_won_by_gap:.0f}%", count(row.won)),
            *(f"{row.agreed_lost:.0f}%", f"{row.agreed_lost_by_gap:.0f}%", count(row.lost)),
            *(signed(row.asymmetry, 1), signed(row.asymmetry_by_gap, 1)),
        ]
        for row in where(results.analysis.asymmetry, judge_kind=kind).itertuples()
    ]
    header = ["Metric", "Follows wins", "By the gap", "n", "Follows losses", "By the gap", "n"]
    note = (
        "Each pair is seen from its leader, the system with the better score on the whole test set. "
        "A leader is ahead on most segments, so even a metric blind to the votes would follow its wins more "
        "than its losses: that is the rate by the gap. The asymmetry is the rate on wins less that on "
        "losses, in points."
    )
    title = titled("Why metrics follow wins more than losses", kind)
    return (
        Table(title, [*header, "Asymmetry", "By the gap"], rows, [note, *kind_notes(kind)]) if rows else None
    )
