"""No accident changes a campaign's plan or drops its votes, and each command that we advise works."""

import contextlib
import html
import json
import re
import shlex
import shutil
import socket
import sqlite3
import tempfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from judging_lab import Site, answer_on_page, filled, hurry, judging_server, output, save, wait_for_count

import mtdisparity
from mtdisparity.cli import main
from mtdisparity.io.files import write_lines
from mtdisparity.judging.budget import cost
from mtdisparity.judging.folders import databases_of
from mtdisparity.judging.planning import plan_for_folder, saved_plan
from mtdisparity.judging.questions import COMPARISON
from mtdisparity.study.specification import Context
from mtdisparity.study.storage import store_study

pytestmark = pytest.mark.filterwarnings("ignore::mtdisparity.errors.InputWarning")

NUMBERS = range(1, 161)
SOURCE = [f"원문 {number}" for number in NUMBERS]
DATABASE = Path("judging/out/votes.sqlite")
JUDGES = [f"judge-{number}" for number in range(1, 6)]
MIXED = ("good", "good", "poor", "good", "fair", "good", "good")


def lines(*qualities):
    return [output(number, qualities[number % len(qualities)]) for number in NUMBERS]


def compare(systems, results="out", **options):
    """Of the folder, only what judging reads is written: the figures take long."""
    options = {"source": SOURCE, "metrics": ["bleu"], "draws": 200, "independent": True} | options
    comparison = mtdisparity.compare(
        {"old": lines("fair")} | systems, lines("right"), results=results, **options
    )
    if results:
        store_study(comparison.analysis.study, Path(results))
    return comparison


def result(comparison, system="new"):
    rows = comparison["comparisons"].set_index("system")
    return rows.loc[system, ["decision", "look", "preference", "low", "high", "p", "caveat"]].tolist()


def run(command):
    assert main(shlex.split(command)) == 0


@pytest.fixture
def serve(lab, monkeypatch):
    """Runs a `judge` command up to where it would take requests, and gives its site."""
    monkeypatch.setattr("waitress.serve", lambda *_, **__: None)

    def serve(command="judge --results out"):
        run(f"{command} --port 0")
        return Site(plan_for_folder(Path(re.search(r"--results (\S+)", command)[1])))

    return serve


def work_in_turns(site, judges=JUDGES, **how):
    while working := [judge for judge in judges if site.state(judge)["item"]]:
        for judge in working:
            site.work(judge, site.state(judge)["done"] + 3, **how)


def advised(text, name):
    return re.findall(f"mtdisparity ({name} [^`\n<]*)", text)[-1]


def on_disk():
    with contextlib.closing(sqlite3.connect(DATABASE)) as database:
        return list(database.iterdump()), [
            path.read_bytes() for path in sorted(DATABASE.parent.glob("*.json"))
        ]


@pytest.mark.parametrize("options", ["", "--votes-per-item 2 --confidence 0.9"])
def test_the_published_votes_give_the_answer_of_the_results(serve, caplog, capsys, options):
    systems = {"new": lines(*MIXED), "other": lines("poor", "plain", "fair")}
    about = {"independent": False, "documents": [f"news\tdoc {number // 3}" for number in NUMBERS]}
    about["confidence"] = 0.9 if options else 0.95
    compare(systems, **about)
    work_in_turns(serve(f"judge --results out {options}"))
    expected = compare(systems, **about)
    run("judge-votes --results out --output 'our votes.csv'")
    capsys.readouterr()
    run(f"{advised(caplog.text, 'human')} --json")
    published = compare(systems, None, judgments="our votes.csv", **about)
    rows = json.loads(capsys.readouterr().out)
    assert len(rows) == 2
    for row in rows:
        answer = result(expected, row["system"])
        assert [row[key] for key in ("decision", "look", "human", "low", "high", "p")] == pytest.approx(
            answer[:6]
        )
        assert result(published, row["system"]) == answer


