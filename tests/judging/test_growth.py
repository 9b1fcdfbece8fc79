"""A campaign whose sample, systems and judges change while people vote."""

import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from judging_lab import Site, filled, output, save, texts

from mtdisparity.cli import main
from mtdisparity.judging.database import Database, fingerprint
from mtdisparity.judging.dealing import History, deal
from mtdisparity.judging.questions import COMPARISON, DAMAGED, REPEATED, question_for
from mtdisparity.judging.sample import Design, Sample, SampledSegment, read_sample

QUALITIES = {"base": ["fair"], "one": ["good", "fair"], "two": ["good", "poor", "fair"], "three": ["odd"]}
STORED = Path(__file__).parent / "stored"


@st.composite
def samples(draw):
    judges = draw(st.integers(1, 5))
    checks = {kind: draw(st.integers(0, 3)) for kind in ("damaged_checks", "repeated_checks")}
    design = Design(
        segments=draw(st.integers(1, 9)),
        judges=judges,
        votes_per_item=draw(st.integers(1, judges)),
        seed=draw(st.integers(1, 2)),
        **checks,
    )
    systems = draw(st.lists(st.sampled_from(["one", "two", "three"]), min_size=1, unique=True))
    segments = [
        SampledSegment(
            n,
            f"source {n}",
            {name: output(n, words[n % len(words)]) for name, words in QUALITIES.items()},
            str(n),
        )
        for n in range(1, design.segments + 1)
    ]
    excluded = draw(st.lists(st.sampled_from(design.judge_names), max_size=1))
    return Sample(design, "", "ko", "en", "base", systems, segments, Path(), Path(), excluded)


def open_tasks(dealt, history):
    return [
        task for queue in dealt.values() for task in queue if task.judge not in history.voters[task.question]
    ]


@given(st.lists(samples(), min_size=1, max_size=4), st.randoms(use_true_random=False))
def test_answers_stay_and_only_missing_votes_are_asked_for(changes, chance):
    history = History()
    for sample in changes:
        design, dealt = sample.design, deal(sample, history).queues
        asked = open_tasks(dealt, history)
        askers = Counter(task.question for task in asked)
        able = set(design.judge_names) - set(sample.excluded)
        assert {task.judge for task in asked} <= able
        pairs = [
            question_for(segment, name, "base") for segment in sample.segments for name in sample.systems
        ]
        for question in filter(None, pairs):
            voters = history.voters[question]
            missing = max(0, design.votes_per_item - len(voters - set(sample.excluded)))
            assert askers[question] == min(missing, len(able - voters))
            assert all(question in [task.question for task in dealt[name]] for name in voters & dealt.keys())
        for judge, queue in dealt.items():
            order = [task.question for task in queue]
            assert len(set(order)) == len(order)
            for kind, quota in {DAMAGED: design.damaged_checks, REPEATED: design.repeated_checks}.items():
                done = {q for q, voters in history.voters.items() if q.kind == kind and judge in voters}
                assert done <= set(order) and sum(q.kind == kind for q in order) <= max(quota, len(done))
        for task in asked:
            if task.question.kind == REPEATED:
                order = [other.question for other in dealt[task.judge]]
                assert replace(task.question, kind=COMPARISON) in order[: order.index(task.question)]

        history.dealt.clear()
        for task in asked:
            history.dealt[task.question].add(task.judge)
        for judge in dealt:
            own = [task for task in asked if task.judge == judge]
            for task in own[: chance.choice([len(own), chance.randint(0, len(own))])]:
                history.voters[task.question].add(judge)
            if chance.random() < 0.3:
                for task in own:
                    history.holders[task.question].add(judge)
        # With no change, a restart asks just what was left.
        assert set(open_tasks(deal(sample, history).queues, history)) == set(open_tasks(dealt, history))


