"""The results table: a row a system, as results.tsv and for reading."""

from collections.abc import Iterator

import pandas as pd

from mtdisparity.human.votes import HUMAN, KIND_LABELS, MODEL
from mtdisparity.meta.systems import ALL
from mtdisparity.report import paper_tables
from mtdisparity.report.findings import left_out
from mtdisparity.report.results import FIRST_METRICS, Results, where
from mtdisparity.report.score_tables import audited_metrics, overlap_note, score_cells
from mtdisparity.report.tables import Cell, Table
from mtdisparity.report.wording import (
    NOT_COMPARED,
    NOT_JUDGED,
    count,
    counted,
    kind_notes,
    listed,
    number,
    signed,
)

VOTE_COLUMNS = {HUMAN: "human", MODEL: KIND_LABELS[MODEL]}
Column = tuple[str, dict[str, str]]
"""A heading, and the cells by system."""


def results_frame(results: Results) -> pd.DataFrame:
    """The content of results.tsv."""
    study = results.study
    frame = results.scores(ALL)[paper_tables.column_order(results)].rename_axis(index="system", columns=None)
    frame.insert(0, "label", [system.label for system in study.systems.values()])
    for kind in _shown_kinds(results):
        column, scores = VOTE_COLUMNS[kind], _preferences(results, kind)
        frame[column] = pd.Series({name: scores.get(name, NOT_JUDGED) for name in frame.index}, dtype=object)
        for detail in ("low", "high", "segments"):
            frame[f"{column}_{detail}"] = results.judged_gains(kind)[detail]
    if results.overlap is not None:
        anywhere = where(results.overlap, text="any").set_index("system")
        frame["overlapping_segments"] = anywhere["overlapping"]
        for metric in audited_metrics(results)[:1]:
            frame[f"{metric}_without_overlap"] = anywhere[f"{metric}_without"]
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
    notes = [_method(results), *_legend(results, rows), *kind_notes(*results.kinds), *left_out(results)]
    if any(NOT_COMPARED in row[1:] for row in rows):
        notes.append(f"A system that is {NOT_COMPARED} was judged, but never against the baseline.")
    notes += [*overlap_note(results), *paper_tables.quoted_note(results), *results.warnings]
    return Table("Results", header, rows, notes, important=True).without_empty_columns()


def _metric_columns(results: Results) -> Iterator[Column]:
    scores = results.scores(ALL)
    for metric in paper_tables.column_order(results):
        scale = results.decimals[metric], results.directions[metric]
        yield results.metrics[metric], score_cells(scores[metric], *scale, results.gains(metric)["standing"])


def _vote_columns(results: Results) -> Iterator[Column]:
    for kind in _shown_kinds(results):
        gains = results.judged_gains(kind)
        cells = score_cells(_preferences(results, kind), standings=gains["standing"], show=signed)
        judged = set(where(results.analysis.judged_systems, judge_kind=kind)["system"])
        without = {name: NOT_COMPARED if name in judged else NOT_JUDGED for name in results.study.systems}
        yield KIND_LABELS[kind], without | cells
        yield "n", gains["segments"].map(count).to_dict()


def _quoted_columns(results: Results) -> Iterator[Column]:
    quoted = [name for name, system in results.study.systems.items() if system.published]
    for column, figures in paper_tables.quoted_figures(results).items():
        show = signed if column == VOTE_COLUMNS[HUMAN] else number
        heading = f"Quoted {paper_tables.SLIDES_COLUMNS[column]}"
        yield heading, {name: show(figures[name]) or NOT_JUDGED for name in quoted}


def _shown_kinds(results: Results) -> list[str]:
    return list(dict.fromkeys([HUMAN, *results.kinds]))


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
    if results.kinds:
        method += (
            f" HUMAN is 100 × (segments won − lost) / segments judged against "
            f"{results.label(study.baseline)}; n is the number judged."
        )
    if MODEL in results.kinds:
        method += f" The {KIND_LABELS[MODEL]} column applies that formula to a model's votes."
    return method


def _legend(results: Results, rows: list[list[str]]) -> list[str]:
    if len(rows) < 2:
        return []
    against = f"Against {results.label(results.study.baseline)},"
    is_marked = any(isinstance(cell, Cell) and cell.standing for row in rows for cell in row)
    return [
        f"Bold is the best. {against} {results.marks_note if is_marked else 'no difference is significant.'}"
    ]
