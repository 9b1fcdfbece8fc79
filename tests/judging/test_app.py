import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from judging_lab import Site, careful_answer, filled, output, save, texts

from mtdisparity.cli import main
from mtdisparity.errors import InputError
from mtdisparity.io.tidy import read_tsv
from mtdisparity.judging.database import Database, fingerprint
from mtdisparity.judgments.aggregate import HumanSettings, score_votes
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS, text_hash


def test_votes_reach_the_right_system_and_identical_outputs_are_ties(lab):
    site = Site(lab.draw("--judges", 2))
    site.work("judge-1")
    site.work("judge-2")
    votes = lab.votes()
    assert {(vote.segment % 4, vote.vote) for vote in votes} == {(0, 0), (1, 1), (2, 1), (3, -1)}
    assert [vote.segment for vote in votes if vote.judge == IDENTICAL_OUTPUTS] == [4, 8, 12, 16, 20]
    assert votes[0].text_hash == text_hash("원문 1", output(1, "good"), output(1, "fair"))
    score = score_votes(votes, HumanSettings()).iloc[0]
    assert list(score[["human", "wins", "losses", "ties", "identical", "kappa"]]) == [25, 10, 5, 5, 5, 1]


def test_any_system_can_stand_in_for_the_baseline(lab):
    source, outputs = texts()
    lab.write(source, outputs | {"third": [output(number, "poor") for number in range(1, 21)]})
    Site(lab.draw("--systems", "third", "--baseline", "newcomer")).work()
    scores = score_votes(lab.votes(), HumanSettings())
    assert scores[["system", "baseline", "human"]].values.tolist() == [["third", "newcomer", -75]]


def test_a_part_of_the_sample_brings_only_its_share_of_ties(lab):
    lab.write(*texts(400))
    Site(lab.draw()).work(limit=60)
    votes = lab.votes()
    assert 10 <= sum(vote.judge == IDENTICAL_OUTPUTS for vote in votes) <= 30  # About 20, of all 100.


def test_a_system_that_equals_the_baseline_throughout_is_all_ties(lab):
    source, outputs = texts()
    lab.write(source, outputs | {"twin": outputs["incumbent"]})
    site = Site(lab.draw())
    assert lab.votes() == []
    site.work(limit=1)
    ties = [(vote.segment, vote.judge, vote.vote) for vote in lab.votes() if vote.system == "twin"]
    assert ties == [(segment, IDENTICAL_OUTPUTS, 0) for segment in range(1, 21)]
    lab.write(source, outputs | {"twin": outputs["newcomer"]})
    lab.draw()
    assert "twin" not in {vote.system for vote in lab.votes()}


def test_a_judge_who_is_left_out_brings_no_ties(lab):
    Site(lab.draw()).work()
    assert lab.votes() and not lab.votes("--excluded", "judge-1")


@pytest.mark.parametrize("by_sample", [True, False])
def test_a_published_file_lacks_the_votes_that_the_results_leave_out(lab, caplog, by_sample):
    site = Site(lab.draw("--judges", 2))
    site.work("judge-1")
    site.work("judge-2", decide=lambda a, b: careful_answer(b, a))
    option = ["--excluded", "judge-2"]
    lab.draw("--judges", 2, *(option if by_sample else []))
    votes = lab.votes(*([] if by_sample else option))
    assert list(score_votes(votes, HumanSettings())["human"]) == [25]
    assert "15 vote(s) of judge-2 are left out" in caplog.text


def test_the_browser_learns_no_name_and_cannot_tell_checks_apart(lab):
    site = Site(lab.draw("--damaged-checks", 2, "--repeated-checks", 2))
    seen = [site.client.get(site.link("judge-1")).text]
    for done in range(19):
        state = site.work(limit=done)
        assert set(state["item"]) == {"id", "source", "a", "b"}
        seen.append(json.dumps(state))
    assert not re.search("newcomer|incumbent|baseline|damaged|repeated|swapped|segment", "".join(seen))


