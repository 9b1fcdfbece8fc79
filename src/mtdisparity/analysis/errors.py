"""Whether a system has clearly more serious errors than the baseline. The verdict and the gate share this."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from mtdisparity.checks.registry import BROKEN, CHECKS, OUTRIGHT
from mtdisparity.stats.counts import mean_statistics
from mtdisparity.stats.jackknife import jackknife
from mtdisparity.study.model import Study

FAR_COUNT, FAR_SHARE, FAR_SHARE_BROKEN = 3, 0.1, 0.05
"""So many more segments with errors count untested: the number, and the share of any or of broken outputs."""
_FEWEST_DIFFERING = 5
"""A check is tested by itself if it tells the two systems apart on so many segments."""


class Excess(NamedTuple):
    """How many more segments with errors a system's worst run has than the baseline."""

    segments: float
    p: float
    """Two-sided, and corrected for the checks tested. It is 1 if there is no excess, and NaN with no test."""
    is_far: bool
    check: str
    """The check that shows it best. Empty for all together."""

    def is_clear(self, alpha: float) -> bool:
        return self.is_far or self.p < alpha


def flagged(study: Study, system: str, checks: Collection[str] = CHECKS) -> np.ndarray:
    """By run and segment, whether any of these checks finds an error."""
    found = np.zeros((len(study.runs(system)), study.size), bool)
    for place, run in enumerate(study.runs(system)):
        found[place, [one.row for check in checks for one in study.findings[run].get(check, ())]] = True
    return found


def excess_errors(study: Study, system: str, baseline: str, checks: Collection[str] = CHECKS) -> Excess:
    """All checks are tested together, and each by itself, so that mending one kind does not hide another."""

    def more(of: Collection[str]) -> np.ndarray:
        return flagged(study, system, of) - flagged(study, baseline, of).mean(axis=0)

    # Where one side gives no translation at all, no error of the other counts against that one.
    ours_fails, theirs_fails = (
        flagged(study, system, OUTRIGHT),
        flagged(study, baseline, OUTRIGHT).all(axis=0),
    )
    tested = {"": more(checks)}
    for check in checks:
        own = more([check])
        own[np.where(own > 0, theirs_fails, ours_fails)] = 0
        is_enough = np.count_nonzero(own, axis=1).max() >= min(_FEWEST_DIFFERING, _far(study, FAR_SHARE))
        if is_enough and not np.array_equal(own, tested[""]):
            tested[check] = own
    found, broken = [], float(more(BROKEN).sum(axis=1).max())
    for check, runs in tested.items():
        tests = [jackknife(mean_statistics(run), study.units).test() for run in runs]
        p = min((test.p for test in tests if test.gain > 0), default=1.0) * len(tested)
        segments = round(float(runs.sum(axis=1).max()), 6)
        p = math.nan if math.isnan(tests[0].p) else min(1.0, p)
        is_far = segments >= _far(study, FAR_SHARE) or (not check and broken >= _far(study, FAR_SHARE_BROKEN))
        found.append(Excess(segments if check or not is_far else max(segments, broken), p, is_far, check))
    return min(found, key=lambda one: (not one.is_far, 1 if math.isnan(one.p) else one.p))


def _far(study: Study, share: float) -> float:
    return max(share * study.size, FAR_COUNT)
