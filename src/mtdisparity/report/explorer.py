"""The data behind the report's explorer: every text, score, vote, rating and tag, packed into one string."""

import base64
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from operator import mul
from typing import Any

import pandas as pd

from mtdisparity.human.aggregate import COMPARISON
from mtdisparity.human.ratings import by_output
from mtdisparity.human.votes import KIND_LABELS
from mtdisparity.meta.systems import ALL
from mtdisparity.meta.tags import TAG_DIGITS, TAG_MEANINGS, TAG_NAMES
from mtdisparity.report import latex
from mtdisparity.report.results import Results, where
from mtdisparity.report.tables import MARKS
from mtdisparity.report.views import ANY_SYSTEM, View
from mtdisparity.report.wording import counted, p_equals, rating_name
from mtdisparity.smt.formats.trace import Phrase, Trace, read_traces
from mtdisparity.text.direction import direction

_VOTE_COLUMNS = ["segment", "votes_won", "votes_lost", "votes_tied", "outcome"]
_PRECISION_COUNT = "totals_1"
_SHOWN_DECIMALS = 2


def packed_data(results: Results, start: View) -> str:
    """Gzipped JSON in Base64, which is small, and in which no text can be taken for markup."""
    content = explorer_data(results) | {
        "start": {key: value for key, value in start._asdict().items() if value}
    }
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()


def explorer_data(results: Results) -> dict[str, Any]:
    study, ratings = results.study, _ratings(results)
    target_text = next(iter(study.references), study.outputs[study.baseline])
    return {
        "source": _language(study.source_language, study.source),
        "target": _language(study.target_language, target_text),
        "hasSource": bool(study.texts.source),
        "references": len(study.references),
        # Translations of one segment stand together, where gzip finds their likeness.
        "texts": list(
            zip(study.source, *study.references, *map(study.outputs.get, study.systems), strict=True)
        ),
        "domains": study.documents.domains if study.documents else [],
        "systems": [
            _system(results, name) | {"column": column, "ratings": ratings[name]}
            for column, name in enumerate(study.systems, 1 + len(study.references))
        ],
        "anySystem": ANY_SYSTEM,
        "metrics": results.analysis.metrics.to_dict("records"),
        "kinds": [{"kind": kind, "label": KIND_LABELS[kind]} for kind in results.kinds],
        "tags": [
            {"bit": tag.value, "name": name, "meaning": TAG_MEANINGS[tag]} for tag, name in TAG_NAMES.items()
        ],
        "tagDigits": TAG_DIGITS,
        "marks": MARKS,
        "latex": {"escapes": latex.ESCAPES, "beyondPdflatex": latex.BEYOND_PDFLATEX.pattern},
        "pairs": _pairs(results),
    }


def _language(code: str, lines: Sequence[str]) -> dict[str, str]:
    """As HTML's attributes."""
    return {"lang": code.replace("_", "-"), "dir": direction(code, lines)}


def _system(results: Results, name: str) -> dict[str, Any]:
    scores, trace = where(results.analysis.segment_scores, system=name), results.study.systems[name].trace
    return {
        "name": name,
        "label": results.label(name),
        "scores": {metric: _with_nulls(scores[metric]) for metric in results.metrics},
        "counts": _ngram_counts(results, name),
        "trace": _trace(read_traces(trace)) if trace else None,
    }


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


def _ratings(results: Results) -> dict[str, Any]:
    """By system, kind of judge and segment, with nothing that could tell who the judges are."""
    found: dict[str, Any] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for output, given in by_output(results.study.judgments.ratings).items():
        entry = {
            "name": rating_name(output.protocol, output.direction),
            "scores": [round(rating.score, _SHOWN_DECIMALS) for rating in given],
            "errors": [span._replace(weight=None)._asdict() for rating in given for span in rating.spans],
        }
        found[output.system][output.judge_kind][output.segment].append(entry)
    return found


def _pairs(results: Results) -> list[dict[str, Any]]:
    def estimate(value: float, p: float, row: Any) -> dict[str, Any]:
        standing = results.standing(value, p, row.p_adjusted)
        return {"value": value, "low": row.low, "high": row.high, "p": p_equals(p), "standing": standing}

    analysis = results.analysis
    pairs = {
        (row["system"], row["baseline"]): row | {"gains": {}, "votes": {}}
        for row in analysis.pair_tags.to_dict("records")
    }
    for row in where(analysis.differences, scope=ALL).itertuples():
        pairs[row.system, row.baseline]["gains"][row.metric] = estimate(row.gain, row.p, row)
    by_pair = analysis.segment_votes.groupby(COMPARISON)
    for row in analysis.comparisons.itertuples():
        segments = by_pair.get_group((row.judge_kind, row.system, row.baseline))
        pairs[row.system, row.baseline]["votes"][row.judge_kind] = {
            "score": estimate(row.preference, row.p_sign, row) | {"about": counted(row.segments, "segment")},
            **{column: segments[column].tolist() for column in _VOTE_COLUMNS},
        }
    return list(pairs.values())


def _with_nulls(values: pd.Series) -> list[float | None]:
    return values.astype(object).where(values.notna(), None).tolist()
