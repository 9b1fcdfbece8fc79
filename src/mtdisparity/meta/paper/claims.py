"""The slides' claims, each put to this study's data by a fixed rule."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from mtdisparity.human.votes import HUMAN, JUDGE_NAMES
from mtdisparity.meta.segments import ANY_HIDDEN_FAULT
from mtdisparity.meta.settings import Settings
from mtdisparity.meta.systems import ALL
from mtdisparity.stats.shares import Share, share

HELD, NOT_HELD, NOT_TESTABLE = "held", "not held", "not testable"
MIN_COMPARISONS = 20
RELIABLE_PERCENT = 80
NOTABLE_POINTS = 10
"""An effect is absent only if its interval rules out one of this size; a wider interval shows nothing."""
SLIDES_SYSTEM_GAIN, SLIDES_SEGMENT_GAIN = 15, 30
_TOO_WIDE = "That is too uncertain to tell."

Verdict = tuple[str, str]


@dataclass(frozen=True)
class Evidence:
    """The analysis' tables, cut down to one kind of judge."""

    asked: pd.DataFrame
    comparisons: pd.DataFrame
    disparities: pd.DataFrame
    tags: pd.DataFrame
    differences: pd.DataFrame
    baseline: str
    settings: Settings
    judges: str


def _percent(rate: Share) -> str:
    return f"{rate.percent:.0f}% ({rate.low:.0f} to {rate.high:.0f})"


def _higher_is_not_better(metric: str, data: Evidence) -> Verdict:
    found = data.disparities[data.disparities["metric"] == metric]
    significant, uncorrected = found["significant"].sum(), found["significant_uncorrected"].sum()
    pairs = f"{len(found)} of {len(data.comparisons)} pairs"
    evidence = f"{metric.upper()} and {data.judges} point opposite ways in {pairs}"
    if len(found):
        evidence += f": {significant} significant after correction, {uncorrected} before"
    if not significant and not data.comparisons["settled"].any():
        return NOT_TESTABLE, f"{evidence}. The votes settle no pair."
    return HELD if significant else NOT_HELD, f"{evidence}."


def _large_gain_can_lose(data: Evidence) -> Verdict:
    bleu = data.differences[(data.differences["metric"] == "bleu") & (data.differences["scope"] == ALL)]
    pairs = data.comparisons.merge(bleu[["system", "baseline", "gain"]])
    far_apart = pairs[pairs["gain"].abs() >= SLIDES_SYSTEM_GAIN]
    if far_apart.empty:
        return NOT_TESTABLE, f"Judged systems differ by at most {pairs['gain'].abs().max():.2f} BLEU."
    settled = far_apart[far_apart["settled"]]
    lost = (settled["gain"] * settled["preference"] < 0).sum()
    evidence = (
        f"Of {len(far_apart)} pairs that far apart, the votes settle {len(settled)}, {lost} against BLEU."
    )
    return HELD if lost else NOT_HELD if len(settled) else NOT_TESTABLE, evidence


def _metrics_follow(outcome: int, data: Evidence) -> Verdict:
    """The metrics go along if both beat chance, and do not if either is shown to stay near it."""
    items = data.asked[(data.asked["baseline"] == data.baseline) & (data.asked["outcome"] == outcome)]
    rates = {}
    for metric in ("bleu", "ribes"):
        moved = items[items[f"delta_{metric}"] != 0]
        follows = np.sign(moved[f"delta_{metric}"]) == outcome
        rates[metric.upper()] = share(follows, moved["segment"], data.settings.confidence)
    result, direction = ("won", "higher") if outcome > 0 else ("lost", "lower")
    if (fewest := min(rate.n for rate in rates.values())) < MIN_COMPARISONS:
        return NOT_TESTABLE, f"Only {fewest} segments {result} against the baseline differ in score."
    shown = " and ".join(
        f"{name} is {direction} in {_percent(rate)} of {rate.n:,}" for name, rate in rates.items()
    )
    above_chance = all(rate.low > 50 for rate in rates.values())
    evidence = f"On segments {result} against the baseline, {shown}; chance is 50%."
    if not above_chance and all(rate.high >= 50 + NOTABLE_POINTS for rate in rates.values()):
        return NOT_TESTABLE, f"{evidence} {_TOO_WIDE}"
    return HELD if above_chance == (outcome > 0) else NOT_HELD, evidence


