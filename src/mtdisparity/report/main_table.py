"""The results table: a row a system, as results.tsv and for reading."""

from collections.abc import Mapping

import pandas as pd

from mtdisparity.human.votes import HUMAN, KIND_LABELS, MODEL
from mtdisparity.meta.systems import ALL
from mtdisparity.report import paper_tables
from mtdisparity.report.findings import left_out
from mtdisparity.report.results import Results, where
from mtdisparity.report.score_tables import audited_metrics, overlap_note, score_cells
from mtdisparity.report.tables import Cell, Table
from mtdisparity.report.wording import NOT_JUDGED, count, counted, kind_notes, listed, number, signed

VOTE_COLUMNS = {HUMAN: "human", MODEL: KIND_LABELS[MODEL]}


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
    study, scores = results.study, results.scores(ALL)
    columns: list[tuple[str, Mapping[str, str]]] = [
        ("System", {name: study.label(name) for name in study.systems})
    ]
    for metric in paper_tables.column_order(results):
        standings = results.gains(metric)["standing"]
        cells = score_cells(scores[metric], results.decimals[metric], results.directions[metric], standings)
        columns.append((results.metrics[metric], cells))
    for kind in _shown_kinds(results):
        gains = results.judged_gains(kind)
        cells = score_cells(_preferences(results, kind), standings=gains["standing"], show=signed)
        columns.append((KIND_LABELS[kind], dict.fromkeys(study.systems, NOT_JUDGED) | cells))
        columns.append(("n", gains["segments"].map(count).to_dict()))
    for name, figures in paper_tables.quoted_figures(results).items():
        show = signed if name == VOTE_COLUMNS[HUMAN] else number
        quoted = {
            key: show(figures[key]) or NOT_JUDGED for key, system in study.systems.items() if system.published
        }
        columns.append((f"Quoted {paper_tables.SLIDES_COLUMNS[name]}", quoted))
    rows = [[cells.get(name, "") for _, cells in columns] for name in study.systems]
    notes = [_method(results), *_legend(results, rows), *kind_notes(*results.kinds), *left_out(results)]
    notes += [*overlap_note(results), *paper_tables.quoted_note(results), *results.warnings]
    return Table(
        "Results", [heading for heading, _ in columns], rows, notes, important=True
    ).without_empty_columns()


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