def test_a_link_opens_only_its_own_votes(lab):
    site = Site(lab.draw())
    theirs = site.work("judge-2", limit=1)["last"]
    mine = site.link("judge-1")
    assert site.client.put(f"{mine}/votes/{theirs}", json={"answer": "tie"}).status_code == 404
    assert site.client.delete(f"{mine}/votes/{theirs}").status_code == 404
    wrong = [
        "/",
        "/judge/0123/state",
        "/judge/가",
        site.link("organizer"),
        mine.replace("judge", "organizer"),
    ]
    assert {site.client.get(path).status_code for path in wrong} == {404}
    assert (site.state("judge-1")["done"], site.state("judge-2")["done"]) == (0, 1)
    elsewhere = Site(lab.draw("--database", "other.sqlite"))
    assert len({*site.tokens.values(), *elsewhere.tokens.values()}) == 12
    assert {len(token) for token in site.tokens.values()} == {32}


@pytest.mark.parametrize("body", ['{"answer": "c"}', '{"answer": ["a"]}', "[]", "a", ""])
def test_a_malformed_answer_is_refused(lab, body):
    site = Site(lab.draw())
    path = f"{site.link('judge-1')}/votes/{site.state()['item']['id']}"
    assert site.client.put(path, data=body, content_type="application/json").status_code == 400
    assert site.state()["done"] == 0


def test_undo_walks_back_and_a_repeated_undo_counts_once(lab):
    site = Site(lab.draw())
    first = site.state()
    second = site.work(limit=1)
    last = site.work(limit=2)["last"]
    for _ in range(2):
        assert site.client.delete(f"{site.link('judge-1')}/votes/{last}").json == second
    assert site.client.delete(f"{site.link('judge-1')}/votes/{second['last']}").json == first
    assert lab.votes() == []


def test_changed_outputs_are_asked_again_and_the_old_votes_stay(lab):
    before = Site(lab.draw())
    before.work()
    old_votes = lab.votes()
    source, outputs = texts()
    outputs["newcomer"][0] = output(1, "poor")
    lab.write(source, outputs)
    after = Site(lab.draw("--seed", 7))
    assert after.tokens == before.tokens
    assert (after.state()["done"], after.state()["item"]["source"]) == (14, "원문 1")
    after.work()
    (added,) = set(lab.votes()) - set(old_votes)
    assert (added.segment, added.vote) == (1, -1)
    assert added.text_hash != old_votes[0].text_hash
    assert set(old_votes) < set(lab.votes())
    assert set(lab.votes()) - set(lab.votes("--current-only")) == {old_votes[0]}


def test_votes_on_a_removed_system_wait_for_its_return(lab, caplog):
    Site(lab.draw()).work()
    source, outputs = texts()
    lab.write(source, {"incumbent": outputs["incumbent"]})
    assert lab.votes() == []
    assert "15 vote(s) on systems or segments" in caplog.text
    lab.write(source, outputs)
    assert len(lab.votes()) == 20


def test_a_renamed_system_keeps_its_votes(lab, caplog):
    Site(lab.draw()).work()
    before = lab.votes()
    source, outputs = texts()
    lab.write(source, {"incumbent": outputs["incumbent"], "renamed": outputs["newcomer"]})
    lab.draw()
    assert lab.votes() == [vote._replace(system="renamed") for vote in before]
    assert Site(lab.draw()).state()["item"] is None
    assert lab.votes() == [vote._replace(system="renamed") for vote in before]
    assert "left out" not in caplog.text
    lab.write(source, {"incumbent": outputs["incumbent"], "another": ["Something else."] * len(source)})
    lab.draw()
    assert lab.votes() == [] and "warning: 15 vote(s) on systems" in caplog.text


