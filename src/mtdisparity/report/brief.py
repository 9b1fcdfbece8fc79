"""The one table that follows the verdict in a terminal or a comment, and leads a suite's report."""

from collections.abc import Iterator, Mapping

from mtdisparity.analysis.errors import flagged
from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.wording import ADJUSTED_NOTE, HUMAN_NOTE, count, counted, kind_notes, rating_decimals
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.report.notes import lacking_note, runs_note, untested_note
from mtdisparity.report.results import Results
from mtdisparity.report.score_tables import metric_cells, score_cells, set_cells
from mtdisparity.report.verdict import verdict

Column = tuple[str, Mapping[str, str]]
"""A heading, and the cells by system."""


def brief_table(results: Results) -> Table:
    """The deciding metric with its test, then the votes, and then the other metrics' scores."""
    first, order = verdict(results).metric, results.suite.order
    columns: list[Column] = [("System", {system: results.label(system) for system in order})]
    columns += [*_deciding(results, first), *_votes(results)] if first else _votes(results)
    columns += [
        (s.heading, metric_cells(results, name))
        for name, s in results.analysis.scales.items()
        if name != first
    ]
    if not first:
        columns.append(("Segments with errors", _errors(results)))
    rows = [[cells.get(system, "") for _, cells in columns] for system in order]
    header, notes = [heading for heading, _ in columns], list(_notes(results, first))
    return Table("Results", header, rows, notes, important=True, label="tab:results").without_empty_columns()


def _deciding(results: Results, metric: str) -> Iterator[Column]:
    scale, differences = results.analysis.scales[metric], results.against_baseline(metric)
    if results.sets:
        yield from ((name, set_cells(results, metric, name)) for name in results.sets)
    heading = f"Average {scale.heading}" if results.sets else scale.heading
    yield heading, {system: Cell(cell, cell.best) for system, cell in metric_cells(results, metric).items()}
    yield f"Δ {scale.label}", {system: difference.cell() for system, difference in differences.items()}
    yield "p", {system: difference.p for system, difference in differences.items()}


def _errors(results: Results) -> dict[str, str]:
    """Over all the sets that a system has, and on average over its runs."""
    studies = results.suite.studies.values()
    return {
        system: count(
            round(sum(flagged(one, system).sum(axis=1).mean() for one in studies if system in one.systems))
        )
        for system in results.suite.order
    }


def _votes(results: Results) -> Iterator[Column]:
    for kind in results.kinds:
        differences = {
            s: one for s, one in results.against_baseline(kind, votes=True).items() if one.row.look != 0
        }
        if is_adjusted := any(one.is_adjusted for one in differences.values()):
            yield KIND_LABELS[kind], {system: one.change for system, one in differences.items()}
        cells = {system: one.cell() for system, one in differences.items()}
        yield "Adjusted" if is_adjusted else KIND_LABELS[kind], cells
    if HUMAN not in results.kinds and len(ratings := results.mean_ratings(HUMAN)):
        yield "Mean rating", score_cells(ratings, rating_decimals(ratings), direction=0)


def _notes(results: Results, metric: str) -> Iterator[str]:
    subject = results.suite
    size = counted(subject.size, "segment")
    if results.sets and metric:
        yield (
            f"Each set's column is {results.metrics[metric]}. The other figures are averages, in which all "
            "sets weigh the same."
        )
    if not (metric or results.kinds):
        yield f"Of {size}."
    elif len(subject.order) > 1:
        tests = f"{results.interval}s are by {subject.unit}"
        yield f"Against {results.label(subject.baseline)}, on {size}; {tests}. {results.marks_note}"
    if len(results.analysis.spelling):
        yield "These are the standard scores, which count spelling."
    yield from (*runs_note(results), *untested_note(results), *lacking_note(results))
    if differences := [
        one for kind in results.kinds for one in results.against_baseline(kind, votes=True).values()
    ]:
        yield HUMAN_NOTE + (f" {ADJUSTED_NOTE}" if any(one.is_adjusted for one in differences) else "")
    yield from kind_notes(*results.kinds)
