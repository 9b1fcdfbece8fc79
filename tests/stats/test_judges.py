"""Allowing for judges, from ratings to the analysis' table of comparisons."""

from collections import defaultdict

import numpy as np
import pytest
from causes_lab import analyze
from scipy import stats

from mtdisparity.analysis.ballots import Ballots
from mtdisparity.analysis.raters import RatingDesign
from mtdisparity.judgments.ratings import Rating
from mtdisparity.judgments.votes import Vote
from mtdisparity.stats.jackknife import blocks


def rate(panels, lengths, seed=1, lead=0.0, severity=1.0):
    """`panels` has the judges of `new` and of `old` for each document. Judge 0 is the harshest."""
    random, ratings = np.random.default_rng(seed), []
    documents = np.repeat(np.arange(len(panels)), lengths)
    luck = random.normal(0, 1, (len(panels), 2))
    for segment, document in enumerate(documents, 1):
        for side, system in enumerate(("new", "old")):
            for judge in panels[document][side]:
                score = lead * (1 - side) + severity * judge + luck[document, side] + random.normal()
                ratings.append(Rating(segment, system, f"j{judge}", round(score), "score"))
    return ratings, documents


def compared(ratings, documents, size=None, **more):
    lines = [f"line {n}" for n in range(size or len(documents))]
    outputs = {"old": lines, "new": [f"{line}." for line in lines]}
    analysis = analyze(outputs, metrics=(), ratings=ratings, documents=documents, **more)
    return next(analysis.comparisons.itertuples())


def naive(ratings, documents, *other_units):
    """The constant's distribution, from fitting again without each document, segment or other unit."""
    given, judges = defaultdict(list), sorted({rating.judge for rating in ratings})
    for rating in ratings:
        given[rating.segment, rating.system].append(rating)
    votes, design = [], []
    for segment in range(1, len(documents) + 1):
        sides = given[segment, "new"], given[segment, "old"]
        new, old = (np.mean([rating.score for rating in side]) for side in sides)
        shares = [[np.mean([r.judge == judge for r in side]) for judge in judges] for side in sides]
        votes.append(100 * np.sign(new - old))
        design.append([1, *np.subtract(*shares)])

    def fit(kept):
        return (np.linalg.pinv(np.array(design)[kept], 1e-9) @ np.array(votes)[kept])[0]

    def variance(units):
        changes = [fit(units != left_out) - whole for left_out in set(units)]
        return (len(changes) - 1) * np.mean(np.square(changes))

    whole, size = fit(documents >= 0), len(documents)
    variances = [variance(np.arange(size)) + whole**2 / size, *map(variance, [documents, *other_units])]
    return stats.t(1 / np.sum((np.bincount(documents) / size) ** 2) - 1, whole, np.sqrt(max(variances)))


@pytest.mark.parametrize("seed", range(3))
def test_estimate_interval_and_p_are_those_of_fitting_again_without_each_document(seed):
    random = np.random.default_rng(seed)
    panels = [[random.choice(4, random.integers(1, 3), replace=False) for _ in "ab"] for _ in range(45)]
    # The last judge rates one document only, so that leaving it out leaves their column empty.
    ratings, documents = rate([*panels, ([4], [0])], random.integers(1, 4, 46), seed, lead=0.4)
    found, expected = compared(ratings, documents), naive(ratings, documents)
    assert (found.raters, found.units) == ("allowed for", 46)
    assert (found.adjusted, found.low, found.high) == pytest.approx(
        (expected.median(), *expected.interval(0.95))
    )
    assert found.p == pytest.approx(2 * min(expected.cdf(0), expected.sf(0)))


@pytest.mark.parametrize("seed", range(3))
def test_without_documents_the_stretches_with_the_same_judges_are_left_out_too(seed):
    ratings, stretches = rate([([0], [1]), ([1], [0]), ([0], [2]), ([2], [1])] * 3, 11, seed)
    found, expected = compared(ratings, None, 132), naive(ratings, blocks(132), stretches)
    assert (found.unit, found.units) == ("block", 8)
    assert (found.low, found.high) == pytest.approx(expected.interval(0.95))


def test_a_lead_that_a_lenient_judge_gave_is_taken_back():
    found = compared(*rate([([1], [0])] * 60 + [([0], [1])] * 20, 3, severity=3))
    assert found.preference > 30
    assert found.p_sign < 0.001
    assert found.low < 0 < found.high


@pytest.mark.parametrize("crossed", [0, 1])
def test_there_is_no_test_where_each_system_has_a_judge_of_its_own(crossed):
    found = compared(*rate([([1], [0])] * 30 + [([0], [1])] * crossed, 2))
    assert (found.raters, found.settled) == ("confounded", False)
    assert np.isnan([found.adjusted, found.low, found.high, found.p, found.p_adjusted]).all()


def test_ratings_that_name_no_judge_get_no_test():
    ratings, documents = rate([([0], [0])] * 30, 2, lead=1)
    named, nameless = (
        compared(ratings, documents),
        compared([r._replace(judge="") for r in ratings], documents),
    )
    assert (named.raters, nameless.raters) == ("same judge", "unnamed")
    assert named.p < 0.05
    assert nameless.preference == named.preference
    assert np.isnan([nameless.low, nameless.high, nameless.p, nameless.p_adjusted]).all()


def test_votes_that_were_made_from_ratings_get_no_test_without_those_ratings():
    votes = [Vote(n, "new", "old", "score-difference", 1, "", "human") for n in range(1, 41)]
    found = compared((), None, 40, votes=votes)
    assert (found.raters, found.preference, np.isnan(found.p)) == ("unnamed", 100, True)


def test_a_lead_that_rests_on_one_judge_is_marked():
    def votes(others):
        keen = [Vote(n, "new", "old", "keen", 1, "", "human") for n in range(1, 81) if n % 4]
        return keen + [Vote(n, "new", "old", f"j{n % 3}", others, "", "human") for n in range(4, 81, 4)]

    for others, is_reversed in ((-1, True), (1, False)):
        found = compared((), None, 80, votes=votes(others))
        assert found.p < 0.05
        assert found.reversed_by_judge == is_reversed


def test_three_long_documents_that_agree_are_not_enough_among_twenty_short_ones():
    panels = [([0], [1]), ([1], [0])] * 12
    ratings, documents = rate(panels[:23], [100] * 3 + [1] * 20, severity=0)
    lifted = [r._replace(score=r.score + 9 * (r.system == "new" and r.segment <= 300)) for r in ratings]
    found = compared(lifted, documents)
    assert found.adjusted > 80
    assert found.p > 0.05
    assert found.low <= 0


def test_a_clean_sweep_does_not_get_p_of_zero():
    found = compared(*rate([([0], [1]), ([1], [0])] * 12, 1, lead=50))
    assert found.p == pytest.approx(2 * stats.t(23).sf(np.sqrt(24)))


@pytest.mark.parametrize("crossed", [2, 3, 30])
def test_false_alarms_stay_rare_however_few_documents_tell_judges_from_systems(crossed):
    random, units, alarms = np.random.default_rng(1), np.arange(60), 0
    shares = np.where(units < crossed, 1.0, -1.0)[:, None] * [1, -1]
    design = RatingDesign(units, units, units, ["lenient", "harsh"], shares, shares != 0)
    for outcomes in random.normal(0.2 * shares[:, 0], 0.3, (600, 60)):
        ballots = Ballots(
            outcomes, units, design, np.empty((0, 3)), 1, names_no_judge=False, has_documents=True
        )
        alarms += ballots.jackknife().test().p < 0.05
    assert alarms <= 0.06 * 600
