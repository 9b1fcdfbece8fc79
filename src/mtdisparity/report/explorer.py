"""The data behind the report's explorer: every text, score, vote, rating and tag, packed into one string."""

import base64
import gzip
import io
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from operator import mul
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.analysis.breakdown import domains
from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.tags import TAG_DIGITS, TAG_MEANINGS, TAG_NAMES, spell_tags
from mtdisparity.display import latex
from mtdisparity.display.tables import MARKS
from mtdisparity.display.views import ANY_SYSTEM, View
from mtdisparity.display.wording import p_equals, rating_name
from mtdisparity.io.lines import normalize
from mtdisparity.judgments.aggregate import COMPARISON
from mtdisparity.judgments.ratings import Rating, by_output
from mtdisparity.judgments.votes import KIND_LABELS
from mtdisparity.report.results import Results, where
from mtdisparity.smt.formats.trace import Phrase, Trace, read_traces
from mtdisparity.study.model import Study
from mtdisparity.text.direction import direction

_TALLY = ["votes_won", "votes_lost", "votes_tied", "outcome"]
_UNJUDGED = ord("0")
"""The character of a segment without votes. The characters after it stand for the study's tallies."""
_ROWS_AT_ONCE = 100_000
_PRECISION_COUNT = "totals_1"
_SHOWN_DECIMALS = 2
_SEVERITIES = ("minor", "major", "critical")


class Mark(NamedTuple):
    """An error in one output. The explorer underlines it, says why, and can filter by its label."""

    segment: int
    """From 1."""
    label: str
    reason: str
    start: int | None = None
    """In code points. None if the error has no place."""
    end: int | None = None
    side: str = "target"
    """`source` if the place is in the source text, as that of something lost is."""
    severity: str = "major"


def packed_data(results: Results, start: View) -> str:
    """Gzipped JSON Lines in Base64, which is small, and in which no text can be taken for markup.

    The first line is an object. Each further line is a key of it and an item for that key's list, so that
    a large study is never in memory a second time.
    """
    study, (tallies, votes) = results.study, _spelled_votes(results)
    references = [*study.references, *study.other_references]
    lists = {
        # Translations of one segment stand together, where gzip finds their likeness.
        "texts": zip(study.source, *references, *map(study.outputs.get, study.systems), strict=True),
        "systems": _systems(results, first_column=1 + len(references)),
        "pairs": _pairs(results, votes),
    }
    head: dict[str, Any] = _about(results, start) | {"tallies": tallies} | {key: [] for key in lists}
    items = ([key, item] for key, values in lists.items() for item in values)
    encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=4, mtime=0) as file:
        file.writelines(f"{encoder.encode(line)}\n".encode() for line in chain([head], items))
    return base64.b64encode(packed.getbuffer()).decode()


def _about(results: Results, start: View) -> dict[str, Any]:
    study = results.study
    target_text = next(iter(study.references), study.outputs[study.baseline])
    return {
        "start": {key: value for key, value in start._asdict().items() if value},
        "source": _language(study.source_language, study.source),
        "target": _language(study.target_language, target_text),
        "hasSource": bool(study.texts.source),
        "references": _reference_labels(study),
        "domains": _domains(study),
        "anySystem": ANY_SYSTEM,
        "metrics": [{"metric": m, **results.analysis.scales[m]._asdict()} for m in results.paper_metrics],
        "kinds": [{"kind": kind, "label": KIND_LABELS[kind]} for kind in results.kinds],
        "tags": [
            {"bit": tag.value, "name": name, "meaning": TAG_MEANINGS[tag]} for tag, name in TAG_NAMES.items()
        ],
        "tagDigits": TAG_DIGITS,
        "unjudged": _UNJUDGED,
        "marks": MARKS,
        "latex": {
            "escapes": latex.ESCAPES,
            "lineBreak": latex.LINE_BREAK,
            "beyondPdflatex": latex.BEYOND_PDFLATEX.pattern,
        },
    }


def _domains(study: Study) -> list[str]:
    """Each segment's, under the name that the tables give it, so that their links find it."""
    names = np.array(study.documents.domains if study.documents else [], dtype=object)
    for part in domains(study):
        names[part.rows] = part.group
    return names.tolist()


def _reference_labels(study: Study) -> list[str]:
    scored = len(study.references)
    total = scored + len(study.other_references)
    names = study.reference_names or range(1, total + 1)
    labels = [f"Reference {name}" for name in names] if total > 1 else ["Reference"] * total
    return labels[:scored] + [f"{label} (not scored)" for label in labels[scored:]]


def _language(code: str, lines: Sequence[str]) -> dict[str, str]:
    """As HTML's attributes."""
    return {"lang": code.replace("_", "-"), "dir": direction(code, lines)}


def _systems(results: Results, first_column: int) -> Iterator[dict[str, Any]]:
    ratings = defaultdict(list)
    for rating in results.study.judgments.ratings:
        ratings[rating.system].append(rating)
    by_system = results.analysis.segment_scores.groupby("system", observed=True)
    for column, (name, system) in enumerate(results.study.systems.items(), first_column):
        scores = by_system.get_group(name)
        yield {
            "name": name,
            "label": system.label,
            "column": column,
            "scores": {metric: _with_nulls(scores[metric]) for metric in results.metrics},
            "counts": _ngram_counts(results, name),
            "ratings": _ratings(ratings[name]),
            "marks": _by_segment(_marks(results, name)),
            "trace": _trace(read_traces(system.trace)) if system.trace else None,
        }


