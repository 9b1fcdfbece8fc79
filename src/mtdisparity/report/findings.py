"""Sentences on what the votes leave open, and on the judgments that do not count."""

from typing import Any

import pandas as pd

from mtdisparity.human.votes import HUMAN, KIND_LABELS
from mtdisparity.report.results import Results
from mtdisparity.report.wording import count, counted, roughly


def open_question(comparison: Any) -> str:
    """What it would take to decide a comparison."""
    if pd.isna(comparison.more_segments):
        return "neither side leads" if comparison.wins == comparison.losses else "too close to call"
    return f"about {counted(roughly(int(comparison.more_segments)), 'more segment')} would decide it"


def left_out(results: Results) -> list[str]:
    """Judgments that do not count. A judge is given by place in the config, since ids are private."""
    notes, judgments = [], results.study.judgments
    if excluded := [(place, n) for place, n in enumerate(judgments.excluded, 1) if n]:
        entries = ", ".join(f"entry {place} ({counted(n, 'judgment')})" for place, n in excluded)
        notes.append(
            f"The config leaves out {counted(len(excluded), 'judge')}: {entries} of human.exclude_judges."
        )
    repeats = {"last": "the last counts", "first": "the first counts"}.get(judgments.repeats)
    reasons = {
        "stale": "Votes left out because the text has changed since they were cast",
        "repeated": f"Votes that repeat a judge's earlier one on an item ({repeats or 'all count'})",
        "rescored": "Scores that the same judge later replaced",
    }
    for kind, label in KIND_LABELS.items():
        of_kind = "" if kind == HUMAN else f" ({label})"
        counts = judgments.counts[kind]
        notes += [f"{why}{of_kind}: {count(counts[key])}." for key, why in reasons.items() if counts.get(key)]
    return notes
