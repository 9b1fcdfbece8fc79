"""What the release stored opens whole, and gives the same figures in the same columns."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
import yaml
from released_lab import INTERFACE, RELEASED

import mtdisparity
from mtdisparity.cli import main
from mtdisparity.experiment.config import load_experiment
from mtdisparity.judging.app import Campaign, create_app
from mtdisparity.judging.sample import read_sample

STORED = RELEASED / "project/results/pumps"
STUDY = "--study results/pumps/study.json"
ANALYSED = f"{STUDY} --counts results/pumps/human/counts.json --paper results/pumps/paper"


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED / "project", tmp_path / "project"))


def run(line, *more):
    assert main([*line.split(), *more]) == 0


def table(path):
    return pd.read_csv(path, sep="," if str(path).endswith(".csv") else "\t")


def assert_holds(path, stored):
    """The table at `path` has the stored one's rows; further columns may have come since."""
    then = table(STORED / stored)
    assert set(then) <= set(table(path))
    pd.testing.assert_frame_equal(table(path)[list(then)], then, check_dtype=False)


def assert_within(then, now):
    if isinstance(then, dict):
        for key, value in then.items():
            assert_within(value, now[key])
    elif not (isinstance(then, str) and "version:" in then):
        assert now == pytest.approx(then)


def test_the_config_means_what_it_did():
    config = load_experiment([Path("pumps.yaml")]).config
    config["judgments"][0].setdefault("format", "votes")  # It is now told by the file's columns.
    for key, value in json.loads((STORED / "provenance.json").read_bytes())["config"].items():
        if key in ("systems", "judgments"):
            assert [now | then for now, then in zip(config[key], value, strict=True)] == config[key]
        elif key != "analysis":
            assert_within(value, config[key])
    written = yaml.safe_load(Path("pumps.yaml").read_bytes())["analysis"]
    assert config["analysis"]["draws"] == written["draws"]


def test_the_database_and_the_sample_give_every_vote():
    run("judge-votes --output new.csv --judges new.tsv")
    assert_holds("new.csv", "judging/votes.csv")
    assert_holds("new.tsv", "judging/judges.tsv")


def test_a_judge_carries_on_under_the_same_link():
    with closing(sqlite3.connect("judging/pumps.sqlite")) as database:
        links = dict(database.execute("SELECT owner, token FROM links"))
        (cast,) = database.execute("SELECT count(*) FROM votes WHERE judge = 'judge-2'").fetchone()
    client, page = create_app(Campaign(read_sample())).test_client(), f"/judge/{links['judge-2']}"
    assert client.get(page).status_code == client.get(f"/organizer/{links['organizer']}").status_code == 200
    state = client.get(f"{page}/state").json
    assert (state["done"], state["total"]) == (cast, cast + 2)
    vote = f"{page}/votes/{state['item']['id']}"
    assert client.put(vote, json={"answer": "tie"}).json["done"] == cast + 1
    assert client.delete(vote).json["done"] == cast


def test_the_study_and_its_votes_give_the_same_results():
    judgments = {"judgments": [{"path": "votes.csv"}, {"path": "results/pumps/judging/votes.csv"}]}
    collected = "--votes counted.csv --ratings ratings.tsv"
    run(f"collect-votes {STUDY} {collected} --counts counts.json --settings", json.dumps(judgments))
    assert_holds("counted.csv", "human/votes.csv")
    assert_within(
        *(json.loads(Path(path).read_bytes()) for path in (STORED / "human/counts.json", "counts.json"))
    )
    run("human --votes counted.csv --repeats keep --draws 200 --output human.tsv")
    assert_holds("human.tsv", "human/human.tsv")

    config = yaml.safe_load(Path("pumps.yaml").read_bytes())
    settings = json.dumps({key: config[key] for key in ("human", "analysis")})
    stored = "--votes results/pumps/human/votes.csv --ratings results/pumps/human/ratings.tsv"
    run(f"analyze {STUDY} {stored} --output analysis --settings", settings)
    for path in STORED.glob("analysis/*.tsv"):
        assert set(table(path)) <= set(table(f"analysis/{path.name}")), path.name
    run(f"tables {ANALYSED} --analysis analysis --tsv new.tsv --markdown new.md --output tables")
    assert_holds("new.tsv", "results.tsv")
    assert set(table(STORED / "human/ratings.tsv")) <= set(table("ratings.tsv"))


def test_scores_have_their_keys_and_columns():
    files = "--hypothesis gamed.txt --reference reference.txt --output new.json --segments new.tsv"
    run(f"score {files} --segmenter 13a char")
    assert_within(
        *(json.loads(Path(path).read_bytes()) for path in (STORED / "scores/gamed.json", "new.json"))
    )
    assert_holds("new.tsv", "scores/gamed.segments.tsv")


def test_the_worked_examples_have_their_columns():
    run("examples --output paper")
    for path in STORED.glob("paper/*.tsv"):
        assert set(table(path)) <= set(table(f"paper/{path.name}")), path.name


def test_the_api_reads_the_stored_analysis_and_its_frames_have_their_columns():
    tables = mtdisparity.read_analysis("results/pumps")
    for path in STORED.glob("analysis/*.tsv"):
        assert tables[path.stem].shape == table(path).shape
    texts = {"base": "base.txt"}, "reference.txt"
    frames = {
        "score_systems": mtdisparity.score_systems(*texts, segmenter="13a"),
        "score_segments": mtdisparity.score_segments(*texts, segmenter="13a"),
        "read_votes": mtdisparity.read_votes("votes.csv"),
        "aggregate_votes": mtdisparity.aggregate_votes("votes.csv"),
        "aggregate_votes by segment": mtdisparity.aggregate_votes("votes.csv", by_segment=True),
    }
    for name, columns in INTERFACE["frames"].items():
        assert set(columns) <= set(frames[name]), name
    assert len(frames["read_votes"]) == len(table("votes.csv"))