def test_a_published_file_may_be_sorted_and_saved_by_a_spreadsheet(serve):
    compare(systems := {"new": lines(*MIXED)})
    work_in_turns(serve("judge --results out --votes 60"))
    run("judge-votes --results out --output votes.csv")
    votes = pd.read_csv("votes.csv").sort_values("vote")
    votes.to_csv("saved.csv", sep=";", index=False, encoding="utf-16", lineterminator="\r\n")
    assert result(compare(systems, None, judgments="saved.csv")) == result(compare(systems))
    changed = compare({"new": lines(*MIXED[:-1], "odd")}, None, judgments="saved.csv")
    assert "does not allow for looks" in " ".join(changed.analysis.study.warnings)


def test_a_command_that_fails_changes_nothing(serve):
    compare({"new": lines("good")})
    run("judge-export --results out --votes 100 --output sheets --format csv")
    Path("a file").touch()
    before = on_disk()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for command in (
            f"judge --judges 3 --port {busy.getsockname()[1]}",
            "judge-export --votes 200 --output sheets --format csv",
            "judge-export --votes 200 --output 'a file'",
            "judge-export --judges 2 --votes-per-item 3 --output more",
        ):
            assert main([*shlex.split(command), "--results", "out"]) == 1
            assert on_disk() == before


def test_a_model_has_a_plan_of_its_own(serve, caplog):
    compare(systems := {"new": lines("good")})
    work_in_turns(serve("judge --results out --votes 60"))
    people, answer = saved_plan(DATABASE), result(compare(systems))
    run("judge-export --results out --kind model --votes 150 --judges 1 --format csv --output sheets")
    run(f"judge-import --results out {save(filled())}")
    assert saved_plan(DATABASE) == people and len(filled()) == 151
    comparison = compare(systems)
    planned = {one.judge_kind: one.planned for one in comparison.analysis.study.judgments.statuses}
    assert planned == {"human": 55, "model": 150}
    assert comparison["comparisons"].set_index("judge_kind").loc["human", "low"] == answer[3]


def test_the_advice_on_a_models_votes_changes_the_models_plan(lab, caplog):
    compare({"new": lines("plain")})
    run("judge-export --results out --kind model --votes 40 --judges 1 --format csv --output sheets")
    run(f"judge-import --results out {save(filled())}")
    run(advised(caplog.text, "judge-export"))
    assert saved_plan(DATABASE) is None and saved_plan(DATABASE, "model").design.budget == 80


def test_a_models_plan_leaves_out_no_person(serve):
    compare(systems := {"new": lines("good")})
    serve().work(limit=3)
    run("judge-export --results out --kind model --excluded judge-1 --output sheets")
    assert len(compare(systems).analysis.study.judgments.votes) == 3


def test_a_damaged_database_of_another_folder_stops_no_comparison(lab, caplog):
    write_lines(DATABASE, ["not a database"] * 99)
    assert compare({"new": lines("good")}, "other")["comparisons"].empty
    assert str(DATABASE) in caplog.text


def test_an_added_system_is_judged_only_on_request_and_takes_no_winner_back(serve, caplog):
    compare(systems := {"new": lines(*MIXED)})
    work_in_turns(serve("judge --results out --votes 100"))
    won = result(compare(systems))
    compare(systems := systems | {"third": lines("poor")})
    site = serve()
    assert site.campaign.sample.systems == ["new"] and site.state()["over"]
    site = serve(advised(caplog.text, "judge"))
    assert "more than the budget of 100" in caplog.text
    work_in_turns(site)
    assert result(compare(systems)) == won and won[0] == "winner"
    assert result(compare(systems), "third")[0] == "winner"


def test_the_items_of_judges_who_never_come_go_to_those_who_work(serve):
    compare({"new": lines("good", "good", "poor")})
    site = serve("judge --results out --votes 100 --no-stop-early")
    assert site.work("judge-1")["done"] == 20
    work_in_turns(site, JUDGES[:3])
    assert "new 100 of 100" in site.overview() and site.state("judge-4")["total"] == 0


