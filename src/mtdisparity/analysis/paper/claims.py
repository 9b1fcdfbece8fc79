"""The slides' claims, each put to this study's data by a fixed rule that no choice of baseline can sway."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.segments import ANY_HIDDEN_FAULT
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.systems import lean
from mtdisparity.judgments.votes import HUMAN, JUDGE_NAMES
from mtdisparity.stats.counts import Statistics, quotient
from mtdisparity.stats.jackknife import decide_rate
from mtdisparity.stats.shares import Share
from mtdisparity.study.model import Study

HELD, NOT_HELD, NOT_TESTABLE = "held", "not held", "not testable"
CLAIM_COLUMNS = ["judge_kind", "key", "claim", "verdict", "evidence", "needs"]
MIN_COMPARISONS = 20
CHANCE, RELIABLE_PERCENT = 50, 80
NOTABLE_POINTS = 10
"""An effect is absent only if its interval rules out one of this size; a wider interval shows nothing."""
SLIDES_SYSTEM_GAIN, SLIDES_SEGMENT_GAIN = 15, 30
_TOO_WIDE = "That is too uncertain to tell."
_TWICE = "outputs that two judges saw, and agree on"


class Ruling(NamedTuple):
    verdict: str
    evidence: str
    needs: str = "more judged segments"
    """What would make the claim testable, if it is not."""


@dataclass(frozen=True)
class Evidence:
    """The analysis' tables, cut down to one kind of judge."""

    study: Study
    settings: Settings
    differences: pd.DataFrame
    judges: str
    asked: pd.DataFrame
    judged_twice: pd.DataFrame
    comparisons: pd.DataFrame
    disparities: pd.DataFrame
    tags: pd.DataFrame
    asymmetry: pd.DataFrame


class Claim(NamedTuple):
    text: str
    rule: Callable[[Evidence], Ruling]
    metrics: tuple[str, ...] = ("bleu",)


def _percent(rate: Share) -> str:
    return f"{rate.percent:.0f}% ({rate.low:.0f} to {rate.high:.0f})"


def _rate(hits: pd.Series, cases: pd.Series, items: pd.DataFrame, against: float, data: Evidence) -> Share:
    """A percentage, with the interval of the test that sets it `against` another."""
    counts = Statistics(np.column_stack([100 * hits.astype(float) - against * cases, cases]), quotient)
    test = decide_rate(counts, items["segment"].to_numpy(), items["unit"].to_numpy())
    low, high = np.clip(np.add(test.interval(data.settings.alpha), against), 0, 100)
    return Share(len(items), against + test.gain, low, high)


def _gains_above(size: float, metric: str, data: Evidence) -> pd.DataFrame:
    """The comparisons in which either output leads by more than this."""
    gain = f"delta_{metric}"
    return data.asked.loc[data.asked[gain].abs() > size, [gain, "outcome", "segment", "unit"]]


def _following(items: pd.DataFrame, metric: str, against: float, data: Evidence) -> Share:
    """How often the votes go to the output with the better score."""
    follows = items[f"delta_{metric}"] * items["outcome"] > 0
    return _rate(follows, pd.Series(1.0, items.index), items, against, data)


def _unless_noise(evidence: str, items: pd.DataFrame, rate: Share, data: Evidence) -> Ruling:
    """Noise would not follow a metric either. So the judges must be seen to follow each other better.

    `items` must include the ties. A comparison has a winner because its votes agree, even if by chance.
    """
    twice = data.judged_twice[data.judged_twice.index.isin(items.index)]
    twice = twice[(decided := twice["concordant"] + twice["discordant"]) > 0]
    if len(twice) < MIN_COMPARISONS:
        cause = "Too few of these were judged twice to tell that from noise in the votes."
        return Ruling(NOT_TESTABLE, f"{evidence} {cause}", _TWICE)
    ceiling = _rate(twice["concordant"], decided[twice.index], twice, CHANCE, data)
    evidence += f" Two votes that each name a winner agree in {_percent(ceiling)} of {ceiling.n:,}"
    if ceiling.low > rate.high:
        return Ruling(HELD, f"{evidence}.")
    return Ruling(NOT_TESTABLE, f"{evidence}, so this may be noise in the votes.", _TWICE)


