"""The one table that follows the verdict in a terminal or a comment, and leads a suite's report."""

from collections.abc import Iterator, Mapping

from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.wording import ADJUSTED_NOTE, HUMAN_NOTE, counted, kind_notes, rating_decimals
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.report.notes import lacking_note, runs_note, untested_note
from mtdisparity.report.score_tables import metric_cells, score_cells, set_cells
from mtdisparity.report.scoreboard import Scoreboard
from mtdisparity.report.suite.results import SuiteResults
from mtdisparity.report.verdict import verdict

Column = tuple[str, Mapping[str, str]]
"""A heading, and the cells by system."""


def brief_table(board: Scoreboard) -> Table:
    """The deciding metric with its test, then the votes, and then the other metrics' scores."""
    first, order = verdict(board).metric, board.subject.order
    columns: list[Column] = [("System", {system: board.label(system) for system in order})]
    columns += [*_deciding(board, first), *_votes(board)] if first else _votes(board)
    columns += [
        (s.heading, metric_cells(board, name)) for name, s in board.analysis.scales.items() if name != first
    ]
    rows = [[cells.get(system, "") for _, cells in columns] for system in order]
    header, notes = [heading for heading, _ in columns], list(_notes(board, first))
    return Table("Results", header, rows, notes, important=True, label="tab:results").without_empty_columns()


def _deciding(board: Scoreboard, metric: str) -> Iterator[Column]:
    scale, contests = board.analysis.scales[metric], board.against_baseline(metric)
    if isinstance(board, SuiteResults):
        yield from ((name, set_cells(board, metric, name)) for name in board.sets)
    heading = f"Average {scale.heading}" if isinstance(board, SuiteResults) else scale.heading
    yield heading, {system: Cell(cell, cell.best) for system, cell in metric_cells(board, metric).items()}
    yield f"Δ {scale.label}", {system: contest.cell() for system, contest in contests.items()}
    yield "p", {system: contest.p for system, contest in contests.items()}


def _votes(board: Scoreboard) -> Iterator[Column]:
    for kind in board.kinds:
        contests = {
            s: one for s, one in board.against_baseline(kind, votes=True).items() if one.row.look != 0
        }
        if is_adjusted := any(one.is_adjusted for one in contests.values()):
            yield KIND_LABELS[kind], {system: one.change for system, one in contests.items()}
        cells = {system: one.cell() for system, one in contests.items()}
        yield "Adjusted" if is_adjusted else KIND_LABELS[kind], cells
    if HUMAN not in board.kinds and len(ratings := board.mean_ratings(HUMAN)):
        yield "Mean rating", score_cells(ratings, rating_decimals(ratings), direction=0)


def _notes(board: Scoreboard, metric: str) -> Iterator[str]:
    subject = board.subject
    size = counted(subject.size, "segment")
    if isinstance(board, SuiteResults) and metric:
        yield (
            f"Each set's column is {board.metrics[metric]}. The other figures are averages, in which all "
            "sets weigh the same."
        )
    if len(subject.order) > 1:
        tests = f"{board.interval}s are by {subject.unit}"
        yield f"Against {board.label(subject.baseline)}, on {size}; {tests}. {board.marks_note}"
    yield from (*runs_note(board), *untested_note(board), *lacking_note(board))
    if contests := [one for kind in board.kinds for one in board.against_baseline(kind, votes=True).values()]:
        yield HUMAN_NOTE + (f" {ADJUSTED_NOTE}" if any(one.is_adjusted for one in contests) else "")
    yield from kind_notes(*board.kinds)