def test_a_judge_who_has_been_away_for_an_hour_hands_on_items_and_gets_some_back(serve, monkeypatch):
    compare({"new": lines("good")})
    site = serve("judge --results out --votes 40 --judges 2 --no-stop-early")
    site.work("judge-2", 2), site.work("judge-1")
    assert site.state()["item"] is None
    monkeypatch.setattr("mtdisparity.judging.campaign.ABSENT_AFTER_SECONDS", -1)
    assert site.state()["total"] > 30
    assert site.state("judge-2")["item"]


def test_sheets_that_never_come_back_get_advice_that_ends_the_campaign(serve, caplog):
    compare(systems := {"new": lines("good", "good", "poor")})
    run("judge-export --results out --votes 100 --format csv --output sheets")
    run("judge-import --results out " + " ".join(save(filled(name), f"{name}.csv") for name in JUDGES[:3]))
    work_in_turns(serve(advised(caplog.text, "judge")), JUDGES[:3])
    assert result(compare(systems))[::6] in (["winner", ""], ["undecided", ""])


def test_the_checks_come_before_an_early_stop_and_compare_tells_of_a_flag(serve):
    compare(systems := {"new": lines("good")})
    site = serve("judge --results out --damaged-checks 2 --repeated-checks 2")
    for tasks in site.campaign.queues.values():
        assert sum(task.question.kind != COMPARISON for task in tasks[:8]) == 4
    site.work("judge-5", 1, decide=lambda a, b: "tie")
    site.work("judge-1"), site.work("judge-2")
    assert "the winner is new" in site.overview()
    site.work("judge-5", decide=lambda a, b: "tie")
    assert "The check items flag 1 judge(s)" in " ".join(compare(systems).analysis.study.warnings)


@pytest.mark.parametrize(
    ("folder", "name", "options"),
    [("out-v2", "new", {}), ("old/out", "new", {}), ("out", "newer", {}), ("out", "new", {"source": None}),
     ("out-v2", "newer", {"source": None})],
)  # fmt: skip
def test_votes_follow_the_texts(serve, folder, name, options):
    worse = lines("poor", "poor", "good", "fair", "poor", "poor", "poor")
    compare({"new": worse})
    work_in_turns(serve())
    answer = result(compare({"new": worse}))
    Path(folder).parent.mkdir(exist_ok=True)
    Path("out").rename(folder)
    for _ in range(2):
        comparison = compare({name: worse}, folder, **options)
        assert result(comparison, name) == answer and len(comparison.failures(0)) > 0
    assert databases_of(Context(results=folder)) == [DATABASE]
    compare({name: worse}, folder)
    assert serve(f"judge --results {folder}").state()["over"] and len(list(Path().rglob("*.sqlite"))) == 1


def test_a_similar_system_in_another_folder_gets_a_campaign_of_its_own(serve):
    compare({"new": lines("good")})
    work_in_turns(serve())
    assert compare({"new": lines("good", "good", "good", "poor")}, "other")["comparisons"].empty
    assert serve("judge --results other").campaign.sample.database == Path("judging/other/votes.sqlite")


@pytest.mark.slow
def test_the_gate_still_fails_after_the_folder_is_renamed(lab):
    for name, text in {
        "src": SOURCE,
        "ref": lines("poor"),
        "old": lines("fair"),
        "new": lines("poor"),
    }.items():
        write_lines(Path(name), text)
    gate = "compare --hypothesis old new --reference ref --source src --metrics bleu --fail-if-worse --output"
    run(f"{gate} out")
    run("judge-export --results out --votes 30 --judges 1 --format csv --output sheets")
    run(f"judge-import --results out {save(filled())}")
    Path("out").rename("out-v2")
    assert main([*gate.split(), "out-v2"]) == 3


