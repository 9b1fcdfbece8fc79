"""MQM error files as Google publishes them: a row an error, with `<v>` tags around its span."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.human.importers.base import Found, RatingSource
from mtdisparity.human.ratings import MQM, SOURCE, TARGET, Rating, Span
from mtdisparity.io.lines import normalize
from mtdisparity.io.numbering import parse_segment
from mtdisparity.io.tables import column_key

WEIGHTS = {
    **{"Critical": 5, "Major": 5, "Minor": 1, "Neutral": 0},
    **{"Minor/Fluency/Punctuation": 0.1, "Non-translation": 25},
    **{"Source issue": 0, "Accuracy/Creative reinterpretation": 0},
}
"""Freitag et al.'s (2021), and the two categories that WMT23's scores do not count."""
_REQUIRED = ("system", "rater", "source", "target", "category", "severity")
_SEGMENT_COLUMNS = ("seg_id", "globalsegid", "global_seg_id", "segment")
_NOT_ERRORS = ("no_error", "hotw_test")
"""A clean segment, and a planted error that tests the rater."""
_TAG = re.compile("</?v>")


class ErrorRow(NamedTuple):
    path: Path
    line: int
    segment: int
    document: str
    system: str
    judge: str
    source: str
    target: str
    span: Span | None


@dataclass(frozen=True, kw_only=True)
class MqmErrors(RatingSource):
    """A rating is the sum of the weights of one rater's errors in one output."""

    weights: Mapping[str, float] = field(default_factory=dict)
    """Changes to `WEIGHTS`, by severity, category or `severity/category`."""

    telltale_columns = ("severity",)

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Rating]]:
        by_rating = defaultdict(list)
        for row in self.rows:
            by_rating[row.document, row.segment, row.system, row.judge].append(row)
        for (document, segment, system, judge), rows in by_rating.items():
            spans = tuple(row.span for row in rows if row.span)
            penalty = math.fsum(span.weight or 0 for span in spans)
            rating = Rating(segment, system, judge, penalty, self.protocol or MQM, -1, self.judge_kind, spans)
            yield Found(rows[0].path, rows[0].line, rating, document, rows[0].source)

    @cached_property
    def rows(self) -> list[ErrorRow]:
        rows = []
        for path, sheet in self.sheets(_REQUIRED, quoting="auto"):
            numbers = next((key for key in _SEGMENT_COLUMNS if key in sheet.columns), None)
            if numbers is None:
                raise InputError("there is no column `seg_id`; add one that numbers the segments", path)
            for line, cells in sheet.rows:
                if not cells["system"]:
                    raise InputError("the system is empty; fill it in on every row", path, line)
                segment = parse_segment(cells[numbers], path, line, self.segment_offset)
                document, system, judge = (
                    normalize(cells.get(key, "")) for key in ("doc", "system", "rater")
                )
                source, target = (normalize(_TAG.sub("", cells[side])) for side in (SOURCE, TARGET))
                span = self._span(cells, path, line)
                rows.append(ErrorRow(path, line, segment, document, system, judge, source, target, span))
        return rows

    @cached_property
    def _weights(self) -> dict[tuple[str, ...], float]:
        return {_parts(name): weight for name, weight in [*WEIGHTS.items(), *self.weights.items()]}

    def _span(self, cells: Mapping[str, str], path: Path, line: int) -> Span | None:
        category, severity = normalize(cells["category"]), normalize(cells["severity"])
        if column_key(severity or category) in _NOT_ERRORS or column_key(category) in _NOT_ERRORS:
            return None
        # The longest part of the category decides, and at each length, the entry that names the severity too.
        parts, grade = _parts(category), (column_key(severity),)
        names = [(*start, *parts[:n]) for n in range(len(parts), -1, -1) for start in (grade, ())]
        weight = next((self._weights[name] for name in names if name in self._weights), None)
        if weight is None:
            raise InputError(
                f"the severity {severity!r} has no weight; correct it, or add it to `weights`", path, line
            )
        span = Span(category=category, severity=severity.lower(), weight=weight)
        for side in (TARGET, SOURCE):
            before, tag, after = cells[side].partition("<v>")
            if tag:
                end = len(before) + len(
                    _TAG.sub("", after.rpartition("</v>")[0] if "</v>" in after else after)
                )
                return span._replace(side=side, start=len(before), end=end).after_normalizing(
                    _TAG.sub("", cells[side])
                )
        return span


def _parts(name: str) -> tuple[str, ...]:
    return tuple(map(column_key, name.split("/")))
