import numpy as np
import pytest
from scipy import stats

from mtdisparity.analysis.gains import decide_gain
from mtdisparity.stats.counts import mean_statistics
from mtdisparity.stats.jackknife import jackknife
from mtdisparity.stats.runs import unpaired_variance

UNITS = np.arange(40)


def decide(ours, theirs, units=UNITS):
    """From each side's scores: a row a run, and a column a segment."""
    return decide_gain(
        *([jackknife(mean_statistics(run), units) for run in side] for side in (ours, theirs)), 1
    )


def test_on_a_test_set_too_large_to_add_any_variance_it_is_welchs_test():
    ours, theirs, units = [31.0, 32.5, 31.9], [30.1, 30.6, 29.8], np.arange(100_000)
    expected = stats.ttest_ind(ours, theirs, equal_var=False)
    found = decide(*(np.outer(side, np.ones(len(units))) for side in (ours, theirs)), units)
    assert found.interval(0.05) == pytest.approx(tuple(expected.confidence_interval()), abs=0.001)
    assert found.p == pytest.approx(expected.pvalue, abs=0.0001)


def test_a_single_run_is_taken_to_vary_as_the_other_sides_do():
    runs = [30.1, 30.6, 29.8]
    assert unpaired_variance([31], runs) == pytest.approx((np.var(runs, ddof=1) * (1 + 1 / 3), 2))
    assert unpaired_variance([31], [30]) is unpaired_variance([31, 31], [30, 30]) is None


@pytest.mark.parametrize("runs", [(2, 2), (3, 3), (5, 5), (1, 3), (1, 2)])
def test_equal_systems_with_noisy_seeds_seldom_differ(runs):
    random, alarms, first_runs_differ = np.random.default_rng(1), 0, 0
    for _ in range(300):
        sides = [random.normal(random.normal(0, 1, (count, 1)), 2, (count, len(UNITS))) for count in runs]
        alarms += decide(*sides).p < 0.05
        first_runs_differ += decide(sides[0][:1], sides[1][:1]).p < 0.05
    assert alarms / 300 <= 0.06 < 0.3 < first_runs_differ / 300