def test_checks_flag_careless_judges_and_are_never_votes(lab, caplog):
    site = Site(lab.draw("--judges", 3, "--damaged-checks", 4, "--repeated-checks", 4))
    site.work("judge-1")
    site.work("judge-2", decide=lambda a, b: "a")
    site.work("judge-3", decide=lambda a, b: "tie")
    assert len(lab.votes()) == 3 * 15 + 5
    judges = read_tsv(Path("judges.tsv"))
    assert list(judges["flagged"]) == [0, 1, 1]
    assert list(judges["repeated_passed"]) == [4, 0, 4]
    assert list(judges["damaged_passed"])[::2] == [4, 0]
    assert "warning: the check items flag judge-2, judge-3; their votes count" in caplog.text
    assert "judge-3 flagged 23 of 23" in site.overview()


def test_the_organizer_sees_progress_and_agreement(lab):
    site = Site(lab.draw("--judges", 3))
    assert "newcomer 0 of 45 – 0 5" in site.overview()
    site.work("judge-1")
    site.work("judge-2", decide=lambda a, b: careful_answer(b, a))
    # Two judges who always disagree: observed agreement 0, chance 1/2, so kappa is -1.
    assert "newcomer 30 of 45 −1.00 15 5" in site.overview()
    assert "judge-2 15 of 15 0%" in site.overview()
    assert "judge-3 0 of 15 –" in site.overview()


def test_the_fingerprint_follows_the_votes_alone(lab):
    sample = lab.draw()
    assert fingerprint(sample.database) is None
    site = Site(sample)
    assert fingerprint(sample.database) is None
    site.work(limit=1)
    one_vote = fingerprint(sample.database)
    Site(sample)
    assert fingerprint(sample.database) == one_vote
    site.work(limit=2)
    assert fingerprint(sample.database) not in (one_vote, None)


def test_a_newer_or_foreign_database_is_refused_and_left_alone(tmp_path):
    newer, foreign, text = (tmp_path / name for name in ("newer", "foreign", "text"))
    Database(newer, create=True)
    for path, statement in ((newer, "PRAGMA user_version = 5"), (foreign, "CREATE TABLE other (x)")):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(statement)
    text.write_text("segment,system,baseline,judge,vote\n" * 9)
    for path, message in ((newer, "newer mtdisparity"), (foreign, "not a judging"), (text, "not a database")):
        content = path.read_bytes()
        with pytest.raises(InputError, match=message):
            Database(path, create=True)
        assert path.read_bytes() == content


def test_a_vote_that_cannot_be_stored_is_not_acknowledged(lab):
    sample = lab.draw()
    site = Site(sample)
    path = f"{site.link('judge-1')}/votes/{site.state()['item']['id']}"
    sample.database.rename("moved.sqlite")
    assert site.client.put(path, json={"answer": "a"}).status_code == 503
    assert not sample.database.exists()


def test_every_write_asks_the_drive_to_empty_its_cache(tmp_path):
    database = Database(tmp_path / "votes.sqlite", create=True)
    assert database.select("PRAGMA fullfsync") + database.select("PRAGMA synchronous") == [(1,), (3,)]


def test_an_answer_is_never_overwritten_and_undo_takes_the_latest_alone(lab):
    site = Site(lab.draw())
    first = f"{site.link('judge-1')}/votes/{site.state()['item']['id']}"
    site.work(limit=2)
    votes = lab.votes()
    assert site.client.put(first, json={"answer": "tie"}).status_code == 409
    assert site.client.delete(first).status_code == 409
    assert lab.votes() == votes


def test_a_request_holds_only_for_the_answers_that_its_page_had_seen(lab):
    site = Site(lab.draw())
    start = site.state()
    path = f"{site.link('judge-1')}/votes/{start['item']['id']}?revision="

    def put(state, answer):
        return site.client.put(path + state["revision"], json={"answer": answer})

    voted = put(start, "a").json
    assert put(start, "a").json == voted
    assert [site.client.delete(path + voted["revision"]).json for _ in range(2)] == [start, start]
    put(start, "b")
    assert site.client.delete(path + voted["revision"]).status_code == 409
    site.work(limit=2)
    assert put(start, "b").status_code == 409
    assert site.state()["done"] == 2


