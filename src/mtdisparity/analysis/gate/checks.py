"""The gate's checks. Each is one way in which a candidate could be worse than the baseline."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mtdisparity.analysis.breakdown import DOMAIN, SET, domains
from mtdisparity.analysis.errors import excess_errors, flagged
from mtdisparity.analysis.gains import jackknife_runs, scored_rows
from mtdisparity.analysis.gate.candidate import Candidate, tests_over_runs
from mtdisparity.analysis.gate.margins import scale_width
from mtdisparity.analysis.suite import Suite
from mtdisparity.analysis.trust import can_overrule, collapses
from mtdisparity.judgments.votes import HUMAN, MODEL
from mtdisparity.stats.jackknife import Jackknife, TTest
from mtdisparity.stats.stopping import CONTINUE, WINNER

AVERAGE, BROKEN, STRETCH, COLLAPSE, UNCHECKED = "average", "broken", "stretch", "collapse", "unchecked"
VOTES = {HUMAN: "people", MODEL: "model"}
"""The kinds of check, beside `set` and `domain`."""

FAR_LOSS = {AVERAGE: 0.025, SET: 0.05, DOMAIN: 0.15}
"""A loss that passes the margin by this share of the scale fails untested. Smaller parts vary more."""
FAR_LOSS_IN_VOTES = 20
"""The same in points of HUMAN, where no metric backs the votes."""
CONFIRMING = ("chrf", "bleu")
"""The metrics whose far loss fails even where they do not decide. RIBES varies too much."""
FEWEST_IN_DOMAIN = 10
"""In a domain of fewer segments, only a significant loss fails."""
STRETCH_LINES, STRETCH_FAULTS = 3, ("empty", "copied", "repeated", "looping", "wrong_script")
"""A stretch is so many lines in a row with these faults. Sound systems also have runs of other errors."""


class Check(NamedTuple):
    """What one check found."""

    system: str
    check: str
    group: str
    """The set or domain; for a candidate that can't be checked, the reason."""
    metric: str = ""
    gain: float = math.nan
    """Positive is better. For broken outputs, how many fewer there are."""
    low: float = math.nan
    high: float = math.nan
    margin: float = 0
    p: float = math.nan
    """Two-sided, and NaN if there is no test. Except for votes, it is 1 unless a loss passes the margin."""
    p_adjusted: float = math.nan
    failed: bool = False
    segments: int = 0
    """How many it looked at."""
    lines: str = ""
    """Where a stretch of broken outputs lies."""
    error: str = ""
    """The kind of serious error that there are more of. Empty for all kinds together."""


def average_loss(candidate: Candidate) -> Iterator[Check]:
    """A loss in the whole test set, or on average over the sets."""
    for metric in candidate.metrics:
        yield _loss(candidate, AVERAGE, "", metric, sum(candidate.covered(metric)), *candidate.runs(metric))


def confirmed_loss(candidate: Candidate) -> Iterator[Check]:
    """A slight loss beyond the margin by the deciding metric, which a later one finds far larger."""
    if not candidate.metrics:
        return
    first = candidate.metrics[-1]
    if not candidate.margin(first) < -candidate.gain(first).gain <= _far_loss(candidate, AVERAGE, first):
        return
    for metric in candidate.analysis.scales:
        is_later = metric in CONFIRMING and metric not in candidate.metrics
        if is_later and can_overrule(metric, first) and not candidate.why_set_aside(metric):
            check = _loss(candidate, AVERAGE, "", metric, candidate.suite.size, *candidate.runs(metric))
            if check.failed:
                yield check._replace(p=math.nan)


def loss_in_a_part(candidate: Candidate) -> Iterator[Check]:
    """A loss in one set or one domain, which gains elsewhere may hide."""
    suite = candidate.suite
    for name, study in suite.studies.items():
        parts = [(SET, name, np.arange(study.size))] if len(suite.studies) > 1 else []
        parts += [(DOMAIN, f"{name} {group}".strip(), rows) for _, group, rows in domains(study)]
        for metric in candidate.metrics:
            scores, pair = study.scores[metric], [candidate.system, suite.baseline]
            for kind, group, among in parts:
                if (rows := scored_rows(scores, among)).size:
                    runs = jackknife_runs(Suite({name: study}), metric, pair, {name: rows})
                    yield _loss(candidate, kind, group, metric, len(rows), *runs.values())
                else:
                    yield Check(candidate.system, kind, group, metric)


def collapse(candidate: Candidate) -> Iterator[Check]:
    """A collapse of any metric in any set, whichever metric decides. Only a set's first is named."""
    scales, suite, system = candidate.analysis.scales, candidate.suite, candidate.system
    for name, study in suite.studies.items():
        ours, theirs = ({m: study.mean_score(m, side) for m in scales} for side in (system, suite.baseline))
        gains = {m: scales[m].direction * (ours[m] - theirs[m]) for m in collapses(scales, ours, theirs)}
        if metric := next((m for m, gain in gains.items() if gain < -candidate.margin(m)), None):
            if reason := suite.distrust(metric, system):  # The fault is in the input, so name that.
                yield Check(system, UNCHECKED, reason, failed=True)
            else:
                yield Check(system, COLLAPSE, name, metric, gains[metric], failed=True, segments=study.size)


