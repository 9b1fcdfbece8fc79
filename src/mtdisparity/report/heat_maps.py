"""A suite at a glance: each system against the baseline in each set, shaded by the size of the difference."""

from collections.abc import Iterator

import numpy as np

from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.wording import file_stem, kind_notes, number
from mtdisparity.judgments.votes import KIND_LABELS
from mtdisparity.report.difference import Difference
from mtdisparity.report.results import Results

_DARKEST = 0.9
"""The quantile that gets the full shade, so that one broken system does not make all the rest pale."""


def heat_maps(results: Results, metric: str) -> dict[str, Table]:
    """One for the metric and one for each kind of votes, by name. All have their rows in one order."""
    measures = {f"heat-map-{metric}": (metric, False)} if metric else {}
    measures |= {file_stem("heat-map-votes", kind): (kind, True) for kind in results.kinds}
    if not measures:
        return {}
    first, by_votes = next(iter(measures.values()))
    order = sorted(results.suite.order[1:], key=lambda system: _rank(results.by_set(first, system, by_votes)))
    found = {name: _heat_map(results, order, *measure) for name, measure in measures.items()}
    return {name: table for name, table in found.items() if table}


def _rank(row: list[Difference | None]) -> tuple[bool, float]:
    """Systems with an average come first, and the best first."""
    return not row[-1], -float(np.mean([one.gain for one in row if one] or [0]))


def _row(results: Results, system: str, measure: str, votes: bool) -> list[Difference | None]:
    """As in the results table, votes are not shown before the stopping rule's first look."""
    row = results.by_set(measure, system, votes)
    if not votes:
        return row
    own = (
        part.by_votes(measure, system, results.suite.baseline) for part in (*results.sets.values(), results)
    )
    return [one if found and found.row.look != 0 else None for one, found in zip(row, own, strict=True)]


def _heat_map(results: Results, order: list[str], measure: str, votes: bool) -> Table | None:
    rows = {system: row for system in order if any(row := _row(results, system, measure, votes))}
    differences = [one for row in rows.values() for one in row if one]
    if not differences:
        return None
    full = float(np.quantile([abs(one.gain) for one in differences], _DARKEST))

    def cell(one: Difference | None, name: str) -> str:
        if not one:
            return ""
        shade = float(np.clip(one.gain / full, -1, 1)) if full else np.sign(one.gain)
        view = results.view_of(one) if name else None
        return Cell(one.tested_change, significance=one.significance, view=view, shade=shade)

    label = KIND_LABELS[measure] if votes else f"Δ {results.analysis.scales[measure].heading}"
    label += ", adjusted," * any(one.is_adjusted for one in differences)
    return Table(
        f"{label} against {results.label(results.suite.baseline)}, set by set",
        ["System", *results.sets, "Average"],
        [[results.label(s), *map(cell, row, [*results.sets, ""])] for s, row in rows.items()],
        [" ".join(_note(results, differences, full)), *kind_notes(measure if votes else "")],
        important=True,
    ).without_empty_columns()


def _note(results: Results, differences: list[Difference], full: float) -> Iterator[str]:
    size = number(full, differences[0].decimals)
    yield f"Blue is better and orange is worse, darkest from a difference of {size}."
    if any(one.is_adjusted for one in differences):
        yield "The figures allow for who rated what."
    yield results.marks_note