def test_a_running_server_takes_up_changed_outputs(serve):
    compare({"new": lines("good")})
    site = serve()
    site.work(limit=2)
    compare(systems := {"new": lines("poor")})
    site.work(limit=5)
    assert "Judges now get the new one" in site.overview()
    votes = compare(systems).analysis.study.judgments.votes
    assert [vote.vote for vote in votes] == [-1] * 5


def test_a_higher_level_asks_for_the_votes_that_it_advises(serve):
    compare(systems := {"new": lines("good")})
    work_in_turns(serve("judge --results out --votes 80 --judges 1"), JUDGES[:1])
    said = compare(systems, confidence=0.9999).to_text()
    site = serve(advised(said, "judge"))
    assert site.state()["item"]
    site.work()
    assert result(compare(systems, confidence=0.9999))[::6] == ["winner", ""]


def test_the_advice_after_undecided_asks_for_more(serve):
    compare({"new": lines("plain")})
    work_in_turns(site := serve("judge --results out --votes 40"))
    page = html.unescape(site.client.get(f"/organizer/{site.tokens['organizer']}").text)
    assert "--votes 80" in (command := advised(page, "judge"))
    assert cost(serve(f"{command} --results out").campaign.sample) > 70


@pytest.mark.parametrize("place", ["--results 'my out'", "--sample 'judging/my out/sample.json'"])
def test_the_printed_undo_takes_the_import_back(lab, caplog, place):
    compare(systems := {"new": lines("good")}, "my out")
    run("judge-export --results 'my out' --format csv --output sheets")
    run(f"judge-import {place} {save(filled())}")
    run(advised(caplog.text, "judge-import"))
    assert not compare(systems, "my out").analysis.study.judgments.votes


def test_the_page_and_the_commands_count_alike(serve, caplog):
    compare(systems := {"new": lines(*MIXED), "twin": lines("good", "fair")})
    work_in_turns(site := serve("judge --results out --votes 60 --damaged-checks 1"))
    run("judge-votes --results out --output votes.csv")
    count = re.search(r"votes.csv: (\d+ vote.*)", caplog.text)[1]
    assert count in site.overview()
    compare(systems)
    assert f"HUMAN votes: {count.split()[0]}\n" in caplog.text
    assert sum(map(int, re.findall(r"\d+", count))) == len(mtdisparity.read_votes("votes.csv"))


def test_a_language_that_is_not_given_is_told_by_its_script(serve):
    compare(
        {"old": [f"これは{n}番です" for n in NUMBERS], "new": [f"それは{n}番でした" for n in NUMBERS]},
        segmenter="char",
    )
    site = serve()
    page = site.client.get(site.link("judge-1")).text
    assert 'id="source" lang="ko"' in page and 'id="output-a" lang="ja"' in page


def test_options_override_the_config_until_it_changes_that_key(lab):
    def judges(*config):
        lab.draw(*config)
        plan = plan_for_folder(Path("results"))
        return plan.design.judges, plan.design.seed

    lab.draw("--judges", 2)
    run("judge-export --judges 3 --output sheets")
    assert judges("--judges", 2, "--seed", 7) == (3, 7)
    assert judges("--judges", 4) == (4, 1)


@pytest.mark.slow
def test_a_judge_with_an_item_open_at_the_stop_is_told_that_judging_is_over(lab, page):
    compare({"new": lines("good")})
    hurry(page)
    with judging_server(2, 0, "--results", "out", "--judges", "2", "--votes", "40") as (_, links):
        late = page.context.new_page()
        late.goto(links["judge-2"])
        wait_for_count(late, "0 of 20")
        page.goto(links["judge-1"])
        for done in range(20):
            wait_for_count(page, f"{done} of 20")
            answer_on_page(page)
            page.locator("#count").get_by_text(f"{done + 1} of").wait_for()
            if page.is_visible("#over"):
                break
        answer_on_page(late)
        late.locator("#over").wait_for()
        assert late.inner_text("#notice") == ""
        page.keyboard.press("Backspace")
        assert page.is_visible("#over") and page.is_disabled("#undo")


