"""The results table: a row a system, as results.tsv and for reading."""

from collections.abc import Iterator, Mapping

import pandas as pd

from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.wording import (
    ADJUSTED_NOTE,
    HUMAN_NOTE,
    NOT_COMPARED,
    NOT_JUDGED,
    count,
    counted,
    kind_notes,
    listed,
    number,
    signed,
)
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS, MODEL
from mtdisparity.report import paper_tables
from mtdisparity.report.notes import left_out, runs_note, untested_note
from mtdisparity.report.results import FIRST_METRICS, Results, where
from mtdisparity.report.score_tables import metric_cells, score_cells
from mtdisparity.report.verdict import verdict

VOTE_COLUMNS = {HUMAN: "human", MODEL: KIND_LABELS[MODEL]}
Column = tuple[str, Mapping[str, str]]
"""A heading, and the cells by system."""


def results_frame(results: Results) -> pd.DataFrame:
    """The content of results.tsv, with a row a system."""
    return _suite_frame(results) if results.sets else _study_frame(results)


def _suite_frame(results: Results) -> pd.DataFrame:
    """Each metric's average and its score in each set."""
    order, baseline = results.suite.order, results.suite.baseline
    frame = results.scores().reindex(order).rename_axis(index="system", columns=None)
    frame.insert(0, "label", list(map(results.label, order)))
    if results.scores(column="sd").notna().any(axis=None):
        frame = frame.join(results.scores(column="sd").add_suffix("_sd"))
    if len(
        votes := where(results.analysis.comparisons, judge_kind=HUMAN, baseline=baseline).set_index("system")
    ):
        names = {"preference": "human", **{name: f"human_{name}" for name in ("adjusted", "low", "high")}}
        frame = frame.join(votes[list(names)].rename(columns=names))
    for metric in results.metrics:
        in_sets = results.set_scores(metric).add_prefix(f"{metric}_")
        # A set named `sd` would otherwise take the standard deviation's column.
        frame = frame.join(in_sets.rename(columns={name: f"{name}_set" for name in frame}))
    return frame.assign(lacks=[", ".join(results.suite.lacking(system)) for system in order]).reset_index()


def _study_frame(results: Results) -> pd.DataFrame:
    study = results.study
    frame = results.scores()[paper_tables.column_order(results)].rename_axis(index="system", columns=None)
    frame.insert(0, "label", [system.label for system in study.systems.values()])
    for kind in dict.fromkeys([HUMAN, *results.kinds]):
        column, scores = VOTE_COLUMNS[kind], _preferences(results, kind)
        frame[column] = pd.Series({name: scores.get(name, NOT_JUDGED) for name in frame.index}, dtype=object)
        votes = where(results.analysis.comparisons, judge_kind=kind, baseline=study.baseline).set_index(
            "system"
        )
        for detail in ("low", "high", "segments", "adjusted"):
            frame[f"{column}_{detail}"] = votes[detail]
    if runs_note(results):
        frame = frame.join(results.scores(column="sd").add_suffix("_sd"))
    frame = frame.join(results.leaks.results_columns())
    return frame.join(paper_tables.quoted_figures(results).add_prefix("quoted_")).reset_index()


def results_table(results: Results) -> Table:
    study, metrics = results.study, list(_metric_columns(results))
    columns = [
        ("System", {name: study.label(name) for name in study.systems}),
        *metrics[:FIRST_METRICS],
        *_vote_columns(results),
        *metrics[FIRST_METRICS:],
        *_quoted_columns(results),
    ]
    header = [heading for heading, _ in columns]
    rows = [[cells.get(name, "") for _, cells in columns] for name in study.systems]
    notes = [
        _method(results),
        *_legend(results, rows),
        *runs_note(results),
        *untested_note(results),
        *kind_notes(*results.kinds),
        *left_out(study.judgments),
    ]
    if any(NOT_COMPARED in row[1:] for row in rows):
        notes.append(f"A system that is {NOT_COMPARED} was judged, but never against the baseline.")
    notes += [*results.leaks.results_notes(), *paper_tables.quoted_note(results), *results.warnings]
    return Table("Results", header, rows, notes, important=True, label="tab:results").without_empty_columns()


def _metric_columns(results: Results) -> Iterator[Column]:
    """The paper's experiment has the slides' order. Any other study leads with the metric that decides."""
    order = (
        paper_tables.column_order(results) if results.paper else [verdict(results).metric, *results.metrics]
    )
    for metric in filter(None, dict.fromkeys(order)):
        yield results.metrics[metric], metric_cells(results, metric)


def _vote_columns(results: Results) -> Iterator[Column]:
    for kind in dict.fromkeys(([HUMAN] if results.paper else []) + results.judging_kinds):
        votes = results.against_baseline(kind, votes=True)
        significances = {system: difference.significance for system, difference in votes.items()}
        is_adjusted = any(difference.is_adjusted for difference in votes.values())
        cells = score_cells(
            _preferences(results, kind), significances={} if is_adjusted else significances, show=signed
        )
        judged = set(where(results.analysis.judged_systems, judge_kind=kind)["system"])
        without = {name: NOT_COMPARED if name in judged else NOT_JUDGED for name in results.study.systems}
        yield KIND_LABELS[kind], without | cells
        if is_adjusted:
            yield (
                "Adjusted",
                {
                    system: Cell(signed(one.gain), significance=one.significance)
                    for system, one in votes.items()
                },
            )
        yield "n", {system: count(difference.row.segments) for system, difference in votes.items()}


def _quoted_columns(results: Results) -> Iterator[Column]:
    quoted = [name for name, system in results.study.systems.items() if system.published]
    for column, figures in paper_tables.quoted_figures(results).items():
        show = signed if column == VOTE_COLUMNS[HUMAN] else number
        heading = f"Quoted {paper_tables.SLIDES_COLUMNS[column]}"
        yield heading, {name: show(figures[name]) or NOT_JUDGED for name in quoted}


def _preferences(results: Results, kind: str) -> pd.Series:
    judged = where(results.analysis.judged_systems, judge_kind=kind, measure="preference")
    return judged.set_index("system")["score"]


def _method(results: Results) -> str:
    study = results.study
    method = counted(study.size, "test segment")
    if any(scores.metric.segmented for scores in study.scores.values()):
        method += f", segmented with {study.segmenters[0]}"
    method += "."
    if lower := [label for metric, label in results.metrics.items() if results.directions[metric] < 0]:
        method += f" Lower is better for {listed(lower)}."
    if results.judging_kinds or results.paper:
        method += f" {HUMAN_NOTE}"
    if results.kinds:
        method += " n is the number judged."
    if any(
        one.is_adjusted
        for kind in results.kinds
        for one in results.against_baseline(kind, votes=True).values()
    ):
        method += f" {ADJUSTED_NOTE}"
    if MODEL in results.kinds:
        method += f" The {KIND_LABELS[MODEL]} column applies that formula to a model's votes."
    return method


def _legend(results: Results, rows: list[list[str]]) -> list[str]:
    if len(rows) < 2:
        return []
    against = f"Against {results.label(results.study.baseline)},"
    is_marked = any(isinstance(cell, Cell) and cell.significance for row in rows for cell in row)
    return [
        f"Bold is the best. {against} {results.marks_note if is_marked else 'no difference is significant.'}"
    ]
