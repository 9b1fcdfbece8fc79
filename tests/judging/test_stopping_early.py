"""A campaign under a stopping plan: what is dealt, what is said, and when the guarantee holds."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from judging_lab import Site, filled, output, save, texts

from mtdisparity.judging.database import Database, fingerprint
from mtdisparity.judging.results import count_votes
from mtdisparity.judging.sample import read_sample
from mtdisparity.stats.stopping import bound_constant
from mtdisparity.study.storage import read_study

PLAN = ["--stop-early", "--judges", 2, "--votes-per-item", 1, "--segments", 64]
SIZE = 128


def outputs(**qualities):
    """Each system's qualities recur in turn; the baseline's is always fair."""
    numbers = range(1, SIZE + 1)
    cycles = {"base": ["fair"]} | qualities
    return {name: [output(n, words[n % len(words)]) for n in numbers] for name, words in cycles.items()}


def start(lab, *options, **qualities):
    lab.write(texts(SIZE)[0], outputs(**qualities))
    return Site(lab.draw(*PLAN, *options))


def statuses(lab):
    sample = read_sample()
    lab.votes()
    cast = count_votes(sample.database, read_study(sample.study), {"human": sample, "model": sample})
    return {finding.status.system: finding.status for finding in cast.findings}


def fill_sheets(lab):
    lab.run("judge-export", "--output", "sheets", "--format", "csv")
    return [save(filled(f"judge-{number}"), f"{number}.csv") for number in (1, 2)]


def test_a_clean_sweep_stops_early_without_waiting_for_a_slow_judge(lab):
    site = start(lab, new=["good"])
    assert "new against base: go on. The first look needs 8 segments; 0 are judged" in site.overview()
    site.work(limit=17)
    assert "go on, after look 2 of 8. The next look needs 24 segments; 17 are judged" in site.overview()
    assert "HUMAN is" not in site.overview()
    # z is the root of the number of wins: 4 misses look 2's bound of 4.14, and 4.9 passes 3.38.
    assert (site.work()["done"], site.state("judge-2")["total"]) == (24, 0)
    assert "the winner is new, at look 3 of 8. HUMAN is +100.00 [+30.93, +100.00]" in site.overview()
    assert Site(site.campaign.sample).state("judge-2")["item"] is None


def test_votes_between_looks_are_no_further_look(lab):
    site = start(lab, new=["good"])
    site.work(limit=16)
    at_the_look = statuses(lab)["new"]
    site.work(limit=23)
    assert statuses(lab)["new"] == replace(at_the_look, judged=23)
    assert at_the_look.low < 0 < at_the_look.high and at_the_look.p > 0.05


def test_votes_after_a_stop_change_nothing(lab, caplog):
    start(lab, new=["good"])
    first, _ = fill_sheets(lab)
    lab.run("judge-import", first)
    assert "the winner is new, at look 3 of 8" in caplog.text and "Judging is over" in caplog.text
    stopped = statuses(lab)["new"]
    contrary = [[row[0], {"A": "B", "B": "A"}[row[4]]] for row in filled("judge-2")[1:]]
    lab.run("judge-import", save([["item", "better"], *contrary]))
    assert statuses(lab)["new"] == replace(stopped, judged=64)


def test_undecided_gives_a_next_step_and_a_settled_system_is_no_longer_dealt(lab):
    site = start(lab, "--judges", 1, same=["plain"], new=["good", "good", "good", "poor"])
    site.work(limit=54)
    assert "same against base: undecided, at look 3 of 8. A difference is not ruled out" in site.overview()
    assert "mtdisparity judge --votes 256" in site.overview() and "equal" not in site.overview()
    assert (site.state()["done"], site.state()["total"]) == (54, 24 + 64)
    assert statuses(lab)["same"].judged == 24


def test_two_systems_share_the_level(lab):
    start(lab, "--judges", 1, new=["good"], poor=["poor"]).work()
    found = statuses(lab)
    assert (found["new"].decision, found["poor"].human) == ("winner", -100)
    assert -found["poor"].high == found["new"].low
    assert found["new"].low == pytest.approx(100 - 100 * bound_constant(0.025) * (8 / 3 / 24) ** 0.5)
    lab.draw(*PLAN, "--systems", "new")
    assert statuses(lab) == found


def test_the_order_of_a_sheets_rows_does_not_move_the_looks(lab):
    start(lab, new=["good", "poor", "plain", "good", "fair"])
    first, second = fill_sheets(lab)
    lab.run("judge-import", first, second)
    expected = statuses(lab)
    lab.run("judge-import", "--undo", 1)
    header, *rows = filled("judge-1")
    lab.run("judge-import", second, save([header, *sorted(rows, key=lambda row: "good" in row[2] + row[3])]))
    assert statuses(lab) == expected and not expected["new"].caveat


def test_votes_on_an_earlier_version_do_not_settle_a_changed_system(lab):
    """It keeps just the outputs that won, and all its others are worse."""
    site = start(lab, new=["good"])
    site.work()
    won = {vote.segment for vote in lab.votes()}
    changed = [output(n, "good" if n in won else "poor") for n in range(1, SIZE + 1)]
    lab.write(texts(SIZE)[0], outputs() | {"new": changed})
    lab.draw(*PLAN)
    assert statuses(lab)["new"].decision == "continue" and "have changed" in statuses(lab)["new"].caveat
    site.work("judge-1"), site.work("judge-2")
    assert statuses(lab)["new"].human < 50 and not statuses(lab)["new"].caveat


def test_switching_the_rule_off_after_a_look_gets_a_warning(lab):
    site = start(lab, new=["good"])
    site.work(limit=8)
    lab.draw(*PLAN[1:])
    assert "switched off after a look" in site.overview()


@pytest.mark.parametrize(
    ("option", "caveat"),
    [(["--segments", 128], "The plan was changed"), (["--excluded", "judge-1"], "Judges were left out")],
)
def test_a_change_voids_the_guarantee_only_after_a_look(lab, option, caveat):
    site = start(lab, "--judges", 3, new=["good"])
    site.work("judge-1", limit=4), site.work("judge-2", limit=3)
    lab.draw(*PLAN, *option)
    assert statuses(lab)["new"].caveat == ""
    lab.draw(*PLAN)
    site.work("judge-2", limit=4)
    lab.draw(*PLAN, *option)
    assert statuses(lab)["new"].caveat.startswith(caveat)
    assert "after a look, so false alarms may exceed 5%" in site.overview()


def test_more_judges_and_an_absent_one_left_out_keep_the_guarantee(lab):
    site = start(lab, new=["good"])
    site.work(limit=10)
    lab.draw(*PLAN, "--judges", 4, "--excluded", "judge-2")
    site.state(), site.work("judge-4")
    assert (statuses(lab)["new"].decision, statuses(lab)["new"].caveat) == ("winner", "")


def test_a_winner_stays_when_the_plan_grows_for_another_system(lab):
    site = start(lab, "--judges", 1, same=["plain"], new=["good", "good", "good", "fair"])
    site.work()
    before = statuses(lab)
    lab.draw(*PLAN, "--judges", 1, "--segments", 128)
    after = statuses(lab)
    assert after["new"] == before["new"] and before["new"].decision == "winner"
    assert (before["same"].decision, after["same"].decision) == ("undecided", "continue")


def test_an_import_taken_back_voids_the_guarantee_until_it_returns(lab, caplog):
    start(lab, new=["good"])
    first, second = fill_sheets(lab)
    lab.run("judge-import", first)
    lab.run("judge-import", "--undo", 1)
    assert "Votes were taken back or replaced after a look" in caplog.text
    lab.run("judge-import", second)
    assert statuses(lab)["new"].caveat
    lab.run("judge-import", "--undo", 2)
    lab.run("judge-import", first, "--judge", "Anna")
    assert (statuses(lab)["new"].decision, statuses(lab)["new"].caveat) == ("winner", "")


def test_a_judge_may_correct_a_vote_behind_a_look_but_not_one_that_settled_it(lab):
    site = start(lab, new=["good"])
    path = f"{site.link('judge-1')}/votes/{site.work(limit=16)['last']}"
    before = fingerprint(Path("judging/lab.sqlite"))
    site.client.delete(path)
    site.client.put(path, json={"answer": "tie"})
    assert fingerprint(Path("judging/lab.sqlite")) != before
    last = site.state()["item"]["id"]
    state = site.work()
    assert (state["last"], state["over"]) == (None, True)
    assert site.client.delete(f"{site.link('judge-1')}/votes/{last}").status_code == 409
    found = statuses(lab)["new"]
    assert (found.decision, found.wins, found.ties, found.caveat) == ("winner", 23, 1, "")


def test_a_segment_counts_once_it_has_all_its_votes(lab):
    site = start(lab, "--votes-per-item", 2, "--margin", 2, new=["good"])
    site.work()
    assert statuses(lab)["new"].judged == 0
    site.work("judge-2", decide=lambda a, b: "tie")
    assert (statuses(lab)["new"].decision, statuses(lab)["new"].ties) == ("undecided", 24)


def test_a_models_votes_settle_nothing_for_people(lab, caplog):
    site = start(lab, new=["good"])
    lab.run("judge-export", "--output", "sheets", "--format", "csv", "--kind", "model")
    lab.run("judge-import", save(filled()))
    assert "(model-labelled): the winner is new, at look 3 of 8. model-labelled is +100.00" in caplog.text
    assert site.state()["total"] == 32 and "winner" not in site.overview()


def test_the_published_file_gives_the_same_decision(lab, capsys):
    site = start(lab, "--extra-vote-every", 10, new=["good", "poor", "good", "fair", "good", "good"])
    for limit in range(4, 40, 4):
        site.work("judge-1", limit), site.work("judge-2", limit)
    found = statuses(lab)["new"]
    lab.run("human", "--votes", "votes.csv", "--planned", 64, "--independent", "--json")
    (row,) = json.loads(capsys.readouterr().out)
    assert found.decision == "winner"
    for name in ("decision", "look", "human", "low", "high", "p", "wins", "losses", "ties"):
        assert row[name] == pytest.approx(getattr(found, name))


def test_a_campaign_without_a_plan_takes_no_looks(lab):
    lab.write(texts(SIZE)[0], outputs(new=["good"]))
    site = Site(lab.draw("--judges", 1, "--segments", 64))
    assert site.work()["done"] == 64 and statuses(lab) == {}
    assert Database(site.campaign.sample.database).select("SELECT * FROM looks") == []
