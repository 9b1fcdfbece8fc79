"""Which evidence decides, and which scores an answer may rest on. The verdict and the gate share these rules.

People decide, then a model's votes, and then the metrics in the order given.
"""

from collections.abc import Mapping

from mtdisparity.analysis.suite import Suite
from mtdisparity.analysis.tables import Scale
from mtdisparity.judgments.votes import HUMAN, MODEL
from mtdisparity.metrics.scores import STEPS_A_SCALE

JUDGE_ORDER = (HUMAN, MODEL)
"""The kinds of judge whose votes come before any metric, the best evidence first."""
_SURFACE_METRICS = ("chrf", "chrf++", "bleu", "ribes", "ter")
# A collapse is a fall of more than this share of the metric's scale. Where people or another metric took
# the other side in WMT's campaigns, the largest falls were 0.15 by a surface metric and 0.30 by another.
_SURFACE_COLLAPSE, _OTHER_COLLAPSE = 0.2, 0.35
_REMNANT = 1 / 3
"""A low surface score has less far to fall, so it also collapses if less than this share of it is left."""
_LEAST_SHARE = 0.1
"""Of the score. The scale of stored scores is their range, which is tiny if they hardly vary."""


def why_set_aside(suite: Suite, metric: str, label: str, system: str) -> str:
    """Why this metric cannot say whether the system is better than the baseline. Empty if it can."""
    if reason := suite.distrust(metric, system) or suite.distrust(metric, suite.baseline):
        return reason
    flattered = suite.flattered(metric, system, suite.baseline)
    return f"only {suite.label(flattered)} was tuned for {label}" if flattered else ""


def is_surface(metric: str) -> bool:
    """Whether the metric of this name only matches strings, unlike a learned, stored or user's metric."""
    return metric in _SURFACE_METRICS


def can_overrule(metric: str, deciding: str) -> bool:
    """Whether a later metric that significantly opposes the deciding metric puts its answer in doubt."""
    return is_surface(deciding) or not is_surface(metric)


def collapses(
    scales: Mapping[str, Scale], scores: Mapping[str, float], baseline: Mapping[str, float]
) -> list[str]:
    """The metrics that fall so far as to point to a wrong file, scale or direction, or to a ruined output.

    `scores` and `baseline` hold the two systems' corpus scores, by metric. A missing score is NaN.
    """
    return [name for name, scale in scales.items() if _is_collapse(name, scale, scores[name], baseline[name])]


def _is_collapse(metric: str, scale: Scale, score: float, baseline: float) -> bool:
    fall, width = scale.direction * (baseline - score), STEPS_A_SCALE * scale.step
    if not is_surface(metric):
        return fall > max(_OTHER_COLLAPSE * width, _LEAST_SHARE * abs(baseline))
    return fall > _SURFACE_COLLAPSE * width or (fall > scale.step and score < _REMNANT * baseline)
