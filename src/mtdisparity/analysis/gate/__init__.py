"""A gate for releases: a candidate passes only if it could be checked, and no check finds it worse."""

from collections.abc import Callable, Sequence

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.breakdown import DOMAIN, SET
from mtdisparity.analysis.gate.candidate import Candidate
from mtdisparity.analysis.gate.checks import AVERAGE, BROKEN, CHECKS, UNCHECKED, Check
from mtdisparity.analysis.gate.margins import require_sane_margin
from mtdisparity.stats.corrections import adjust

_FAMILIES = ((AVERAGE,), (SET, DOMAIN, BROKEN))
"""The kinds of check that are corrected together. Only a loss fails, so each family spends half the level."""


def check_candidates(analysis: Analysis, margin: float, why_distrusted: Callable[[str], str]) -> list[Check]:
    """Every check of every system but the baseline. `margin` is in the first metric's points.

    `why_distrusted` gives the verdict's reason, if it has one, not to trust a system's gain.
    """
    require_sane_margin(analysis, margin)
    suite, checks = analysis.suite, []
    for system in suite.order[1:]:
        if lacking := next(filter(suite.lacking, (system, suite.baseline)), None):
            reason = f"{suite.label(lacking)} lacks {', '.join(suite.lacking(lacking))}"
            checks.append(Check(system, UNCHECKED, reason, failed=True))
        else:
            candidate = Candidate(analysis.followed(system), system, margin, why_distrusted)
            checks += dict.fromkeys(found for check in CHECKS for found in check(candidate))
    return _with_significant_losses(checks, analysis.options.alpha)


def _with_significant_losses(checks: Sequence[Check], alpha: float) -> list[Check]:
    """Each family is corrected over all the candidates."""
    decided = list(checks)
    for family in _FAMILIES:
        places = [place for place, check in enumerate(checks) if check.check in family]
        for place, p in zip(places, adjust([checks[place].p for place in places]).tolist(), strict=True):
            decided[place] = checks[place]._replace(p_adjusted=p, failed=checks[place].failed or p < alpha)
    return decided
