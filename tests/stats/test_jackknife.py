import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mtdisparity.stats.corrections import adjust
from mtdisparity.stats.counts import Statistics, mean_statistics, quotient
from mtdisparity.stats.jackknife import blocks, jackknife, mean_over_sets

LEADS = st.lists(st.integers(-4, 9), min_size=2, max_size=60)


def decide(values, units=None):
    return jackknife(
        mean_statistics(values), blocks(len(values)) if units is None else np.array(units)
    ).test()


@pytest.mark.parametrize(
    ("values", "units", "error", "freedom", "interval", "p"),
    [
        ([1] * 18 + [-1] * 6, None, 0.3273, 7, (-0.2740, 1.2740), 0.1705),
        ([1, 1, 1, -1] * 6, None, 0.2074, 7, (0.0095, 0.9905), 0.0467),
        ([1] * 24, None, 0.2041, 7, (0.5173, 1.4827), 0.0018),
        ([1] * 5, None, 0.4472, 4, (-0.2417, 2.2417), 0.0890),
        (
            [1, 1, 1, 1, -1, 1, 1, 1, 1, 0, 1, 1],
            [0] * 6 + [1] * 3 + [2, 2, 3],
            0.2812,
            1.88,
            (-0.537, 2.037),
            0.1242,
        ),
    ],
)
def test_values_that_were_worked_out_apart(values, units, error, freedom, interval, p):
    found = decide(values, units)
    assert (found.error, *found.interval(0.05), found.p) == pytest.approx((error, *interval, p), abs=5e-5)
    assert found.freedom == pytest.approx(freedom, abs=0.005)


@pytest.mark.parametrize(("segments", "count"), [(1, 1), (5, 5), (449, 8), (450, 9), (997, 19), (5000, 20)])
def test_the_number_of_blocks(segments, count):
    assert blocks(segments).tolist() == [i * count // segments for i in range(segments)]


def test_one_unit_allows_no_test_and_no_change_has_p_of_one():
    found = decide([1, 2, 3], [0, 0, 0])
    assert found.gain == 2
    assert np.isnan([found.p, *found.interval(0.05)]).all()
    assert (decide([0] * 9).p, decide([0] * 9).interval(0.05)) == (1, (0, 0))


@given(LEADS, st.sampled_from([0.01, 0.05, 0.2]), st.integers(-3, 3))
def test_the_interval_holds_just_the_gains_that_p_does_not_rule_out(leads, alpha, true_gain):
    found = decide(leads)
    low, high = found.interval(alpha)
    assert (found.p_against(true_gain) < alpha) == (not low <= true_gain <= high)
    assert decide([-lead for lead in leads]).interval(alpha) == pytest.approx((-high, -low))


def test_a_ratio_is_tested_as_by_scoring_again_without_each_unit():
    random = np.random.default_rng(1)
    units = np.sort(random.integers(12, size=90))
    counts = np.column_stack([random.normal(random.normal(0.3, 1, 12)[units], 1), random.integers(5, 30, 90)])
    gain = quotient(counts.sum(axis=0))

    def variance(groups):
        changes = [quotient(counts[groups != group].sum(axis=0)) - gain for group in set(groups)]
        return (len(changes) - 1) * np.mean(np.square(changes))

    error = np.sqrt(max(variance(units), variance(np.arange(90)) + gain**2 / 90))
    expected = stats.t(1 / np.sum((np.bincount(units) / 90) ** 2) - 1, gain, error)
    found = jackknife(Statistics(counts, quotient), units).test()
    assert found.interval(0.05) == pytest.approx(expected.interval(0.95))


def test_a_copy_of_a_set_adds_no_evidence_if_it_shares_the_units():
    units = np.repeat(np.arange(10), 5)
    scores = mean_statistics(np.random.default_rng(1).normal(0.5, 1, 10)[units])
    one = jackknife(scores, units)
    assert mean_over_sets([one, one]).test() == pytest.approx(one.test())
    assert mean_over_sets([one, jackknife(scores, units + 10)]).test().error < 0.75 * one.test().error


def test_blocks_keep_false_alarms_rare_in_running_text():
    random, documents = np.random.default_rng(1), np.repeat(np.arange(50), 12)
    trials = [random.normal(random.normal(0, 1, 50)[documents], 1) for _ in range(500)]
    by_blocks = np.mean([decide(leads).p < 0.05 for leads in trials])
    by_segments = np.mean([decide(leads, np.arange(600)).p < 0.05 for leads in trials])
    assert by_blocks <= 0.07 < 0.3 < by_segments


def test_corrections():
    assert adjust([0.01, 0.04, np.nan, 0.03]) == pytest.approx([0.03, 0.06, np.nan, 0.06], nan_ok=True)
    p_values = np.random.default_rng(1).random(20) ** 3
    assert adjust(p_values, "benjamini-hochberg") == pytest.approx(stats.false_discovery_control(p_values))
