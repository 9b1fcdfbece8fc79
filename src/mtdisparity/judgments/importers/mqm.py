"""MQM error files, such as Google's: a row an error, with `<v>` or `<tag>` around its span."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.columns import Columns
from mtdisparity.io.lines import normalize
from mtdisparity.io.numbering import parse_segment
from mtdisparity.io.tables import column_key
from mtdisparity.judgments.importers.base import COLUMNS, WEIGHTS_OPTION, Found, RatingSource
from mtdisparity.judgments.ratings import MQM, SOURCE, TARGET, Rating, Span
from mtdisparity.options import option

WEIGHTS = {
    **{"Critical": 5, "Major": 5, "Minor": 1, "Neutral": 0},
    **{"Minor/Fluency/Punctuation": 0.1, "Non-translation": 25},
    **{"Source issue": 0, "Accuracy/Creative reinterpretation": 0},
}
"""Freitag et al.'s (2021), and the two categories that WMT23's scores do not count."""
HEADINGS = {
    "severity": ("severity", "error_severity", "severity_level"),
    "category": ("category", "error_category", "error_type"),
    "segment": ("seg_id", "globalsegid", "global_seg_id", "segment", "segment_id"),
    "system": ("system", "system_id", "engine", "model", "mt_system", "mt"),
    "judge": ("rater", "annotator", "annotator_id", "judge"),
    "document": ("doc", "document"),
    SOURCE: ("source", "src"),
    TARGET: ("target", "output", "hypothesis", "translation", "tgt", "hyp"),
    "tagged_source": ("tagged_source",),
    "tagged_target": ("tagged_target",),
}
_NEEDED = ("severity", "segment", "system", TARGET)
_NOT_ERRORS = {"no_error", "no_errors", "hotw_test"}
"""A clean segment, and a planted error that tests the rater."""
_BLANKS = {"", "none", "null", "nan", "na", "n_a"}
_TAG = re.compile("</?(?:v|tag)>")
_MARKED = re.compile("<(?:v|tag)>(?:.*</(?:v|tag)>|.*)", re.DOTALL)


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
class WeighingSource(RatingSource):
    """A source of ratings that can be the sum of the weights of one rater's errors in one output."""

    weights: Mapping[str, float] = option(WEIGHTS_OPTION, dict)

    def weighed(self, span: Span, path: Path, line: int) -> Span:
        # The longest part of the category decides, and at each length, the entry that names the severity too.
        parts, grade = _parts(span.category), (column_key(span.severity),)
        names = [(*start, *parts[:n]) for n in range(len(parts), -1, -1) for start in (grade, ())]
        weight = next((self._weights[name] for name in names if name in self._weights), None)
        if weight is None:
            message = f"the severity {span.severity!r} has no weight; correct it, or add it to `weights`"
            raise InputError(message, path, line)
        return span._replace(severity=span.severity.lower(), weight=weight)

    def penalty(self, segment: int, system: str, judge: str, spans: tuple[Span, ...]) -> Rating:
        total = math.fsum(span.weight or 0 for span in spans)
        return Rating(segment, system, judge, total, self.protocol or MQM, -1, self.judge_kind, spans)

    @cached_property
    def _weights(self) -> dict[tuple[str, ...], float]:
        return {_parts(name): weight for name, weight in [*WEIGHTS.items(), *self.weights.items()]}


@dataclass(frozen=True, kw_only=True)
class MqmErrors(WeighingSource):
    """A table with a row for each error, and one for each output that has none."""

    columns: Mapping[str, str] = option(COLUMNS, dict)

    telltale_columns = HEADINGS["severity"]

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Rating]]:
        by_rating = defaultdict(list)
        for row in self.rows:
            by_rating[row.document, row.segment, row.system, row.judge].append(row)
        for (document, segment, system, judge), rows in by_rating.items():
            rating = self.penalty(segment, system, judge, tuple(row.span for row in rows if row.span))
            yield Found(rows[0].path, rows[0].line, rating, document, rows[0].source, rows[0].target)

    @cached_property
    def rows(self) -> list[ErrorRow]:
        rows = []
        columns = Columns(HEADINGS, self.columns)
        for path, sheet in self.sheets(columns.required("severity"), quoting="auto"):
            keys = columns.find(sheet, path, _NEEDED)
            for line, written in sheet.rows:
                cells = {role: written.get(key, "") for role, key in keys.items()}
                if not cells["system"]:
                    raise InputError("the system is empty; fill it in on every row", path, line)
                segment = parse_segment(cells["segment"], path, line, self.segment_offset)
                document, system, judge = (normalize(cells[role]) for role in ("document", "system", "judge"))
                source, target = (normalize(_TAG.sub("", cells[side])) for side in (SOURCE, TARGET))
                span = self._span(cells, path, line)
                rows.append(ErrorRow(path, line, segment, document, system, judge, source, target, span))
        return rows

    def _span(self, cells: Mapping[str, str], path: Path, line: int) -> Span | None:
        category, severity = normalize(cells["category"]), normalize(cells["severity"])
        tagged = {side: cells[f"tagged_{side}"] or cells[side] for side in (TARGET, SOURCE)}
        marks = {side: found for side, text in tagged.items() if (found := _MARKED.search(text))}
        grades = {column_key(category), column_key(severity)}
        if grades & _NOT_ERRORS or (grades <= _BLANKS and not marks):
            return None
        span = self.weighed(Span(category=category, severity=severity), path, line)
        for side, found in marks.items():
            end = found.start() + len(_TAG.sub("", found[0]))
            placed = span._replace(side=side, start=found.start(), end=end)
            return placed.after_normalizing(_TAG.sub("", tagged[side]))
        return span


def _parts(name: str) -> tuple[str, ...]:
    return tuple(map(column_key, re.split("/| - | > ", name)))
