"""The data behind the report's explorer: every text, score, vote and tag, packed into one string."""

import base64
import gzip
import json
from typing import Any

import pandas as pd

from mtdisparity.human.aggregate import COMPARISON
from mtdisparity.human.votes import KIND_LABELS
from mtdisparity.meta.systems import ALL
from mtdisparity.meta.tags import TAG_DIGITS, TAG_MEANINGS, TAG_NAMES
from mtdisparity.report.findings import open_question
from mtdisparity.report.results import Results, where
from mtdisparity.report.verdict import verdict
from mtdisparity.report.wording import counted, kind_notes, p_equals

_VOTE_COLUMNS = ["segment", "votes_won", "votes_lost", "votes_tied", "outcome"]


def packed_data(results: Results) -> str:
    """Gzipped JSON in Base64, which is small, and in which no text can be taken for markup."""
    content = json.dumps(explorer_data(results), ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(content.encode(), compresslevel=4, mtime=0)).decode()


def explorer_data(results: Results) -> dict[str, Any]:
    study, analysis = results.study, results.analysis
    start = [(*found.pair, found.kind) for found in verdict(results) if found.pair]
    start.sort(key=lambda pair: study.baseline not in pair[:2])
    start += [(row.system, row.baseline, row.judge_kind) for row in analysis.comparisons.head(1).itertuples()]
    start.append((study.order[-1], study.baseline, ""))
    return {
        "languages": [name.replace("_", "-") for name in (study.source_language, study.target_language)],
        "references": len(study.references),
        # Translations of one segment stand together, where gzip finds their likeness.
        "texts": list(zip(study.source, *study.references, *study.outputs.values(), strict=True)),
        "systems": [_system(results, name) for name in study.systems],
        "metrics": analysis.metrics.to_dict("records"),
        "kinds": [{"kind": k, "label": KIND_LABELS[k], "notes": kind_notes(k)} for k in results.kinds],
        "tags": [
            {"bit": tag.value, "name": name, "meaning": TAG_MEANINGS[tag]} for tag, name in TAG_NAMES.items()
        ],
        "tagDigits": TAG_DIGITS,
        "pairs": _pairs(results),
        "start": start[0],
    }


def _system(results: Results, name: str) -> dict[str, Any]:
    scores = where(results.analysis.segment_scores, system=name)
    counted_ngrams = [found for found in results.study.scores.values() if "totals_1" in found.metric.columns]
    return {
        "name": name,
        "label": results.label(name),
        "scores": {metric: _with_nulls(scores[metric]) for metric in results.metrics},
        "counts": {
            column: values
            for found in counted_ngrams[:1]
            for column, values in zip(
                found.metric.columns, found.counts[name].astype(int).T.tolist(), strict=True
            )
        },
    }


def _pairs(results: Results) -> list[dict[str, Any]]:
    analysis = results.analysis
    pairs = {
        (row["system"], row["baseline"]): row | {"gains": {}, "votes": {}}
        for row in analysis.pair_tags.to_dict("records")
    }
    for row in where(analysis.differences, scope=ALL).itertuples():
        gain = {"value": row.gain, "low": row.low, "high": row.high, "p": p_equals(row.p)}
        pairs[row.system, row.baseline]["gains"][row.metric] = gain
    by_pair = analysis.segment_votes.groupby(COMPARISON)
    for row in analysis.comparisons.itertuples():
        segments = by_pair.get_group((row.judge_kind, row.system, row.baseline))
        state = "settled" if row.settled else f"open: {open_question(row)}"
        pairs[row.system, row.baseline]["votes"][row.judge_kind] = {
            "score": {"value": row.preference, "low": row.low, "high": row.high, "p": p_equals(row.p_sign)},
            "state": f"{counted(row.segments, 'segment')}, {state}",
            **{column: segments[column].tolist() for column in _VOTE_COLUMNS},
        }
    return list(pairs.values())


def _with_nulls(values: pd.Series) -> list[float | None]:
    return values.astype(object).where(values.notna(), None).tolist()