def test_the_organizers_kappa_is_that_of_the_results(lab):
    site = Site(lab.draw("--judges", 3))
    site.work("judge-1")
    site.work("judge-2", decide=lambda a, b: "tie" if "Sentence 1" in a else careful_answer(a, b))
    site.work("judge-3", decide=lambda a, b: "a")
    lab.draw("--judges", 3, "--votes-per-item", 2, "--segments", 8, "--excluded", " judge-3")
    counted = [vote for vote in lab.votes() if vote.judge != "judge-3"]
    kappa = score_votes(counted, HumanSettings()).iloc[0]["kappa"]
    wanted = 2 * site.state()["total"]
    assert 0 < wanted < 30
    assert f"newcomer {wanted} of {wanted} {30 - wanted} {kappa:.2f} 15" in site.overview()
    assert "judge-3 left out" in site.overview()


def test_the_organizer_sees_votes_on_other_pairs_and_on_changed_texts(lab):
    source, outputs = texts()
    outputs["third"] = [output(number, "poor") for number in range(1, 21)]
    lab.write(source, outputs)
    site = Site(lab.draw("--systems", "newcomer"))
    site.work()
    outputs["newcomer"][0] = "changed"
    lab.write(source, outputs)
    assert "The outputs have changed" in site.overview()
    lab.draw("--systems", "third")
    assert "third 5 of 100 0 – 0 0 newcomer – 14" in site.overview()
    assert "1 vote(s) are on texts that have since changed" in site.overview()


def test_a_running_server_follows_the_sample(lab, caplog):
    site = Site(lab.draw("--judges", 1, "--segments", 8))
    done = site.work()["done"]
    assert "sample changed" not in site.overview()
    Path("results").rename("away")
    assert "judge-1" in site.overview()
    Path("away").rename("results")
    lab.draw("--judges", 2)
    assert (site.state()["done"], site.state()["total"], site.state("judge-2")["total"]) == (done, 15, 15)
    assert "Judges now get the new one" in site.overview() and "The sample changed" in caplog.text
    lab.draw("--judges", 3, "--database", "other.sqlite")
    assert "still get the earlier one: it names the database other.sqlite" in site.overview()


def test_the_votes_wanted_are_those_of_the_judges_who_count(lab):
    site = Site(lab.draw("--judges", 2, "--excluded", "judge-2"))
    site.work()
    assert "newcomer 15 of 15" in site.overview()


def test_a_name_in_the_wrong_letter_case_is_not_said_to_be_left_out(lab):
    site = Site(lab.draw("--excluded", "Judge-3"))
    site.work("judge-3")
    assert "The votes of judge-3 count" in site.overview() and "left out" not in site.overview()


def test_a_removed_judges_link_is_said_to_be_closed(lab):
    site = Site(lab.draw("--judges", 3))
    link = site.link("judge-3")
    lab.draw("--judges", 2)
    assert "The organizer has closed this link" in site.client.get(link).text
    assert "the whole link" in site.client.get(link[:-1]).text


def test_an_import_taken_back_is_not_blamed_on_another_tab(lab, capsys):
    site = Site(lab.draw())
    lab.run("judge-export", "--output", "sheets", "--format", "csv")
    lab.run("judge-import", save(filled()[:4]))
    state = site.state()
    lab.run("judge-import", "--undo", 1)
    vote = f"{site.link('judge-1')}/votes/{state['item']['id']}?revision={state['revision']}"
    assert "taken an import back" in site.client.put(vote, json={"answer": "tie"}).text
    assert main(["judge-import", "--undo", "1"]) == 1
    assert "import 1 has been taken back already" in capsys.readouterr().err
