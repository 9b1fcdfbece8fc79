"""`human --planned`."""

import json
import random

import pytest

from mtdisparity.cli import main


@pytest.fixture
def human(tmp_path, capsys):
    def run(*options, planned=400, units=("--independent",), order=range(1, 999), **votes):
        rows = [
            f"{n},{name},old,anna,{vote}"
            for name in votes
            for n, vote in zip(order, votes[name], strict=False)
        ]
        options += tuple(map(str, units))
        (tmp_path / "votes.csv").write_text("\n".join(["segment,system,baseline,judge,vote", *rows]))
        assert main(["human", "--votes", str(tmp_path / "votes.csv"), f"--planned={planned}", *options]) == 0
        printed = capsys.readouterr().out
        return json.loads(printed)[0] if "--json" in options else printed

    return run


def grouped(won, lost, of):
    return [1] * won + [-1] * lost + [0] * (of - won - lost)


def eighths(*counts):
    """Votes in the order judged, with so many more won and lost at each look."""
    return [vote for pair in counts for vote in random.Random(1).sample(grouped(*pair, 50), 50)]


WON = eighths((30, 10), (20, 15), (28, 11))


def test_the_worked_example(human):
    assert [human("--json", new=WON[:size])["decision"] for size in (50, 100)] == ["continue"] * 2
    row = human("--json", new=WON)
    assert (row["decision"], row["look"], row["settled"], row["p_sign"]) == ("winner", 3, True, None)
    assert (row["human"], row["low"], row["high"]) == pytest.approx((28, 3.92, 52.08), abs=0.01)
    assert "winner" in human(new=WON) and "p_sign" not in human(new=WON)


def test_rows_between_looks_or_after_a_stop_do_not_count(human):
    assert human("--json", new=WON[:100] + [1] * 49) == human("--json", new=WON[:100]) | {"judged": 149}
    assert human("--json", new=WON + [-1] * 300) == human("--json", new=WON) | {"judged": 450}


def test_before_the_first_look_there_is_no_test(human):
    row = human("--json", new=[1] * 49)
    assert (row["decision"], row["look"], row["low"], row["p"], row["settled"]) == (
        "continue",
        0,
        None,
        None,
        False,
    )


def test_a_second_system_or_a_higher_level_raises_the_bound(human):
    assert human("--json", new=WON, other=WON)["p"] == pytest.approx(2 * human("--json", new=WON)["p"])
    assert human("--json", "--confidence=0.99", new=WON)["decision"] == "continue"


def test_a_file_sorted_by_vote_finds_no_winner_in_its_first_rows(human, caplog):
    row = human("--json", new=grouped(72, 68, 200))
    assert (row["decision"], row["look"], row["human"]) == ("undecided", 4, 2)
    assert "sorted by vote" in caplog.text


def test_an_empty_file_is_not_judged(human):
    assert human() == "not judged\n"


def test_a_lead_from_one_stretch_of_running_text_is_no_winner(human, tmp_path):
    order = random.Random(1).sample(range(1, 401), 400)
    votes = [1 if number <= 100 else 0 for number in order]
    (tmp_path / "docs.txt").write_text("".join(f"story {row // 100}\n" for row in range(400)))

    def decision(*units):
        return human("--json", units=units, order=order, new=votes)["decision"]

    assert decision("--independent") == "winner"
    assert decision() == decision("--test-size", 400) == "undecided"
    assert decision("--test-size", 400, "--documents", tmp_path / "docs.txt") == "undecided"


@pytest.mark.parametrize(("units", "look"), [((), 5), (("--test-size", 1000), 2)])
def test_a_clean_sweep_wins_once_the_root_of_the_blocks_passes_the_bound(human, units, look):
    """That is 2.83 for the 8 blocks of the judged segments, and near 4.47 for the 20 of the test set."""
    row = human("--json", units=units, order=[row * 51 % 1000 + 1 for row in range(400)], new=[1] * 400)
    assert (row["decision"], row["look"]) == ("winner", look)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--independent", "go with --planned"),
        ("--planned 8 --documents docs.txt", "--documents needs --test-size"),
        ("--planned 8 --test-size 8", "a vote on segment 9, but the test set has 8"),
    ],
)
def test_units_that_cannot_apply_are_refused(tmp_path, capsys, options, message):
    (tmp_path / "votes.csv").write_text("segment,system,baseline,judge,vote\n9,new,old,anna,1")
    assert main(["human", "--votes", str(tmp_path / "votes.csv"), *options.split()]) == 1
    assert message in capsys.readouterr().err
