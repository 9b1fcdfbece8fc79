"""A gate for releases: does any candidate lose to the baseline, on average or in a part?

A candidate that is as good as the baseline fails at most as often as the level says. A two-sided test spends
half of its level on a loss. So the average gets one half, and all the other checks share the other.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.human.votes import HUMAN
from mtdisparity.meta.breakdown import DOMAIN, SET, domains
from mtdisparity.meta.gains import decide_gain, jackknife_runs, scored_rows
from mtdisparity.meta.tables import where
from mtdisparity.meta.trust import why_set_aside
from mtdisparity.stats.corrections import adjust
from mtdisparity.stats.counts import mean_statistics
from mtdisparity.stats.jackknife import Difference, jackknife
from mtdisparity.study.model import Study
from mtdisparity.suite.analysis import SuiteAnalysis

AVERAGE, BROKEN, PEOPLE, UNCHECKED = "average", "broken", "people", "unchecked"
"""The kinds of check, beside `set` and `domain`."""
_FAR_MORE_SHARE, _FAR_MORE_OUTPUTS = 0.05, 10
"""So many more broken outputs fail untested. A run that was cut off breaks too few documents for a test."""


class Check(NamedTuple):
    """One way in which a candidate could be worse than the baseline."""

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
    """Against a loss of the margin. NaN if the part is too small to test."""
    p_adjusted: float = math.nan
    failed: bool = False


def check_candidates(analysis: SuiteAnalysis, margin: float) -> list[Check]:
    """Every check of every system but the baseline. `margin` is on the first metric's scale."""
    candidates, alpha, checks = analysis.suite.order[1:], analysis.options.alpha, []
    for system in candidates:
        first, *others = _checks_of(analysis, system, margin)
        corrected = [first.p, *adjust([check.p for check in others])]
        for check, p in zip(
            [first, *others], np.minimum(1, np.multiply(corrected, len(candidates))), strict=True
        ):
            failed = check.failed or (p < alpha and check.gain < -check.margin)
            checks.append(check._replace(p_adjusted=float(p), failed=bool(failed)))
    return checks


def _checks_of(analysis: SuiteAnalysis, system: str, margin: float) -> Iterator[Check]:
    suite, scales = analysis.suite, analysis.scales
    if lacking := next((name for name in (system, suite.baseline) if suite.lacking(name)), None):
        yield Check(
            system,
            UNCHECKED,
            f"{suite.label(lacking)} lacks {', '.join(suite.lacking(lacking))}",
            failed=True,
        )
        return
    reasons = {metric: why_set_aside(suite, metric, scale.label, system) for metric, scale in scales.items()}
    by_people = [
        Check(
            system,
            PEOPLE,
            "",
            "",
            row.preference if math.isnan(row.adjusted) else row.adjusted,
            row.low,
            row.high,
            0,
            row.p,
        )
        for row in where(
            _preferences(analysis), judge_kind=HUMAN, system=system, baseline=suite.baseline
        ).itertuples()
    ]
    if metric := next((metric for metric, reason in reasons.items() if not reason), ""):
        # Where another metric must stand in for the first, the margin is the same share of its scale.
        yield from _by_metric(
            analysis, system, metric, margin * scales[metric].step / next(iter(scales.values())).step
        )
    elif not by_people:
        yield Check(
            system,
            UNCHECKED,
            next(iter(reasons.values()), "neither a metric nor a vote compares the two"),
            failed=True,
        )
    yield from by_people
    for name, one in analysis.sets.items():
        yield from _broken(one.study, one.broken_outputs.set_index("system")["lines"].to_dict(), system, name)


def _preferences(analysis: SuiteAnalysis) -> pd.DataFrame:
    """One set's own table also has the pairs under a stopping rule, which no average can hold."""
    return next(iter(analysis.sets.values())).comparisons if len(analysis.sets) == 1 else analysis.comparisons


def _by_metric(analysis: SuiteAnalysis, system: str, metric: str, margin: float) -> Iterator[Check]:
    suite, options, direction = analysis.suite, analysis.options, analysis.scales[metric].direction

    def check(kind: str, group: str, test: Difference) -> Check:
        low, high = test.interval(options.alpha)
        return Check(system, kind, group, metric, test.gain, low, high, margin, test.p_against(-margin))

    runs = analysis.runs[metric]
    yield check(AVERAGE, "", decide_gain(runs[system], runs[suite.baseline], direction))
    for name, study in suite.studies.items():
        parts = [(SET, name, np.arange(study.size))] if len(suite.studies) > 1 else []
        parts += [(DOMAIN, f"{name} {group}".strip(), rows) for _, group, rows in domains(study)]
        for kind, group, among in parts:
            if (rows := scored_rows(study.scores[metric], among)).size:
                pair, units = [system, suite.baseline], study.units_of(rows)
                ours, theirs = jackknife_runs(study, study.scores[metric], pair, rows, units).values()
                yield check(kind, group, decide_gain(ours, theirs, direction))


def _broken(study: Study, lines: dict[str, str], system: str, group: str) -> Iterator[Check]:
    """`lines` has the numbers of each run's broken outputs."""
    runs = [study.runs(name) for name in (system, study.baseline)]
    ours, theirs = (
        np.bincount([int(n) - 1 for run in side for n in lines[run].split()], minlength=study.size)
        for side in runs
    )
    # Multiplying each side's count by the other's number of runs keeps the gap between means whole.
    fewer = theirs * len(runs[0]) - ours * len(runs[1])
    if fewer.any():
        gain = float(fewer.sum() / len(runs[0]) / len(runs[1]))
        far_more = -gain >= max(_FAR_MORE_SHARE * study.size, _FAR_MORE_OUTPUTS)
        yield Check(
            system,
            BROKEN,
            group,
            gain=gain,
            p=jackknife(mean_statistics(fewer), study.units).test().p,
            failed=far_more,
        )
