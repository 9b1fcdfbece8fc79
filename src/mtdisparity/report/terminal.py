"""A comparison as `compare` prints it: for a reader, or as JSON."""

import json
import re
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from mtdisparity.human.votes import KIND_LABELS
from mtdisparity.meta.systems import ALL
from mtdisparity.report.findings import left_out
from mtdisparity.report.results import Results, where
from mtdisparity.report.tables import MARKS, Cell, Table, display_width
from mtdisparity.report.verdict import verdict
from mtdisparity.report.wording import (
    count,
    counted,
    kind_notes,
    measure_label,
    number,
    p_value,
    rating_decimals,
    signed,
    with_interval,
)

WIDEST = 110


def as_text(results: Results) -> str:
    """The tables first, so that the verdict is what stays on the screen."""
    study = results.study
    tables = [_metric_table(results, metric) for metric in results.metrics]
    tables += [
        table(results, kind) for kind in results.judging_kinds for table in (_ratings_table, _votes_table)
    ]
    notes = [
        f"{found.label}: {found.summary(study.baseline)['signatures'][name]}"
        for name, found in study.scores.items()
    ]
    if len(study.systems) > 1:
        notes.append(
            f"Gains are over {results.label(study.baseline)}, on {counted(study.size, 'segment')}; "
            "positive is better. p is from the paired bootstrap, and p (AR) from approximate randomization. "
            + (results.marks_note if len(study.systems) > 2 else _two_systems_note(results))
        )
    findings = [_wrap(finding.text, "- ") for finding in verdict(results)]
    findings += [_wrap(f"Warning: {warning}", "- ") for warning in study.warnings]
    notes += left_out(results) + kind_notes(*results.judging_kinds)
    return "\n\n".join(
        [
            *map(_grid, filter(lambda table: table.rows, tables)),
            "\n".join(map(_wrap, notes)),
            "\n".join(["Verdict", *findings]),
        ]
    )


def as_json(results: Results) -> str:
    study, analysis = results.study, results.analysis
    differences = where(analysis.differences, scope=ALL, baseline=study.baseline).drop(columns="scope")
    content = {
        "systems": _records(results.scores(ALL).rename_axis(index="system").reset_index()),
        "differences": _records(differences),
        "judgments": _records(where(analysis.comparisons, baseline=study.baseline)),
        "signatures": {n: s.summary(study.baseline)["signatures"][n] for n, s in study.scores.items()},
        "verdict": " ".join(finding.text for finding in verdict(results)),
        "warnings": study.warnings,
    }
    return json.dumps(content, indent=2, ensure_ascii=False, allow_nan=False)


def _metric_table(results: Results, metric: str) -> Table:
    scores, decimals, gains = results.scores(ALL)[metric], results.decimals[metric], results.gains(metric)
    rows = {s: [results.label(s), number(scores[s], decimals), "", "", "", ""] for s in results.study.order}
    for row in gains.itertuples():
        rows[row.Index][2:] = *_gain_cells(row, decimals), p_value(row.p), p_value(row.p_randomization)
    name = results.metrics[metric] + (" (lower is better)" if results.directions[metric] < 0 else "")
    header = ["System", name, "Gain", results.interval, "p", "p (AR)"]
    return Table(name, header, list(rows.values())).without_empty_columns()


def _ratings_table(results: Results, kind: str) -> Table:
    rated = where(results.analysis.judged_systems, judge_kind=kind, measure="mean_rating")
    name = measure_label("mean_rating", kind) + (
        " (lower is better)" if (rated["direction"] < 0).any() else ""
    )
    decimals = rating_decimals(rated["score"])
    rows = [[results.label(r.system), number(r.score, decimals), count(r.n)] for r in rated.itertuples()]
    return Table(name, ["System", name, "n"], rows)


def _votes_table(results: Results, kind: str) -> Table:
    rows = [
        [
            *(results.label(row.Index), *_gain_cells(row, 2), p_value(row.p_sign)),
            *map(count, (row.wins, row.losses, row.ties)),
        ]
        for row in results.judged_gains(kind).itertuples()
    ]
    header = ["System", KIND_LABELS[kind], results.interval, "p (sign)", "Won", "Lost", "Tied"]
    return Table(KIND_LABELS[kind], header, rows)


def _grid(table: Table) -> str:
    marked = table.marked
    lines = [[f"{title}  " if room else title for title, room in zip(table.header, marked, strict=True)]]
    lines += [
        [f"{c} {c.mark or ' '}" if room else c for c, room in zip(row, marked, strict=True)]
        for row in table.cells
    ]
    widths = [max(map(display_width, column)) for column in zip(*lines, strict=True)]
    return "\n".join(_padded(line, widths) for line in lines)


def _padded(cells: Sequence[str], widths: Sequence[int]) -> str:
    """Names are set flush left, and figures flush right."""
    gaps = [" " * (width - display_width(cell)) for cell, width in zip(cells, widths, strict=True)]
    return "  ".join([cells[0] + gaps[0], *map(str.__add__, gaps[1:], cells[1:])]).rstrip()


def _gain_cells(row: Any, decimals: int) -> Iterator[str]:
    yield Cell(signed(row.gain, decimals), standing=row.standing)
    yield with_interval(row.gain, row.low, row.high, decimals, sign=True).partition(" ")[2]


def _two_systems_note(results: Results) -> str:
    return f"{MARKS[2]} and {MARKS[-2]} mark p < {results.settings.alpha:g}."


def _wrap(text: str, bullet: str = "") -> str:
    width = min(WIDEST, max(40, shutil.get_terminal_size((WIDEST, 0)).columns))
    unbroken = re.sub(r"(?<=\bp) ([<=]) (?=\d)", "\xa0\\1\xa0", text)
    return textwrap.fill(
        unbroken,
        width,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_on_hyphens=False,
        break_long_words=False,
    ).replace("\xa0", " ")


def _records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    frame = frame.dropna(axis="columns", how="all")
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