def _marks(results: Results, system: str) -> Iterator[Mark]:
    """Every error that is marked in the system's first run."""
    for check, found in results.study.findings[system].items():
        yield from (Mark(one.row + 1, check, one.reason, one.start, one.end, one.side) for one in found)
    yield from _judges_marks(results.study, system)


def _judges_marks(study: Study, system: str) -> Iterator[Mark]:
    """A model quotes its span. One that the output does not hold is shown without a place."""
    for scores in study.scores.values():
        for error in scores.errors.get(system, ()):
            span, severity = normalize(error["span"]), error["severity"].lower()
            start = study.outputs[system][error["segment"] - 1].find(span) if span else -1
            first, last = (start, start + len(span)) if start >= 0 else (None, None)
            label = f"{scores.label} (model): {severity if severity in _SEVERITIES else 'error'}"
            reason = ": ".join(filter(None, [span and f"“{span}”", error["category"], error["reason"]]))
            yield Mark(error["segment"], label, reason, first, last, severity=severity)


def _by_segment(marks: Iterator[Mark]) -> dict[int, list[dict[str, Any]]]:
    found = defaultdict(list)
    for mark in marks:
        found[mark.segment].append(mark._asdict())
    return found


def _ngram_counts(results: Results, system: str) -> dict[str, list[int]] | None:
    for scores in results.study.scores.values():
        if _PRECISION_COUNT in scores.metric.columns:
            return dict(zip(scores.metric.columns, scores.counts[system].astype(int).T.tolist(), strict=True))
    return None


def _trace(traces: Sequence[Trace]) -> dict[str, Any]:
    features = list(traces[0].weights)

    def row(phrase: Phrase, trace: Trace) -> list[object]:
        weighted = (sum(map(mul, phrase.features[name], trace.weights[name])) for name in features)
        values = [round(value, _SHOWN_DECIMALS) for value in (phrase.score, *weighted)]
        return [phrase.first, phrase.last, phrase.source, phrase.target, phrase.unknown, *values]

    return {
        "features": [re.sub(r"\B([A-Z][a-z])", r" \1", name.removesuffix("0")) for name in features],
        "segments": [[row(phrase, trace) for phrase in trace.phrases] for trace in traces],
    }


def _ratings(ratings: Sequence[Rating]) -> dict[str, Any]:
    """One system's, by kind of judge and segment, with nothing that could tell who the judges are."""
    found: dict[str, Any] = defaultdict(lambda: defaultdict(list))
    for output, given in by_output(ratings).items():
        entry = {
            "name": rating_name(output.protocol, output.direction),
            "direction": output.direction,
            "scores": [round(rating.score, _SHOWN_DECIMALS) for rating in given],
            "errors": [[span._replace(weight=None)._asdict() for span in rating.spans] for rating in given],
        }
        found[output.judge_kind][output.segment].append(entry)
    return found


def _spelled_votes(results: Results) -> tuple[list[list[int]], list[str]]:
    """The distinct tallies of a segment's votes, and for each comparison a character a segment.

    A hundred systems make over a million rows of votes, which hold only a few distinct tallies.
    """
    votes, size = results.analysis.segment_votes, results.study.size
    comparisons = pd.MultiIndex.from_frame(results.analysis.comparisons[COMPARISON])
    characters = np.full((len(comparisons), size), _UNJUDGED, dtype=np.uint32)
    tallies: dict[Any, int] = defaultdict(count(_UNJUDGED + 1).__next__)
    for first in range(0, len(votes), _ROWS_AT_ONCE):
        part = votes.iloc[first : first + _ROWS_AT_ONCE]
        rows = comparisons.get_indexer(pd.MultiIndex.from_frame(part[COMPARISON]))
        columns = part["segment"].to_numpy() - 1
        for tally, places in sorted(part.groupby(_TALLY).indices.items()):
            characters[rows[places], columns[places]] = tallies[tally]
    return [list(map(int, tally)) for tally in tallies], characters.view(f"U{size}").ravel().tolist()


def _pairs(results: Results, spelled_votes: Sequence[str]) -> Iterator[dict[str, Any]]:
    analysis, comparisons = results.analysis, results.analysis.comparisons
    gains: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    votes: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    for row in where(analysis.differences, scope=ALL).itertuples():
        gains[row.system, row.baseline][row.metric] = _estimate(results, row.gain, row)
    for row, tallies in zip(comparisons.itertuples(), spelled_votes, strict=True):
        votes[row.system, row.baseline][row.judge_kind] = {
            "preference": row.preference,
            "adjusted": _estimate(results, row.preference if pd.isna(row.adjusted) else row.adjusted, row),
            "segments": row.segments,
            "tallies": tallies,
        }
    places = {name: place for place, name in enumerate(results.study.systems)}
    for pair, tags in analysis.pair_tags.items():
        sides = [places[name] for name in pair]
        yield {"sides": sides, "tags": spell_tags(tags), "gains": gains[pair], "votes": votes[pair]}


def _estimate(results: Results, value: float, test: Any) -> list[object]:
    """The value, its interval, its p in words and its significance. What no test could give is None."""
    figures = [None if pd.isna(figure) else figure for figure in (value, test.low, test.high)]
    p = None if pd.isna(test.p) else p_equals(test.p)
    return [*figures, p, results.significance(value, test.p, test.p_adjusted)]


def _with_nulls(values: pd.Series) -> list[float | None]:
    """The scores to eight significant digits, as in the tidy tables, which keeps the page small."""
    return [None if math.isnan(value) else float(f"{value:.8g}") for value in values.tolist()]
