import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from mtdisparity.stats.stopping import (
    bound_constant,
    detectable_z,
    false_alarm_rate,
    look_sizes,
    take_look,
    take_looks,
)


def outcomes(won, lost, of):
    return [1] * won + [-1] * lost + [0] * (of - won - lost)


@pytest.mark.parametrize(
    ("number", "won", "lost", "decision"),
    [(1, 30, 10, "continue"), (2, 50, 25, "continue"), (3, 78, 36, "winner"), (4, 72, 68, "undecided")],
)
def test_the_worked_looks(number, won, lost, decision):
    assert take_look(number, outcomes(won, lost, 50 * number), 400).decision == decision


def test_the_interval_allows_for_the_looks():
    look = take_look(3, outcomes(78, 36, 150), 400)
    assert (look.human, look.low, look.high) == pytest.approx((28, 28 - 24.08, 28 + 24.08), abs=0.01)


@pytest.mark.parametrize("alpha", [0.05, 0.05 / 3, 0.2])
def test_the_bound_is_passed_as_often_as_its_level_says(alpha):
    looks = np.arange(1, 9)
    edge = np.full(8, bound_constant(alpha) * np.sqrt(8))
    walk = multivariate_normal(cov=np.minimum.outer(looks, looks), seed=1, abseps=1e-4)
    assert 1 - walk.cdf(edge, lower_limit=-edge) == pytest.approx(alpha, abs=5e-4)
    assert bound_constant(0.05) == pytest.approx(2.072, abs=5e-4)


def test_the_rate_falls_steadily_to_its_floor():
    rates = [false_alarm_rate(constant) for constant in np.linspace(0, 8, 33)]
    assert rates[0] == pytest.approx(1) and np.all(np.diff(rates) < 0)
    assert 0 < false_alarm_rate(50) == rates[-1] < 1e-14


def test_the_detectable_z_wins_four_times_in_five():
    looks = np.arange(1, 9)
    steps = np.random.default_rng(1).normal(detectable_z(0.05) / np.sqrt(8), size=(100_000, 8))
    z = steps.cumsum(axis=1) / np.sqrt(looks)
    won, hopeless = z >= 2.072 * np.sqrt(8 / looks), np.abs(z) < 0.3 * looks - 0.8
    first_stop = (won | hopeless).argmax(axis=1)
    assert won[np.arange(len(z)), first_stop].mean() == pytest.approx(0.8, abs=0.005)


def test_looks_wait_for_their_segments_and_end_at_a_stop():
    assert look_sizes(300) == [38, 75, 113, 150, 188, 225, 263, 300]
    assert [look.segments for look in take_looks([1, 1, -1] * 37, 300)] == [38, 75]
    assert [look.decision for look in take_looks([1] * 50 + [-1] * 350, 400)] == ["winner"]
    assert [look.decision for look in take_looks([1, -1] * 75 + [1] * 250, 400)][2:] == ["undecided"]


def test_four_documents_cannot_pass_the_bound_however_they_lean():
    assert take_look(8, [1] * 60, 60, np.arange(60) % 5).decision == "winner"
    look = take_look(8, [1] * 60, 60, np.arange(60) % 4)
    assert (look.decision, look.z, look.low) == ("undecided", 2, pytest.approx(100 - 2.072 * 50, abs=0.03))


@pytest.mark.parametrize(
    ("votes", "units"), [([1] * 8, [0] * 8), ([0] * 8, None), ([1, -1] * 4, [0, 0, 1, 1] * 2)]
)
def test_there_is_no_test_with_one_unit_or_none_that_leans(votes, units):
    look = take_look(8, votes, 8, units)
    assert (look.decision, look.low, look.p) == ("undecided", None, None)


@given(st.integers(1, 8), st.integers(0, 2**32), st.integers(1, 9), st.sampled_from([0.01, 0.05, 0.1]))
def test_decision_interval_and_p_agree(number, seed, comparisons, alpha):
    chance = np.random.default_rng(seed)
    drawn = chance.choice([1, -1, 0], 400, p=chance.dirichlet([9, 9, 3]))
    units = chance.integers(0, 150, 400) if seed % 2 else None
    look = take_look(number, drawn, 400, units, alpha, comparisons)
    assert (look.decision == "winner") == (look.p <= alpha) == (look.low * look.high > 0)


def test_equal_systems_seldom_win_if_whole_documents_lean_together():
    chance, documents, winners = np.random.default_rng(1), np.arange(400) // 8, np.zeros(2)
    for _ in range(300):
        order = chance.permutation(400)
        drawn = np.sign(chance.normal(size=50)[documents] + chance.normal(size=400))[order]
        for place, units in enumerate((documents[order], None)):
            winners[place] += list(take_looks(drawn, 400, units))[-1].decision == "winner"
    assert winners[0] / 300 < 0.06 < 0.2 < winners[1] / 300
