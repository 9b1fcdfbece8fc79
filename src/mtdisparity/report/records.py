"""A comparison as `compare --json` prints it for a program."""

import json
from collections.abc import Sequence
from typing import Any

import pandas as pd

from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.gate.checks import Check
from mtdisparity.analysis.tables import where
from mtdisparity.report.gate import describe_failure, gate_sentences, unseen_loss
from mtdisparity.report.results import Results
from mtdisparity.report.verdict import verdict

_ONLY_IF_FILLED = ["look"]


def as_json(results: Results, checks: Sequence[Check] | None = None) -> str:
    content = _content(results.for_sharing())
    if checks is not None:
        table = check_frame(results, checks)
        content["failures"] = _records(table[table["failed"]])
        passed, text = not content["failures"], " ".join(gate_sentences(results, checks))
        content["gate"] = {"passed": passed, "text": text, "checks": _records(table)}
    return json.dumps(content, indent=2, ensure_ascii=False, allow_nan=False)


def check_frame(results: Results, checks: Sequence[Check]) -> pd.DataFrame:
    texts = [describe_failure(results, check) if check.failed else "" for check in checks]
    return pd.DataFrame(checks).assign(unseen_loss=list(map(unseen_loss, checks)), text=texts)


def score_frame(results: Results) -> pd.DataFrame:
    """A row a system and a column a metric. With several runs, their number and each standard deviation."""
    scores, spreads = results.scores(), results.scores(column="sd")
    if spreads.notna().any(axis=None):
        scores = scores.join(spreads.add_suffix("_sd")).assign(
            runs=results.scores(column="runs").max(axis=1).astype("Int64")
        )
    return scores.rename_axis(index="system", columns=None).reset_index()


def gain_frame(results: Results) -> pd.DataFrame:
    """The rows of `differences` that set a system against the baseline on all segments."""
    rows = where(results.analysis.differences, scope=ALL, baseline=results.suite.baseline)
    return _without_unused(rows.drop(columns="scope")).reset_index(drop=True)


def _content(results: Results) -> dict[str, Any]:
    found, analysis, baseline = verdict(results), results.analysis, results.suite.baseline
    content: dict[str, Any] = {
        "answer": found.answer,
        "outcome": found.outcome,
        "verdict": " ".join(found.sentences),
        "warnings": results.suite.warnings,
        "systems": _records(score_frame(results)),
        "differences": _records(gain_frame(results)),
        "spelling": _records(analysis.spelling),
        "judgments": _records(where(analysis.comparisons, baseline=baseline)),
        "breakdown": _records(_with_losses(results, analysis.breakdown)),
        "judged_breakdown": _records(_with_losses(results, analysis.judged_breakdown)),
        "checks": _records(analysis.checks),
        "forecast": _records(where(analysis.forecast, baseline=baseline)),
    }
    if not results.sets:
        scores = results.study.scores.items()
        content["signatures"] = {name: found.summary(baseline)["signatures"][name] for name, found in scores}
    else:
        content["survey"] = _records(results.analysis.survey)
        content["sets"] = {name: _content(one) for name, one in results.sets.items()}
    return content


def _with_losses(results: Results, parts: pd.DataFrame) -> pd.DataFrame:
    return parts.assign(significant_loss=[results.difference(row).outcome < 0 for row in parts.itertuples()])


def _without_unused(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.drop(
        columns=[name for name in _ONLY_IF_FILLED if name in frame and frame[name].isna().all()]
    )


def _records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    frame = _without_unused(frame)
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
