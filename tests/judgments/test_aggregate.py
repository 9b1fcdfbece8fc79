import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mtdisparity.cli import main
from mtdisparity.errors import InputError
from mtdisparity.judgments.aggregate import (
    HumanSettings,
    fleiss_kappa,
    score_votes,
    segments_needed,
    sign_test,
)
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS, Vote, write_votes
from mtdisparity.validation import validate


def cast(*segments, kind="human"):
    """A list of votes for each segment."""
    return [
        Vote(number, "new", "old", f"judge {judge}", vote, "", kind)
        for number, votes in enumerate(segments, 1)
        for judge, vote in enumerate(votes)
    ]


def outcomes(wins, losses, ties):
    return cast(*[[1]] * wins, *[[-1]] * losses, *[[0]] * ties)


def scored(votes, repeats="last", **settings):
    return score_votes(votes, validate(HumanSettings, settings | {"repeats": repeats})).iloc[0]


@pytest.mark.parametrize(("margin", "expected"), [(1, [-1, 1, 0]), (2, [-1, 0, 0])])
def test_the_slides_vote_examples(margin, expected):
    votes = cast([-1] * 5, [1, 1, 1, -1, -1], [1, 1, -1, -1, 0])
    segments = score_votes(votes, HumanSettings(margin), by_segment=True)
    assert segments["human"].tolist() == [-5, 1, 0]
    assert segments["outcome"].tolist() == expected


def test_the_published_scores_are_net_wins_of_400():
    assert scored(outcomes(114, 100, 186))["human"] == 3.5
    assert scored(outcomes(100, 171, 129))["human"] == -17.75


def test_the_interval_is_scipys_bootstrap_and_widens_with_smaller_draws():
    ours = scored(outcomes(100, 171, 129), draws=20_000)
    values = np.repeat([100, -100, 0], [100, 171, 129])
    theirs = stats.bootstrap([values], np.mean, method="percentile", random_state=1).confidence_interval
    assert (ours["low"], ours["high"]) == pytest.approx(tuple(theirs), abs=0.5)
    smaller = scored(outcomes(100, 171, 129), draws=20_000, sample_fraction=0.75)
    widening = (smaller["high"] - smaller["low"]) / (ours["high"] - ours["low"])
    assert widening == pytest.approx(math.sqrt(4 / 3), abs=0.04)


@given(st.integers(0, 400), st.integers(1, 400))
def test_the_sign_test_is_scipys(wins, losses):
    assert sign_test(wins, losses) == pytest.approx(stats.binomtest(wins, wins + losses).pvalue)


def test_fleiss_kappa_on_a_worked_example():
    # Items agree in 3, 1, 1 and 0 of 3 pairs; the categories take 6, 4 and 2 of 12 votes.
    observed, chance = 5 / 12, (36 + 16 + 4) / 144
    table = [[3, 0, 0], [2, 1, 0], [0, 2, 1], [1, 1, 1]]
    assert fleiss_kappa(table) == pytest.approx((observed - chance) / (1 - chance))
    assert fleiss_kappa([*table, [1, 0, 0]]) == fleiss_kappa(table)
    assert fleiss_kappa([[5, 0, 0], [0, 5, 0]]) == 1
    assert math.isnan(fleiss_kappa([[5, 0, 0]]))
    assert math.isnan(fleiss_kappa([[1, 0, 0], [0, 1, 0]]))


def test_the_segments_asked_for_settle_a_comparison_about_four_times_in_five():
    total = 100 + segments_needed(40, 30, 30)
    drawn = np.random.default_rng(1).multinomial(total, [0.4, 0.3, 0.3], 3000)
    assert np.mean([sign_test(wins, losses) < 0.05 for wins, losses, _ in drawn]) == pytest.approx(
        0.8, abs=0.04
    )
    assert sign_test(1 + segments_needed(1, 0, 0), 0) < 0.05


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (30, 30), (689, 696), (54, 46)])
def test_a_lead_within_its_standard_error_gets_no_estimate(wins, losses):
    assert segments_needed(wins, losses, 40) is None
    assert segments_needed(losses, wins, 40) is None


def test_unequal_numbers_of_judges_and_unjudged_segments_are_used_as_they_are():
    row = scored(cast([1, 1, -1], [], [-1], [1, 1]))
    assert row[["segments", "wins", "losses", "judges", "kappa_segments"]].tolist() == [3, 2, 1, 3, 2]


def test_identical_outputs_are_ties_that_no_judge_cast():
    ties = [Vote(number, "new", "old", IDENTICAL_OUTPUTS, 0) for number in (2, 3, 4)]
    row = scored(cast([1, 1]) + ties)
    assert row[["human", "ties", "identical", "votes_tied", "judges"]].tolist() == [25, 3, 3, 0, 2]
    assert scored(ties)[["human", "p_sign", "p_bootstrap", "judges"]].tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize(("rule", "human"), [("last", -100), ("first", 100), ("keep", 0)])
def test_a_repeated_vote_follows_the_rule_and_is_counted(rule, human, caplog):
    twice = [Vote(1, "new", "old", "j", 1), Vote(1, "old", "new", "j", 1)]
    row = scored(twice, rule)
    assert row["human"] * (1 if row["system"] == "new" else -1) == human
    assert "1 vote(s) repeat" in caplog.text
    with pytest.raises(InputError, match="voted twice on segment 1"):
        scored(twice, "refuse")


@given(
    st.lists(st.lists(st.integers(-1, 1), min_size=1, max_size=5), min_size=1, max_size=12), st.integers(1, 3)
)
def test_human_is_the_formula_and_swapping_the_systems_mirrors_it(segments, margin):
    votes = cast(*segments)
    row = scored(votes, margin=margin)
    net = sum((sum(of_one) >= margin) - (sum(of_one) <= -margin) for of_one in segments)
    assert row["human"] == pytest.approx(100 * net / len(segments))
    other = scored([v._replace(system="old", baseline="new", vote=-v.vote) for v in votes], margin=margin)
    assert (other["human"], other["p_sign"]) == (-row["human"], row["p_sign"])
    assert not net or other["low"] == pytest.approx(-row["high"])


def test_the_command_never_gives_a_models_votes_as_human(tmp_path, capsys):
    write_votes(tmp_path / "votes.csv", cast([1], [1]) + cast([-1], [0], kind="model"))
    assert main(["human", "--votes", str(tmp_path / "votes.csv"), "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [(row["human"], row["model-labelled"]) for row in rows] == [(100, None), (None, -50)]
    assert main(["human", "--votes", str(tmp_path / "votes.csv")]) == 0
    assert "not agreement between people" in capsys.readouterr().out


def test_the_command_says_not_judged_without_votes(tmp_path, capsys):
    write_votes(tmp_path / "votes.csv", [])
    assert main(["human", "--votes", str(tmp_path / "votes.csv")]) == 0
    assert capsys.readouterr().out == "not judged\n"