def judged_worse(candidate: Candidate) -> Iterator[Check]:
    """A loss by people's or a model's votes, on average or in any one set, as that set's own report finds."""
    for name, row in candidate.votes:
        gain = row.preference if math.isnan(row.adjusted) else row.adjusted
        is_decided = row.p_adjusted < candidate.analysis.options.alpha or row.decision == WINNER
        is_far = not name and gain < -FAR_LOSS_IN_VOTES and not _has_enough_scores(candidate)
        yield Check(
            *(candidate.system, VOTES[row.judge_kind], name, "", gain, row.low, row.high),
            p=row.p,
            p_adjusted=row.p_adjusted,
            failed=bool((is_decided and gain < 0) or is_far),
            segments=int(row.segments),
        )


def more_broken(candidate: Candidate) -> Iterator[Check]:
    """More outputs with serious errors than the baseline has, in any run and set."""
    for name, study in candidate.suite.studies.items():
        more = excess_errors(study, candidate.system, candidate.suite.baseline)
        # The verdict distrusts a gain for these errors before any correction, and the gate must agree.
        fails = more.is_far or (more.is_clear(candidate.analysis.options.alpha) and _gains(candidate))
        check = Check(candidate.system, BROKEN, name, gain=-more.segments, p=more.p, failed=fails)
        yield check._replace(segments=study.size, error=more.check)


def broken_stretch(candidate: Candidate) -> Iterator[Check]:
    """Broken outputs in a row, as when a run was cut off. They touch too few documents for any test."""
    for name, study in candidate.suite.studies.items():
        ours, theirs = (
            flagged(study, side, STRETCH_FAULTS) for side in (candidate.system, candidate.suite.baseline)
        )
        lines = max((_longest_stretch(run & ~theirs.all(axis=0)) for run in ours), key=len)
        if len(lines) >= STRETCH_LINES:
            check = Check(candidate.system, STRETCH, name, gain=-len(lines), segments=study.size)
            yield check._replace(failed=True, lines=f"{lines[0]} to {lines[-1]}")


def want_of_evidence(candidate: Candidate) -> Iterator[Check]:
    """Nothing that a pass could rest on: no trusted, tested score of the whole, nor such votes or checks."""
    if _has_enough_scores(candidate):
        # Only a significant gain can be distrusted, so the verdict need not be asked otherwise.
        reason = candidate.why_distrusted(candidate.system) if _gains(candidate) else ""
    elif _has_enough_votes(candidate) or _rests_on_checks(candidate):
        reason = ""
    else:
        reasons = map(candidate.why_not_enough, candidate.analysis.scales)
        reason = next(reasons, "there is no metric, and no test of votes covers every set and run")
    if reason:
        yield Check(candidate.system, UNCHECKED, reason, failed=True)


CHECKS = (
    want_of_evidence,
    average_loss,
    confirmed_loss,
    loss_in_a_part,
    collapse,
    judged_worse,
    more_broken,
    broken_stretch,
)


def _loss(
    candidate: Candidate,
    kind: str,
    group: str,
    metric: str,
    segments: int,
    ours: Sequence[Jackknife],
    theirs: Sequence[Jackknife],
) -> Check:
    analysis, margin = candidate.analysis, candidate.margin(metric)
    tests = tests_over_runs(ours, theirs, analysis.scales[metric].direction)
    gain, (low, high) = tests[-1].gain, tests[-1].interval(analysis.options.alpha)
    is_far = -gain > _far_loss(candidate, kind, metric)
    return Check(
        *(candidate.system, kind, group, metric, gain, low, high, margin, _p_of_loss(tests, margin)),
        failed=is_far and (kind != DOMAIN or segments >= FEWEST_IN_DOMAIN),
        segments=segments,
    )


def _far_loss(candidate: Candidate, kind: str, metric: str) -> float:
    return candidate.margin(metric) + FAR_LOSS[kind] * scale_width(candidate.analysis, metric)


def _p_of_loss(tests: Sequence[TTest], margin: float) -> float:
    """The smallest p of a loss beyond the margin."""
    if math.isnan(tests[-1].p):
        return math.nan
    return min((test.p_against(-margin) for test in tests if test.gain < -margin), default=1.0)


def _has_enough_scores(candidate: Candidate) -> bool:
    return not all(map(candidate.why_not_enough, candidate.metrics))


def _gains(candidate: Candidate) -> bool:
    """Whether it is significantly better by the first trusted metric."""
    alpha = candidate.analysis.options.alpha
    return any(candidate.gain(metric).interval(alpha)[0] > 0 for metric in candidate.metrics[:1])


def _has_enough_votes(candidate: Candidate) -> bool:
    """Whether finished votes have a test in every set. They are on one run, so can't speak for several."""
    tested = {name for name, row in candidate.votes if not math.isnan(row.p) and row.decision != CONTINUE}
    studies = candidate.suite.studies
    return all(name in tested and len(study.runs(candidate.system)) == 1 for name, study in studies.items())


def _rests_on_checks(candidate: Candidate) -> bool:
    """With only a source, the gate is one on serious errors. Votes can still fail a candidate."""
    studies = candidate.suite.studies.values()
    return all(
        study.texts.source and not (study.scores or study.specification.judgments) for study in studies
    )


def _longest_stretch(is_broken: np.ndarray) -> np.ndarray:
    """The line numbers of the longest run of broken outputs."""
    lines = np.flatnonzero(is_broken) + 1
    return max(np.split(lines, np.flatnonzero(np.diff(lines) > 1) + 1), key=len)
