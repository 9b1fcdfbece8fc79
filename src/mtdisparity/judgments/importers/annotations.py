"""The JSON in which WMT's files hold error spans, and each annotator's rating of an output."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.judgments.ratings import Span

COLUMN = "annotations"


class Annotation(NamedTuple):
    """One annotator's rating of one output."""

    judge: str
    score: float
    spans: tuple[Span, ...] = ()
    protocol: str = ""


def read_annotations(cell: str, path: Path, line: int) -> list[Annotation]:
    """The entries of `{"human": [...]}`. A cell that holds anything else, such as a note, has none."""
    if not (cell.startswith("{") and '"human"' in cell):
        return []
    try:
        return [
            Annotation(
                normalize(str(entry.get("annotator") or "")),
                math.nan if entry.get("score") is None else float(entry["score"]),
                tuple(map(error_span, entry.get("errors") or ())),
                str(entry.get("protocol") or "").lower(),
            )
            for entry in json.loads(cell).get("human") or ()
        ]
    except (ValueError, TypeError, AttributeError, RecursionError):
        cause = f"`{COLUMN}` does not list each rating's annotator, score and errors as JSON"
        raise InputError(f"{cause}; export the file again, or remove that column", path, line) from None


def shares_of(score: float, annotations: Sequence[Annotation]) -> Sequence[Annotation]:
    """The ratings behind an output's score. If they do not average to it, each takes that score."""
    # Files give the mean to a few decimals.
    if len(annotations) > 1 and abs(fmean([one.score for one in annotations]) - score) < 0.006:
        return annotations
    return [one._replace(score=score) for one in annotations]


def error_span(error: dict[str, Any]) -> Span:
    """`end_i` is the last character, and an omission stands at `missing`."""
    first, last = error.get("start_i"), error.get("end_i")
    kind = error.get("error_type") or error.get("category") or ("omission" if first == "missing" else "")
    category = "/".join(kind) if isinstance(kind, list) else str(kind)
    span = Span(category=category, severity=str(error.get("severity") or "").lower())
    placed = isinstance(first, int) and isinstance(last, int)
    return span._replace(start=first, end=error["end_i"] + 1) if placed else span
