"""Appraise's export of DA, ESA or MQM, cleaned as WMT's organizers do.

Its columns: account, system, segment, item type, two languages and score; in newer exports the document, a
whole-document flag and error spans; the start and end time; and perhaps more, such as the batch.
"""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.headers import below_titles
from mtdisparity.io.lines import normalize
from mtdisparity.io.numbering import parse_segment
from mtdisparity.io.tables import column_key, parse_number, read_headless
from mtdisparity.judgments.importers.annotations import error_span
from mtdisparity.judgments.importers.base import LANGUAGES, Found, in_languages
from mtdisparity.judgments.importers.mqm import WeighingSource
from mtdisparity.judgments.ratings import Rating, Span
from mtdisparity.options import option

_ITEM_TYPES = ("tgt", "bad", "ref", "src", "chk")
"""An output to score, then Appraise's kinds of control."""
_FEWEST_COLUMNS = 9


class _Row(NamedTuple):
    path: Path
    line: int
    judge: str
    system: str
    segment: str
    item_type: str
    score: str
    document: str
    whole_document: bool
    spans: str
    end_time: str

    @property
    def counts(self) -> bool:
        filler = self.document == "canary" or "#incomplete" in self.document or "#dup" in self.document
        return self.item_type == "tgt" and not (filler or self.whole_document or "tutorial" in self.system)


@dataclass(frozen=True, kw_only=True)
class Appraise(WeighingSource):
    """An export of MQM has 0 for every score, so there the error spans make the ratings."""

    languages: Sequence[str] = option(LANGUAGES, (), min_length=2, max_length=2)

    latest_counts = True

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Rating]]:
        every_row = [row for path in self.paths for row in _rows(path, self.encoding)]
        rows = [row for row in in_languages(every_row, self.languages, self.paths[0]) if row.counts]
        protocol = self.protocol or ("esa" if any(row.spans for row in rows) else "da")
        unscored = all(parse_number(row.score) == 0 for row in rows) and any(map(_spans, rows))
        for row in sorted(rows, key=_end_time):
            score = parse_number(row.score)
            if score is None or not 0 <= score <= 100:
                message = f"the score {row.score!r} is not 0 to 100; correct or delete the row"
                raise InputError(message, row.path, row.line)
            segment = parse_segment(row.segment, row.path, row.line, self.segment_offset)
            rating = Rating(segment, row.system, row.judge, score, protocol, 1, self.judge_kind, _spans(row))
            if unscored:
                spans = tuple(self.weighed(span, row.path, row.line) for span in rating.spans)
                rating = self.penalty(segment, row.system, row.judge, spans)
            yield Found(row.path, row.line, rating, row.document)


def _rows(path: Path, encoding: str) -> Iterator[tuple[tuple[str, str], _Row]]:
    table = read_headless(path, encoding)
    if not table:
        raise InputError("the file is empty; export it again", path)
    for line, cells in below_titles(table, _is_rating):
        while not cells[-1]:
            cells.pop()
        if len(cells) < _FEWEST_COLUMNS:
            message = (
                f"an Appraise export has at least {_FEWEST_COLUMNS} columns, not {len(cells)}; check `format`"
            )
            raise InputError(message, path, line)
        judge, system, segment, item_type, source, target, score, *rest = cells
        if column_key(item_type) not in _ITEM_TYPES:
            known = ", ".join(_ITEM_TYPES).upper()
            raise InputError(f"the item type {item_type!r} is not one of {known}; correct it", path, line)
        about = (normalize(judge), normalize(system), segment, column_key(item_type), score)
        yield (source, target), _Row(path, line, *about, *_after_the_score(rest))


def _is_rating(cells: list[str]) -> bool:
    return len(cells) > 6 and (column_key(cells[3]) in _ITEM_TYPES or parse_number(cells[6]) is not None)


def _after_the_score(cells: list[str]) -> tuple[str, bool, str, str]:
    """The document, its flag, the spans and the end time. The two times are the first numbers."""
    if len(cells) < 4 or None not in map(parse_number, cells[:2]):
        return "", False, "", cells[1]
    document, flag, *rest = cells
    spans = rest.pop(0) if len(rest) > 2 and parse_number(rest[0]) is None else ""
    return normalize(document), flag.lower() == "true", spans, rest[1]


def _end_time(row: _Row) -> float:
    if (seconds := parse_number(row.end_time)) is None:
        raise InputError(
            f"the end time {row.end_time!r} is not in seconds; export it again", row.path, row.line
        )
    return seconds


def _spans(row: _Row) -> tuple[Span, ...]:
    try:
        return tuple(map(error_span, json.loads(row.spans or "[]")))
    except (ValueError, TypeError, AttributeError):
        raise InputError(
            "the error spans are not a JSON list; export the file again", row.path, row.line
        ) from None
