import math

import pytest

from mtdisparity.analysis.tables import Scale
from mtdisparity.analysis.trust import can_overrule, collapses

SCALES = {
    "bleu": Scale("BLEU", 1, 5, 2),
    "chrf": Scale("chrF", 1, 5, 2),
    "ter": Scale("TER", -1, 5, 2),
    "comet": Scale("COMET", 1, 0.05, 4),
    "steady": Scale("steady", 1, 0.0005, 6),
    "gemba": Scale("gemba", 1, 1, 2),
}


@pytest.mark.parametrize(
    ("metric", "baseline", "score", "expected"),
    [
        ("bleu", 30, 2, True),
        ("bleu", 15, 1, True),
        ("bleu", 1.5, 0.2, False),
        ("bleu", 40, 24.6, False),  # The largest real disagreements: WMT24 en-uk, and then WMT23 en-de.
        ("chrf", 62, 51, False),
        ("gemba", -2.45, -8.36, False),
        ("ter", 55, 95, True),
        ("ter", 95, 20, False),
        ("comet", 0.85, 0.35, True),
        ("comet", 0.85, 0.73, False),
        ("steady", 0.85, 0.84, False),
        ("comet", 0.85, math.nan, False),
    ],
)
def test_a_collapse_is_a_fall_beyond_any_real_disagreement(metric, baseline, score, expected):
    found = collapses({metric: SCALES[metric]}, {metric: score}, {metric: baseline})
    assert found == [metric] * expected


def test_a_surface_metric_overrules_only_another_surface_metric():
    assert can_overrule("bleu", "chrf") and can_overrule("comet", "chrf") and can_overrule("mine", "comet")
    assert not any(can_overrule(metric, "comet") for metric in ("chrf", "chrf++", "bleu", "ribes", "ter"))