def _segment_gain_is_unreliable(data: Evidence) -> Verdict:
    items = data.asked[data.asked["delta_bleu"].abs() > SLIDES_SEGMENT_GAIN]
    if len(items) < MIN_COMPARISONS:
        return NOT_TESTABLE, f"Only {len(items)} judged comparisons have such a gain."
    verdict = np.sign(items["delta_bleu"]) * items["outcome"]
    agreed = share(verdict > 0, items["segment"], data.settings.confidence)
    evidence = (
        f"{data.judges.capitalize()} chose the side with the gain in {_percent(agreed)} of {agreed.n:,} "
        f"comparisons, and the other side in {100 * (verdict < 0).mean():.0f}%. "
        f"Reliable here means {RELIABLE_PERCENT}% or more."
    )
    if agreed.high < RELIABLE_PERCENT:
        return HELD, evidence
    if agreed.low >= RELIABLE_PERCENT:
        return NOT_HELD, evidence
    return NOT_TESTABLE, f"{evidence} {_TOO_WIDE}"


def _explains(tag: str, data: Evidence) -> Verdict:
    row = next(data.tags[(data.tags["metric"] == "bleu") & (data.tags["tag"] == tag)].itertuples())
    if min(row.tagged_n, row.untagged_n) < MIN_COMPARISONS:
        return (
            NOT_TESTABLE,
            f"Too few to compare: {row.tagged_n} comparisons with the tag, {row.untagged_n} without.",
        )
    evidence = (
        f"{data.judges.capitalize()} overrule BLEU in {row.tagged_disputed:.0f}% of {row.tagged_n:,} tagged "
        f"comparisons, and in {row.untagged_disputed:.0f}% of others with a like difference in BLEU "
        f"({row.excess:+.1f} points, {row.excess_low:+.1f} to {row.excess_high:+.1f})."
    )
    if row.excess_low <= 0 and row.excess_high >= NOTABLE_POINTS:
        return NOT_TESTABLE, f"{evidence} {_TOO_WIDE}"
    return HELD if row.excess_low > 0 else NOT_HELD, evidence


CLAIMS: dict[str, tuple[str, Callable[[Evidence], Verdict]]] = {
    "bleu-not-better": (
        "A system with higher BLEU is not always better.",
        partial(_higher_is_not_better, "bleu"),
    ),
    "ribes-not-better": (
        "A system with higher RIBES is not always better.",
        partial(_higher_is_not_better, "ribes"),
    ),
    "large-gain-loses": (
        f"A system can gain {SLIDES_SYSTEM_GAIN} BLEU and be judged worse.",
        _large_gain_can_lose,
    ),
    "wins-fit": ("Where a system wins a segment, BLEU and RIBES go along.", partial(_metrics_follow, 1)),
    "losses-do-not-fit": (
        "Where a system loses a segment, BLEU and RIBES do not go along.",
        partial(_metrics_follow, -1),
    ),
    "gain-unreliable": (
        f"A gain above {SLIDES_SEGMENT_GAIN} BLEU on a segment is unreliable.",
        _segment_gain_is_unreliable,
    ),
    "small-edits": (
        "Small edits that move BLEU a lot are behind the disparity.",
        partial(_explains, "small-edit"),
    ),
    "hidden-faults": (
        "Serious faults that hardly move BLEU are behind the disparity.",
        partial(_explains, ANY_HIDDEN_FAULT),
    ),
}


def check_claims(
    by_kind: list[pd.DataFrame], differences: pd.DataFrame, baseline: str, settings: Settings
) -> pd.DataFrame:
    """`by_kind` holds the first four tables of `Evidence`, for all kinds of judge."""
    rows = []
    for kind in sorted({HUMAN, *by_kind[0]["judge_kind"]}):
        asked, comparisons, disparities, tags = (table[table["judge_kind"] == kind] for table in by_kind)
        data = Evidence(
            asked, comparisons, disparities, tags, differences, baseline, settings, JUDGE_NAMES[kind]
        )
        for key, (claim, rule) in CLAIMS.items():
            rows.append((kind, key, claim, *(rule(data) if len(asked) else (NOT_TESTABLE, "Not judged."))))
    return pd.DataFrame(rows, columns=["judge_kind", "key", "claim", "verdict", "evidence"])