def test_a_finished_campaign_gains_a_judge_a_system_and_segments(lab):
    source, outputs = texts(40)
    lab.write(source, outputs)
    shared = ["--votes-per-item", 2, "--damaged-checks", 1, "--repeated-checks", 1]
    site = Site(lab.draw("--judges", 4, "--segments", 20, *shared))
    done = {judge: site.work(judge)["done"] for judge in site.campaign.queues} | {"judge-5": 0}
    lab.draw("--judges", 5, "--segments", 20, *shared)
    assert "Judges now get" in site.overview()
    assert {judge: site.state(judge)["total"] for judge in done} == done
    lab.write(source, outputs | {"third": [output(number, "odd") for number in range(1, 41)]})
    lab.draw("--judges", 5, *shared)
    assert {judge: site.state(judge)["done"] for judge in done} == done
    assert sum(site.work(judge)["done"] for judge in done) == 2 * (30 + 40) + 5 * 2
    assert "newcomer 60 of 60" in site.overview() and "third 80 of 80" in site.overview()


def test_items_out_on_a_sheet_stay_with_it_whoever_fills_it_in(lab):
    site = Site(lab.draw("--judges", 3, "--votes-per-item", 2))
    lab.run("judge-export", "--output", "sheets", "--format", "csv")
    lab.draw("--judges", 4, "--votes-per-item", 2)
    assert site.state()["total"] == 10 and site.state("judge-4")["total"] == 0
    lab.run("judge-import", save(filled("judge-1")), "--judge", "Anna")
    assert [site.state(f"judge-{number}")["total"] for number in (1, 2, 3, 4)] == [0, 10, 10, 0]
    lab.draw("--judges", 4, "--votes-per-item", 3)
    site.state()
    annas = {row[1] for row in filled("judge-1")}  # Anna may be judge-1, who would then vote twice.
    assert not annas & {task.question.source for task in site.campaign.queues["judge-1"]}
    lab.draw("--judges", 4, "--votes-per-item", 2)
    lab.run("judge-import", "--undo", 1)
    assert site.state()["total"] == 10


@pytest.fixture
def version_1(lab):
    """What 87f0b43 left: judge-1's first 4 answers, and judge-2's sheet imported for Anna, of 3 sheets."""
    shutil.copytree(STORED / "format-1", Path(), dirs_exist_ok=True)
    Path("results/judging").mkdir()
    Path("sample.json").rename("results/judging/sample.json")
    Path("judging").mkdir()
    with closing(sqlite3.connect("judging/lab.sqlite")) as connection:
        connection.executescript(Path("database.sql").read_text("utf-8"))
    return Path("judging/lab.sqlite")


def test_version_1_is_read_as_it_is_and_upgraded_whole(lab, version_1):
    def tables():
        database = Database(version_1)
        return [database.select(f"SELECT * FROM {name}") for name in ("links", "questions", "votes")]

    content, before, votes, mark = version_1.read_bytes(), tables(), lab.votes(), fingerprint(version_1)
    assert version_1.read_bytes() == content
    Database(version_1, write=True)
    assert Database(version_1).select("PRAGMA user_version") == [(4,)]
    assert (tables(), lab.votes(), fingerprint(version_1)) == (before, votes, mark)


def test_a_campaign_of_version_1_goes_on(lab, version_1, capsys):
    site = Site(read_sample())
    assert site.state()["done"] == 4
    assert [task.id for task in site.campaign.queues["judge-3"]] == [
        row[0] for row in filled("judge-3", ".")[1:]
    ]
    assert main(["judge-import", save(filled("judge-2", "."))]) == 1
    assert "saved under Anna Meier" in capsys.readouterr().err
    ties = [[row[0], "tie"] for row in filled("judge-2", ".")[1:]]
    lab.run("judge-import", save([["item", "better"], *ties]), "--judge", "Anna Meier", "--replace")
    lab.run("judge-import", save(filled("judge-3", ".")))
    by_judge = defaultdict(list)
    for vote in lab.votes():
        by_judge[vote.judge].append(vote.vote)
    assert by_judge["Anna Meier"] == [0] * len(by_judge["judge-3"]) != []
