"""The slides' claims, each put to this study's data by a fixed rule that no choice of baseline can sway."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.human.votes import HUMAN, JUDGE_NAMES
from mtdisparity.meta.segments import ANY_HIDDEN_FAULT
from mtdisparity.meta.settings import Settings
from mtdisparity.meta.systems import ALL
from mtdisparity.stats.shares import Share, share
from mtdisparity.study.model import Study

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

    study: Study
    settings: Settings
    differences: pd.DataFrame
    judges: str
    asked: pd.DataFrame
    comparisons: pd.DataFrame
    disparities: pd.DataFrame
    tags: pd.DataFrame
    asymmetry: pd.DataFrame


class Claim(NamedTuple):
    text: str
    rule: Callable[[Evidence], Verdict]
    needs: str = "more judged segments"
    """What would make it testable, where the votes so far do not."""
    metrics: tuple[str, ...] = ("bleu",)


def _percent(rate: Share) -> str:
    return f"{rate.percent:.0f}% ({rate.low:.0f} to {rate.high:.0f})"


def _higher_is_not_better(metric: str, data: Evidence) -> Verdict:
    found = data.disparities[data.disparities["metric"] == metric]
    significant, uncorrected = found["significant"].sum(), found["significant_uncorrected"].sum()
    evidence = (
        f"{data.study.scores[metric].label} and {data.judges} significantly prefer opposite systems in "
        f"{significant} of {len(data.comparisons)} pairs, and in {uncorrected} before correction."
    )
    if not significant and not data.comparisons["settled"].any():
        return (
            NOT_TESTABLE,
            f"The votes show no significant difference in any of {len(data.comparisons)} pairs.",
        )
    return HELD if significant else NOT_HELD, evidence


def _large_gain_can_lose(data: Evidence) -> Verdict:
    bleu = data.differences[(data.differences["metric"] == "bleu") & (data.differences["scope"] == ALL)]
    pairs = data.comparisons.merge(bleu[["system", "baseline", "gain"]])
    far_apart = pairs[pairs["gain"].abs() >= SLIDES_SYSTEM_GAIN]
    if far_apart.empty:
        return NOT_TESTABLE, f"Judged systems differ by at most {pairs['gain'].abs().max():.2f} BLEU."
    decided = far_apart[far_apart["p_adjusted"] < data.settings.alpha]
    lost = decided[decided["gain"] * decided["preference"] < 0]
    evidence = (
        f"Pairs that far apart: {len(far_apart)}. The votes are significant, after correction, "
        f"in {len(decided)}, and against BLEU in {len(lost)}."
    )
    for row in lost.loc[lost["gain"].abs().nlargest(1).index].itertuples():
        loser, winner = map(data.study.label, (row.system, row.baseline)[:: 1 if row.gain > 0 else -1])
        evidence += f" {loser} has {abs(row.gain):.2f} more BLEU than {winner}"
        evidence += f", and scores −{abs(row.preference):.2f} in the votes."
        if row.low_documents <= 0 <= row.high_documents:
            evidence += " With whole documents resampled, that loss is not significant."
    return HELD if len(lost) else NOT_HELD if len(decided) else NOT_TESTABLE, evidence


def _metrics_follow(claimed: bool, data: Evidence) -> Verdict:
    """One output's win is the other's loss, so both claims rest on the same comparisons.

    The metrics go along if both beat chance, and do not if either is shown to stay near it.
    """
    items = data.asked[data.asked["outcome"] != 0]
    rates = {}
    for metric in ("bleu", "ribes"):
        moved = items[items[f"delta_{metric}"].abs() > 0]
        follows = np.sign(moved[f"delta_{metric}"]) == moved["outcome"]
        rates[data.study.scores[metric].label] = share(follows, moved["segment"], data.settings.confidence)
    if (fewest := min(rate.n for rate in rates.values())) < MIN_COMPARISONS:
        return NOT_TESTABLE, f"Only {fewest} comparisons with a winner differ in score."
    side, direction = ("winning", "higher") if claimed else ("losing", "lower")
    shown = " and ".join(
        f"{name} is {direction} in {_percent(rate)} of {rate.n:,}" for name, rate in rates.items()
    )
    evidence = f"For the {side} output, {shown}; chance is 50%."
    for row in () if claimed else data.asymmetry[data.asymmetry["metric"] == "bleu"].itertuples():
        evidence += (
            f" BLEU follows {row.agreed_won:.0f}% of the wins of a pair's leader and "
            f"{row.agreed_lost:.0f}% of its losses: {row.asymmetry:.0f} points apart, where the overall "
            f"gap alone gives {row.asymmetry_by_gap:.0f}."
        )
    above_chance = all(rate.low > 50 for rate in rates.values())
    if not above_chance and all(rate.high >= 50 + NOTABLE_POINTS for rate in rates.values()):
        return NOT_TESTABLE, f"{evidence} {_TOO_WIDE}"
    return HELD if above_chance == claimed else NOT_HELD, evidence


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
    if data.study.main_metric.name != "bleu":
        return NOT_TESTABLE, "Tags follow the first metric; put bleu first."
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


CLAIMS = {
    "bleu-not-better": Claim(
        "A system with higher BLEU is not always better.", partial(_higher_is_not_better, "bleu")
    ),
    "ribes-not-better": Claim(
        "A system with higher RIBES is not always better.",
        partial(_higher_is_not_better, "ribes"),
        metrics=("ribes",),
    ),
    "large-gain-loses": Claim(
        f"A system can gain {SLIDES_SYSTEM_GAIN} BLEU and be judged worse.",
        _large_gain_can_lose,
        f"votes on two systems {SLIDES_SYSTEM_GAIN} BLEU apart",
    ),
    "wins-fit": Claim(
        "Where a system wins a segment, BLEU and RIBES go along.",
        partial(_metrics_follow, True),
        metrics=("bleu", "ribes"),
    ),
    "losses-do-not-fit": Claim(
        "Where a system loses a segment, BLEU and RIBES do not go along.",
        partial(_metrics_follow, False),
        metrics=("bleu", "ribes"),
    ),
    "gain-unreliable": Claim(
        f"A gain above {SLIDES_SEGMENT_GAIN} BLEU on a segment is unreliable.", _segment_gain_is_unreliable
    ),
    "small-edits": Claim(
        "Small edits that move BLEU a lot are behind the disparity.", partial(_explains, "small-edit")
    ),
    "hidden-faults": Claim(
        "Serious faults that hardly move BLEU are behind the disparity.", partial(_explains, ANY_HIDDEN_FAULT)
    ),
}


def check_claims(
    study: Study, settings: Settings, differences: pd.DataFrame, by_kind: Mapping[str, pd.DataFrame]
) -> pd.DataFrame:
    """`by_kind` holds the other tables of `Evidence`, for all kinds of judge."""
    rows = []
    for kind in sorted({HUMAN, *by_kind["asked"]["judge_kind"]}):
        tables = {name: table[table["judge_kind"] == kind] for name, table in by_kind.items()}
        data = Evidence(study, settings, differences, JUDGE_NAMES[kind], **tables)
        rows += [(kind, key, claim.text, *_check(claim, data)) for key, claim in CLAIMS.items()]
    return pd.DataFrame(rows, columns=["judge_kind", "key", "claim", "verdict", "evidence", "needs"])


def _check(claim: Claim, data: Evidence) -> tuple[str, str, str]:
    if data.asked.empty:
        return NOT_TESTABLE, "Not judged.", "judgments by people"
    if missing := " and ".join(metric for metric in claim.metrics if metric not in data.study.scores):
        return NOT_TESTABLE, f"The metrics lack {missing}.", f"{missing} among the metrics"
    verdict, evidence = claim.rule(data)
    return verdict, evidence, claim.needs if verdict == NOT_TESTABLE else ""
