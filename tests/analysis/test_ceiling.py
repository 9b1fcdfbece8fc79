"""People's agreement with each other, and the claims that must not rest on noise."""

from dataclasses import replace

import numpy as np
import pytest
from causes_lab import analyze, reworded, sentences
from scipy import stats

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.ratings import Rating
from mtdisparity.judgments.votes import Vote

SIZE = 400
REFERENCE = sentences(SIZE)
NEAR, FAR = reworded(REFERENCE, 0.05, 1), reworded(REFERENCE, 0.5, 2)
# Each system is far ahead by BLEU on every second segment.
OUTPUTS = {
    name: [(NEAR, FAR)[(row + side) % 2][row] for row in range(SIZE)]
    for side, name in enumerate(("old", "new"))
}
COINS = np.random.default_rng(1).choice([-1, 1], (2, SIZE))
ON_SEGMENTS = ["losses-do-not-fit", "gain-unreliable"]


@pytest.fixture(scope="module")
def unjudged():
    return analyze(OUTPUTS, [REFERENCE], metrics=["bleu", "ribes"])


def judged(unjudged, *judges):
    votes = [
        Vote(segment, "new", "old", f"j{judge}", int(vote))
        for judge, cast in enumerate(judges)
        for segment, vote in enumerate(cast, 1)
    ]
    return Analysis(replace(unjudged.study, judgments=Judgments(votes)), unjudged.options)


@pytest.mark.parametrize(
    ("judges", "verdict", "evidence"),
    [
        (COINS[:1], "not testable", "Too few of these were judged twice"),
        (COINS, "not testable", "this may be noise"),
        (COINS[[0, 0]], "held", "agree in 100%"),
    ],
)
def test_votes_that_ignore_bleu_show_something_only_if_judges_agree(unjudged, judges, verdict, evidence):
    claims = judged(unjudged, *judges).claims.set_index("key")
    assert set(claims.loc[ON_SEGMENTS, "verdict"]) == {verdict}
    assert evidence in claims.loc["gain-unreliable", "evidence"]


@pytest.mark.parametrize("judges", [2, 3, 4])
def test_a_majority_among_random_votes_is_not_taken_for_agreement(unjudged, judges):
    coins = np.random.default_rng(judges).choice([-1, 0, 1], (judges, SIZE), p=[0.45, 0.1, 0.45])
    assert "held" not in set(judged(unjudged, *coins).claims.set_index("key")["verdict"][ON_SEGMENTS])


def test_two_judges_agreement_is_that_of_one_with_the_other(unjudged):
    second = np.where(np.arange(SIZE) % 4, COINS[0], -COINS[0])
    (row,) = judged(unjudged, COINS[0], second).judge_agreement.itertuples()
    assert (row.n, row.accuracy, row.tau_b) == (SIZE, 75, 0.5)
    assert row.tau_b_low < 0.5 < row.tau_b_high
    assert judged(unjudged, second).judge_agreement.empty


def test_two_ratings_of_each_output_make_two_votes_with_no_judge_in_both():
    random = np.random.default_rng(1)
    scores = random.normal(0, 1, (2, 1, SIZE)) + random.normal(0, 1, (2, 2, SIZE))
    ratings = [
        Rating(row + 1, system, f"j{judge}", scores[side, judge, row], "score")
        for side, system in enumerate(OUTPUTS)
        for judge in ((0, 1), (1, 0))[side]
        for row in range(SIZE)
    ]
    votes = np.sign(scores[1] - scores[0])
    (row,) = analyze(OUTPUTS, metrics=(), ratings=ratings).judge_agreement.itertuples()
    assert row.accuracy == pytest.approx(100 * np.mean(votes[0] == votes[1]))
    assert row.tau_b == pytest.approx(stats.pearsonr(*np.hstack([votes, -votes])).statistic)
