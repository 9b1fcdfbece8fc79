from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from mtdisparity.analysis.agreement import calibrate_ties, relations, system_agreement, tau_b
from mtdisparity.analysis.segments import bubble_centre
from mtdisparity.metrics.imported import Imported
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.shares import share


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=12))
def test_tau_b_is_scipys_on_the_outputs_of_one_segment(points):
    by_metric, by_judges = zip(*points, strict=True)
    assume(len(set(by_metric)) > 1 and len(set(by_judges)) > 1)
    gain, lead = np.array([np.subtract(a, b) for a, b in combinations(points, 2)]).T
    expected = stats.kendalltau(by_metric, by_judges, variant="b").statistic
    assert tau_b(relations(gain, np.sign(lead)).sum(axis=0)) == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(-5, 5), st.integers(-1, 1)), min_size=1, max_size=20))
def test_tie_calibration_finds_the_best_threshold(items):
    gain, outcome = np.array(items).T
    accuracies = [100 * np.mean(np.sign(gain) * (abs(gain) > limit) == outcome) for limit in range(6)]
    assert calibrate_ties(gain, outcome) == pytest.approx((max(accuracies), np.argmax(accuracies)))


@pytest.mark.parametrize("direction", [1, -1])
def test_correlations_by_system_are_scipys(direction):
    by_metric, by_judges = np.array([20.0, 25, 25, 31, 18]), np.array([3.0, 1, 8, 9, -4])
    scores = pd.DataFrame(
        {"metric": "m", "scope": "all", "system": list("abcde"), "score": direction * by_metric}
    )
    judged = pd.DataFrame(
        {"judge_kind": "human", "measure": "x", "system": list("abcde"), "score": direction * by_judges}
    ).assign(direction=direction)
    metrics = [Scores(Imported("m", lower_is_better=direction < 0), {}, {}, {})]
    (row,) = system_agreement(scores, judged, metrics, 4).itertuples()
    assert row.pearson == pytest.approx(stats.pearsonr(by_metric, by_judges).statistic)
    assert row.spearman == pytest.approx(stats.spearmanr(by_metric, by_judges).statistic)
    assert (row.pairs, row.inverted, row.accuracy) == (10, 1, 80)
    assert system_agreement(scores, judged, metrics, 6).empty


@given(st.integers(0, 40), st.integers(1, 40))
def test_a_share_of_independent_items_has_wilsons_interval(hits, misses):
    ours = share([True] * hits + [False] * misses, range(hits + misses))
    theirs = stats.binomtest(hits, hits + misses).proportion_ci(method="wilson")
    assert (ours.low, ours.high) == pytest.approx((100 * theirs.low, 100 * theirs.high), abs=1e-9)


def test_copies_of_one_segment_do_not_narrow_the_interval():
    hits = [True] * 8 + [False] * 2
    copied, once = share(hits * 5, [*range(10)] * 5), share(hits, range(10))
    assert once.low - 5 < copied.low <= once.low < once.high <= copied.high < once.high + 5


def test_no_bubble_mixes_gains_losses_and_ties():
    gains = pd.Series([-5.01, -5, -0.01, 0, 0.01, 5, 5.01])
    assert bubble_centre(gains, 5).tolist() == [-7.5, -2.5, -2.5, 0, 2.5, 2.5, 7.5]
