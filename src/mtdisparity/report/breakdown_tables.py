"""Tables that look inside the overall result: by domain, by length, and by who won."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from mtdisparity.analysis.breakdown import DOMAIN, LENGTH
from mtdisparity.display.tables import MARKS, Cell, Table
from mtdisparity.display.views import View
from mtdisparity.display.wording import count, file_stem, kind_notes, listed, number, signed, titled
from mtdisparity.judgments.votes import KIND_LABELS
from mtdisparity.report.difference import Difference
from mtdisparity.report.results import Results, where

_MOST_COLUMNS = 10
_MOST_IN_A_PIECE = 6
"""So many scores with their differences fit across a printed page."""


def breakdown_tables(results: Results) -> dict[str, Table | None]:
    length = "source length, in characters" if results.study.texts.source else "length, in characters"
    tables = part_tables(results, DOMAIN, DOMAIN) | part_tables(results, LENGTH, length)
    return tables | {file_stem("asymmetry", kind): _asymmetry_table(results, kind) for kind in results.kinds}


def part_tables(results: Results, by: str, title: str) -> dict[str, Table | None]:
    scores = {f"by-{by}-{metric}": _scores_table(results, by, title, metric) for metric in results.metrics}
    return scores | {
        file_stem(f"by-{by}-votes", kind): _votes_table(results, by, title, kind) for kind in results.kinds
    }


def _scores_table(results: Results, by: str, title: str, metric: str) -> Table | None:
    rows, scale = where(results.analysis.breakdown, by=by, metric=metric), results.analysis.scales[metric]
    best = (scale.direction * rows["score"]).groupby(rows["group"]).transform("max")
    cells = [
        Cell(
            number(row.score, scale.decimals)
            + ("" if pd.isna(row.gain) else f" ({results.difference(row).change})"),
            scale.direction * row.score == best[row.Index],
            results.significance(row.gain, row.p, row.p_adjusted),
            _view(results, results.difference(row)),
        )
        for row in rows.itertuples()
    ]
    note = f"Scores, with the difference from {results.label(results.suite.baseline)}."
    return _grid(results, f"{scale.heading} by {title}", rows, cells, [note])


def _votes_table(results: Results, by: str, title: str, kind: str) -> Table | None:
    rows = where(results.analysis.judged_breakdown, by=by, judge_kind=kind)
    differences = list(map(results.difference, rows.itertuples()))
    cells = [
        Cell(
            one.change + (f" ({signed(one.gain)})" if one.is_adjusted else ""),
            significance=one.significance,
            view=_view(results, one),
        )
        for one in differences
    ]
    note = f"Against {results.label(results.suite.baseline)}."
    if any(one.is_adjusted for one in differences):
        note += " A figure in parentheses allows for who rated what, and is the one tested."
    return _grid(results, f"{KIND_LABELS[kind]} by {title}", rows, cells, [note, *kind_notes(kind)])


def _view(results: Results, part: Difference) -> View | None:
    return results.view_of(part) if part.by != LENGTH and pd.notna(part.gain) else None


def _grid(
    results: Results, title: str, rows: pd.DataFrame, cells: list[Cell], notes: list[str]
) -> Table | None:
    """A row a system and a column a group; or, where the groups are the more, the other way round."""
    sizes = rows.groupby("group", sort=False)[["segments", "units"]].max()
    if len(sizes) < 2:
        return None
    placed = dict(zip(zip(rows["system"], rows["group"], strict=True), cells, strict=True))
    systems = [system for system in results.suite.order if (rows["system"] == system).any()]
    grid = [["System", *(f"{group} (n = {count(size)})" for group, size in sizes["segments"].items())]]
    grid += [[results.label(s), *(placed.get((s, group), "") for group in sizes.index)] for s in systems]
    pieces = {}
    if results.sets and rows["by"].iloc[0] == DOMAIN:
        whole, sets = Table(title, grid[0], grid[1:]), rows.groupby("group", sort=False)["set"].first()
        pieces = {name: whole.piece(1 + np.flatnonzero(sets == name), name) for name in sets.unique()}
    if len(sizes) > max(_MOST_COLUMNS, len(systems)):
        grid = [["Part", *grid[0][1:]], *grid[1:]]
        grid = [list(row) for row in zip(*grid, strict=True)]
    marks = (
        f"{MARKS[2]} and {MARKS[-2]} mark p < {results.settings.alpha:g} after {results.correction} over "
        f"this table, and {MARKS[1]} and {MARKS[-1]} only before it."
    )
    if len(small := sizes.index[sizes["units"] < 2]):
        unit = rows["unit"].dropna().iloc[0]
        marks += f" No test is possible on one {unit}, as in {listed(small)}."
    table = Table(title, grid[0], grid[1:], [f"{notes[0]} {marks}", *notes[1:]])
    return replace(table, pieces=pieces or _even_pieces(table))


def _even_pieces(table: Table) -> dict[str, Table]:
    columns = np.arange(1, len(table.header))
    shares = np.array_split(columns, math.ceil(len(columns) / _MOST_IN_A_PIECE))
    return {str(place): table.piece(share) for place, share in enumerate(shares, 1) if len(shares) > 1}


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