def _too_few(data: Evidence) -> Ruling:
    unit = data.study.unit
    return Ruling(NOT_TESTABLE, f"The comparisons lie in too few {unit}s for a test.", f"more judged {unit}s")


def _higher_is_not_better(metric: str, data: Evidence) -> Ruling:
    found = data.disparities[data.disparities["metric"] == metric]
    significant, uncorrected = found["significant"].sum(), found["significant_uncorrected"].sum()
    evidence = (
        f"{data.study.scores[metric].label} and {data.judges} significantly prefer opposite systems in "
        f"{significant} of {len(data.comparisons)} pairs, and in {uncorrected} before correction."
    )
    if not significant and not data.comparisons["settled"].any():
        pairs = len(data.comparisons)
        return Ruling(NOT_TESTABLE, f"The votes show no significant difference in any of {pairs} pairs.")
    return Ruling(HELD if significant else NOT_HELD, evidence)


def _large_gain_can_lose(data: Evidence) -> Ruling:
    bleu = data.differences[(data.differences["metric"] == "bleu") & (data.differences["scope"] == ALL)]
    pairs = data.comparisons.merge(bleu[["system", "baseline", "gain"]])
    far_apart = pairs[pairs["gain"].abs() >= SLIDES_SYSTEM_GAIN]
    needs = f"votes on two systems {SLIDES_SYSTEM_GAIN} BLEU apart"
    if far_apart.empty:
        return Ruling(
            NOT_TESTABLE, f"Judged systems differ by at most {pairs['gain'].abs().max():.2f} BLEU.", needs
        )
    decided = far_apart[far_apart["p_all_pairs"] < data.settings.alpha]
    lost = decided[decided["gain"] * lean(decided, data.settings.alpha) < 0]
    evidence = (
        f"Pairs that far apart: {len(far_apart)}. The votes are significant, after correction, "
        f"in {len(decided)}, and against BLEU in {len(lost)}."
    )
    for row in lost.loc[lost["preference"].abs().nlargest(1).index].itertuples():
        turn = 1 if row.gain > 0 else -1
        loser, winner = map(data.study.label, (row.system, row.baseline)[::turn])
        evidence += f" {loser} has {abs(row.gain):.2f} more BLEU than {winner}"
        evidence += f", and scores {turn * row.preference:+.2f} in the votes."
    return Ruling(
        HELD if len(lost) else NOT_HELD if len(decided) else NOT_TESTABLE, evidence, f"more {needs}"
    )


def _metrics_follow(claimed: bool, data: Evidence) -> Ruling:
    """The metrics go along if both beat chance, and do not if either is shown to stay near it."""
    moved = {metric: _gains_above(0, metric, data) for metric in ("bleu", "ribes")}
    decided = {metric: items[items["outcome"] != 0] for metric, items in moved.items()}
    if (fewest := min(map(len, decided.values()))) < MIN_COMPARISONS:
        return Ruling(NOT_TESTABLE, f"Only {fewest} comparisons with a winner differ in score.")
    rates = {metric: _following(items, metric, CHANCE, data) for metric, items in decided.items()}
    if any(np.isnan(rate.low) for rate in rates.values()):
        return _too_few(data)
    shown = " and ".join(
        f"{data.study.scores[metric].label} is higher in {_percent(rate)} of {rate.n:,}"
        for metric, rate in rates.items()
    )
    evidence = f"For the winning output, {shown}; chance is {CHANCE}%."
    if not claimed:
        evidence = (
            "One output's win is the other's loss, so this rests on the same comparisons as the claim on "
            f"wins, and at most one of the two can hold. {_asymmetry(data)}"
        ).strip()
    if all(rate.low > CHANCE for rate in rates.values()):
        return Ruling(HELD if claimed else NOT_HELD, evidence)
    weakest = min(rates, key=lambda metric: rates[metric].high)
    if rates[weakest].high >= CHANCE + NOTABLE_POINTS:
        return Ruling(NOT_TESTABLE, f"{evidence} {_TOO_WIDE}")
    ruling = _unless_noise(evidence, moved[weakest], rates[weakest], data)
    return ruling._replace(verdict=NOT_HELD) if claimed and ruling.verdict == HELD else ruling