class Campaign(RuleBasedStateMachine):
    """An organizer whose commands may fail, who adds systems, and some of whose judges never come."""

    def __init__(self):
        super().__init__()
        self.exits = contextlib.ExitStack()
        self.exits.enter_context(contextlib.chdir(self.exits.enter_context(tempfile.TemporaryDirectory())))
        self.winners = {}

    def teardown(self):
        with self.exits:
            if hasattr(self, "site"):
                work_in_turns(self.site, self.present)
                assert all(status.decision != "continue" for status in self.site.campaign.statuses)

    def plan(self, options):
        """A model's sheets aside, only `judge` changes the plan here, and it stops short of serving."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("waitress.serve", lambda *_, **__: None)
            run(f"judge --results out --port 0 {options}")

    @initialize(absent=st.integers(0, 2), checks=st.integers(0, 1), new=st.sampled_from([("good",), MIXED]))
    def start(self, absent, checks, new):
        self.present, self.systems = JUDGES[absent:], {"new": lines(*new)}
        compare(self.systems)
        self.plan(f"--votes 50 --damaged-checks {checks}")
        self.site = Site(plan_for_folder(Path("out")))
        self.site.work(self.present[0], 2)

    @rule(pick=st.integers(0, 4), count=st.sampled_from([3, 20]))
    def vote(self, pick, count):
        judge = self.present[pick % len(self.present)]
        self.site.work(judge, self.site.state(judge)["done"] + count)

    @rule()
    def finish(self):
        work_in_turns(self.site, self.present)

    @rule(pick=st.integers(0, 4))
    def undo(self, pick):
        judge = self.present[pick % len(self.present)]
        for task in self.site.campaign.queues[judge][-3:]:
            self.site.client.delete(f"{self.site.link(judge)}/votes/{task.id}")

    @rule(quality=st.sampled_from(["poor", "plain"]), judged=st.booleans())
    def add_a_system(self, quality, judged):
        before = cost(self.site.campaign.sample)
        self.systems[quality] = lines(quality)
        compare(self.systems)
        self.plan(f"--systems {' '.join(self.systems)}" * judged)
        assert judged or cost(saved_plan(DATABASE)) == before

    @rule(options=st.sampled_from(["--votes 200", "--judges 3", "--excluded judge-5", "--seed 2"]))
    def fail(self, options):
        before = on_disk()
        Path("a-file").touch()
        assert main(f"judge --results out --port 99999 {options}".split()) == 1
        assert on_disk() == before
        if any(self.site.campaign.dealt.waiting.values()) and options != "--excluded judge-5":
            assert main(f"judge-export --results out --output a-file {options}".split()) == 1
            assert on_disk() == before

    @rule(votes=st.integers(20, 90))
    def ask_a_model(self, votes):
        before = saved_plan(DATABASE)
        shutil.rmtree("sheets", ignore_errors=True)
        run(f"judge-export --results out --kind model --votes {votes} --output sheets --format csv")
        assert saved_plan(DATABASE) == before

    @invariant()
    def a_winner_stays_and_the_guarantee_holds(self):
        self.site.state(self.present[0])
        now = {
            one.system: (one.decision, one.look, one.low, one.caveat) for one in self.site.campaign.statuses
        }
        assert self.winners.items() <= now.items() and not any(caveat for *_, caveat in now.values())
        self.winners = {system: status for system, status in now.items() if status[0] == "winner"}


@pytest.mark.slow
def test_failed_commands_absent_judges_and_added_systems_neither_stall_a_campaign_nor_upset_it():
    run_state_machine_as_test(Campaign, settings=settings(max_examples=8, stateful_step_count=10))
