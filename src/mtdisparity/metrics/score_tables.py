"""Segment scores as other programs and people store them, each laid out as rows of one kind."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.delimited import Cells
from mtdisparity.io.headers import find_header
from mtdisparity.io.lines import normalize
from mtdisparity.io.records import BARE_VALUE_COLUMN, GROUP_COLUMN
from mtdisparity.io.segments import locate
from mtdisparity.io.tables import (
    Sheet,
    column_key,
    first_present,
    parse_number,
    read_headless,
    read_sheet,
    under_header,
    without_filler,
)

METRICX_COLUMN = "prediction"
NO_SCORE = ("", "none", "null", "nan")
SCORE_HEADINGS = ("score", "comet", METRICX_COLUMN, "scores")
_SYSTEM = ("system", "system_id", GROUP_COLUMN)
_OUTPUT = ("mt", "hypothesis", "output")
_ID = ("segment_id", "seg_id", "sentence_id", "line", "id", "idx", "index")
_COMET_LINE = re.compile(r"(?P<file>.+) Segment (?P<index>\d+) score: (?P<score>\S+)( .*)?")


class StoredScore(NamedTuple):
    line: int
    system: str
    """A system's name, the file that was scored, or nothing."""
    segment: str | None
    """None where the order of the rows tells it."""
    score: str
    output: str | None = None
    """The text that was scored, if the row has it."""
    is_metricx: bool = False
    id: str = ""
    """A number of the file's own, which may start anywhere, and so tells only the order."""


def read_score_file(path: Path, systems: Collection[str], headings: Sequence[str]) -> list[StoredScore]:
    """A table, COMET's or MetricX's output, or a number a line.

    `headings` may head the scores, unless `path` is `FILE:COLUMN`.
    """
    path, column = locate(path)
    if column:
        return scores_in(read_sheet(path, [column_key(column)], quoting="auto"), path, systems, [column])
    rows = read_headless(path, quoting="auto")
    lines = [(line, " ".join(cells).strip()) for line, cells in rows]
    if printed := [(line, found) for line, text in lines if (found := _COMET_LINE.fullmatch(text))]:
        return [
            StoredScore(n, found["file"], str(int(found["index"]) + 1), found["score"])
            for n, found in printed
        ]
    known = {*map(column_key, [*headings, *systems]), *_SYSTEM, *_ID, "segment", BARE_VALUE_COLUMN}

    def headings_in(cells: list[str]) -> int:
        return 0 if _is_value(cells[-1]) else sum(column_key(cell) in known for cell in cells)

    header, below = find_header(rows, headings_in)
    if header:
        return scores_in(
            under_header(path, header, without_filler(below, header[1])), path, systems, headings
        )
    return list(_without_header(rows, path))


def scores_in(
    sheet: Sheet, path: Path, systems: Collection[str], headings: Sequence[str]
) -> list[StoredScore]:
    """A row for each score, or else a row a segment and a column a system."""
    system, output, own_id = (first_present(usual, sheet.columns) for usual in (_SYSTEM, _OUTPUT, _ID))
    only = list(sheet.columns) if len(sheet.columns) == 1 else []
    # MetricX copies each input record, any `score` included, and adds its prediction.
    has_metricx = {"hypothesis", METRICX_COLUMN} <= set(sheet.columns) and METRICX_COLUMN in headings
    score = METRICX_COLUMN if has_metricx else first_present(map(column_key, headings), sheet.columns)
    keys = {} if system or score else {name: column_key(name) for name in systems}
    wide = {name: key for name, key in keys.items() if key in sheet.columns}
    score = score or first_present(only, sheet.columns)
    if not (score or wide):
        cause = f"there is no column `{headings[0]}` among {', '.join(list(sheet.columns.values())[:20])}"
        raise InputError(f"{cause}; name the scores' column with the option `column`", path)
    return [
        StoredScore(
            line,
            name or normalize(cells.get(system, "")),
            cells.get("segment"),
            cells[key],
            None if wide else cells.get(output),
            has_metricx,
            cells.get(own_id, ""),
        )
        for line, cells in sheet.rows
        for name, key in (wide or {"": score}).items()
    ]


def _without_header(rows: Sequence[Cells], path: Path) -> Iterator[StoredScore]:
    """A number a line, after the system's name as in mt-metrics-eval's files, or alone."""
    for line, cells in rows:
        *names, score = " ".join(cells).split()
        if len(names) > 1 or not _is_value(score):
            cause = "expected a number a line, or a header with `segment`, `system` and `score`"
            raise InputError(f"{cause}; correct the line, or name the heading in `column`", path, line)
        yield StoredScore(line, "".join(names), None, score)


def _is_value(cell: str) -> bool:
    return (bool(cell) and cell.lower() in NO_SCORE) or parse_number(cell) is not None