def _asymmetry(data: Evidence) -> str:
    return " ".join(
        f"BLEU does follow {row.agreed_won:.0f}% of the wins of a pair's leader and {row.agreed_lost:.0f}% "
        f"of its losses: {row.asymmetry:.0f} points apart, where the overall gap alone gives "
        f"{row.asymmetry_by_gap:.0f}."
        for row in data.asymmetry[data.asymmetry["metric"] == "bleu"].itertuples()
    )


def _segment_gain_is_unreliable(data: Evidence) -> Ruling:
    items = _gains_above(SLIDES_SEGMENT_GAIN, "bleu", data)
    if len(items) < MIN_COMPARISONS:
        return Ruling(NOT_TESTABLE, f"Only {len(items)} judged comparisons have such a gain.")
    agreed = _following(items, "bleu", RELIABLE_PERCENT, data)
    if np.isnan(agreed.low):
        return _too_few(data)
    evidence = (
        f"{data.judges.capitalize()} chose the side with the gain in {_percent(agreed)} of {agreed.n:,} "
        "comparisons, and the other side in "
        f"{100 * (items['delta_bleu'] * items['outcome'] < 0).mean():.0f}%. Reliable here means "
        f"{RELIABLE_PERCENT}% or more."
    )
    if agreed.low >= RELIABLE_PERCENT:
        return Ruling(NOT_HELD, evidence)
    if agreed.high >= RELIABLE_PERCENT or (decided := items[items["outcome"] != 0]).empty:
        return Ruling(NOT_TESTABLE, f"{evidence} {_TOO_WIDE}")
    of_winners = _following(decided, "bleu", CHANCE, data)
    evidence += f" Without ties, the share is {_percent(of_winners)} of {of_winners.n:,}."
    return _unless_noise(evidence, items, of_winners, data)


def _explains(tag: str, data: Evidence) -> Ruling:
    if data.study.main_metric.name != "bleu":
        return Ruling(NOT_TESTABLE, "Tags follow the first metric.", "bleu as the first metric")
    row = next(data.tags[(data.tags["metric"] == "bleu") & (data.tags["tag"] == tag)].itertuples())
    if min(row.tagged_n, row.untagged_n) < MIN_COMPARISONS:
        counts = f"{row.tagged_n} comparisons with the tag, {row.untagged_n} without"
        return Ruling(NOT_TESTABLE, f"Too few to compare: {counts}.")
    if np.isnan(row.excess_low):
        return _too_few(data)
    evidence = (
        f"{data.judges.capitalize()} overrule BLEU in {row.tagged_disputed:.0f}% of {row.tagged_n:,} tagged "
        f"comparisons, and in {row.untagged_disputed:.0f}% of others with a like difference in BLEU "
        f"({row.excess:+.1f} points, {row.excess_low:+.1f} to {row.excess_high:+.1f})."
    )
    if row.excess_low <= 0 and row.excess_high >= NOTABLE_POINTS:
        return Ruling(NOT_TESTABLE, f"{evidence} {_TOO_WIDE}")
    return Ruling(HELD if row.excess_low > 0 else NOT_HELD, evidence)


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
    for kind in sorted({HUMAN, *by_kind["asked"]["judge_kind"].unique()}):
        tables = {name: _of_kind(table, kind) for name, table in by_kind.items()}
        data = Evidence(study, settings, differences, JUDGE_NAMES[kind], **tables)
        rows += [(kind, key, claim.text, *_check(claim, data)) for key, claim in CLAIMS.items()]
    return pd.DataFrame(rows, columns=CLAIM_COLUMNS)


def _of_kind(table: pd.DataFrame, kind: str) -> pd.DataFrame:
    """A table may have millions of rows, and most studies have one kind of judge. Then nothing is copied."""
    return table if (rows := table["judge_kind"] == kind).all() else table[rows]


def _check(claim: Claim, data: Evidence) -> tuple[str, str, str]:
    if data.asked.empty:
        return NOT_TESTABLE, "Not judged.", "judgments by people"
    if missing := " and ".join(metric for metric in claim.metrics if metric not in data.study.scores):
        return NOT_TESTABLE, f"The metrics lack {missing}.", f"{missing} among the metrics"
    verdict, evidence, needs = claim.rule(data)
    return verdict, evidence, needs if verdict == NOT_TESTABLE else ""
