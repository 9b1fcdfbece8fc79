"""The test of whether a system has clearly more serious errors."""

import numpy as np
import pytest

from mtdisparity.analysis.errors import excess_errors
from mtdisparity.checks.base import Finding
from mtdisparity.metrics.base import Texts
from mtdisparity.study.model import Study, System

SIZE = 1000


def excess(new, old):
    """Each side is its rows with errors, by check."""
    findings = {
        name: {check: [Finding(int(row), "") for row in rows] for check, rows in side.items()}
        for name, side in {"new": new, "old": old}.items()
    }
    texts = Texts({name: [""] * SIZE for name in findings}, [])
    study = Study(texts, {name: System(name) for name in findings}, "old", independent=True)
    return excess_errors(study.knowing({"findings": findings}), "new", "old")


def test_refusals_that_it_mends_count_against_those_that_it_adds():
    ours, theirs = {"refusal": range(20)}, {"refusal": range(20, 40), "number": [50]}
    assert not excess(ours, theirs).is_clear(0.05)
    assert excess(ours, {"number": range(20, 40)}).check == "refusal"


def test_no_error_is_a_loss_where_the_baseline_is_empty():
    assert not excess({"number": range(20)}, {"empty": range(20), "placeholder": [50]}).is_clear(0.05)


@pytest.mark.parametrize("checks", [("refusal", "number"), ("empty", "refusal", "too_long")])
def test_equal_systems_seldom_differ(checks):
    random = np.random.default_rng(1)

    def side():
        return {check: np.flatnonzero(random.random(SIZE) < 0.015) for check in checks}

    assert np.mean([excess(side(), side()).is_clear(0.05) for _ in range(200)]) <= 0.05
