"""What each release stored opens whole, and gives the same figures in the same columns."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from released_lab import INTERFACE, RELEASED, RELEASES
from workflow_lab import Project

import mtdisparity
from mtdisparity.cli import main
from mtdisparity.judging.app import create_app
from mtdisparity.judging.campaign import OpenCampaign
from mtdisparity.judging.sample import read_sample
from mtdisparity.smt.formats.trace import read_traces

STORED = Path("../as stored/results/pumps")
# Intervals and tests have been corrected since, so only their columns must remain.
TESTS = re.compile(r"(^|_)(low|high|p)(_|$)")
since_ccea773 = pytest.mark.parametrize("release", ["ccea773", "b04f894"], indirect=True)
since_b04f894 = pytest.mark.parametrize("release", ["b04f894"], indirect=True)


@pytest.fixture(autouse=True, params=RELEASES)
def release(request, tmp_path, monkeypatch):
    """Each test runs in a copy of the release's project."""
    (tmp_path / "as stored").symlink_to(RELEASED / request.param / "project")
    monkeypatch.chdir(
        shutil.copytree(RELEASED / request.param / "project", tmp_path / "project", symlinks=True)
    )
    return request.param


def run(line, *more):
    assert main([*line.split(), *more]) == 0


def table(path):
    return pd.read_csv(path, sep="," if str(path).endswith(".csv") else "\t")


def assert_holds(path, stored, may_differ=None):
    """The table at `path` has the stored one's rows; further columns may have come since."""
    then = table(STORED / stored)
    assert set(then) <= set(table(path))
    same = [column for column in then if not (may_differ and may_differ.search(column))]
    pd.testing.assert_frame_equal(table(path)[same], then[same], check_dtype=False)


def assert_within(then, now):
    if isinstance(then, dict):
        for key, value in then.items():
            assert_within(value, now[key])
    elif not (isinstance(then, str) and "version:" in then):
        assert now == pytest.approx(then)


def test_the_database_and_the_sample_give_every_vote():
    run("judge-votes --output new.csv --judges new.tsv")
    assert_holds("new.csv", "judging/votes.csv")
    assert_holds("new.tsv", "judging/judges.tsv")


def test_a_judge_carries_on_under_the_same_link(release):
    with closing(sqlite3.connect("judging/pumps.sqlite")) as database:
        links = dict(database.execute("SELECT owner, token FROM links"))
        (cast,) = database.execute("SELECT count(*) FROM votes WHERE judge = 'judge-2'").fetchone()
    client, page = create_app(OpenCampaign(read_sample())).test_client(), f"/judge/{links['judge-2']}"
    assert client.get(page).status_code == client.get(f"/organizer/{links['organizer']}").status_code == 200
    state = client.get(f"{page}/state").json
    assert (state["done"], state["total"]) == (cast, cast + (10 if release == "b04f894" else 2))
    vote = f"{page}/votes/{state['item']['id']}"
    assert client.put(vote, json={"answer": "tie"}).json["done"] == cast + 1
    assert client.delete(vote).json["done"] == cast


@pytest.mark.slow
def test_the_config_and_its_votes_give_the_same_results():
    shutil.rmtree("results/pumps")
    Project(Path.cwd()).run("--configfile", "pumps.yaml")
    for name in ("human/votes.csv", "human/human.tsv", "results.tsv"):
        assert_holds(f"results/pumps/{name}", name, may_differ=TESTS if name == "results.tsv" else None)


@pytest.mark.parametrize("release", ["87f0b43", "ccea773"], indirect=True)
def test_scores_have_their_keys_and_columns():
    files = "--hypothesis gamed.txt --reference reference.txt --output new.json --segments new.tsv"
    run(f"score {files} --segmenter 13a char")
    assert_within(
        *(json.loads(Path(path).read_bytes()) for path in (STORED / "scores/gamed.json", "new.json"))
    )
    assert_holds("new.tsv", "scores/gamed.segments.tsv")


def test_the_api_reads_the_stored_analysis_and_its_frames_have_their_columns():
    tables = mtdisparity.read_analysis("results/pumps")
    assert tables["systems"].shape == table(STORED / "analysis/systems.tsv").shape
    texts = {"base": "base.txt"}, "reference.txt"
    comparison = mtdisparity.compare({"base": "base.txt", "gamed": "gamed.txt"}, "reference.txt", draws=200)
    frames = {
        "compare scores": comparison.scores,
        "compare gains": comparison.gains,
        "score_systems": mtdisparity.score_systems(*texts, segmenter="13a"),
        "score_segments": mtdisparity.score_segments(*texts, segmenter="13a"),
        "read_votes": mtdisparity.read_votes("votes.csv"),
        "aggregate_votes": mtdisparity.aggregate_votes("votes.csv"),
        "aggregate_votes by segment": mtdisparity.aggregate_votes("votes.csv", by_segment=True),
    }
    for name, columns in INTERFACE["frames"].items():
        assert set(columns) <= set(frames[name]), name
    assert len(frames["read_votes"]) == len(table("votes.csv"))


@since_ccea773
def test_a_sheet_that_was_handed_out_comes_home():
    sheet = pd.read_csv("sheets/judge-2.csv", encoding="utf-8-sig").assign(better="tie")
    sheet.to_csv("filled.csv", index=False)
    run("judge-import filled.csv --kind human --replace --votes new.csv")
    assert set(table("new.csv").query("judge == 'judge-2'")["vote"]) == {0}


@since_b04f894
def test_the_votes_for_a_comparisons_folder_still_count_and_its_sheets_come_home(capsys):
    run("judge-votes --results compared --output new.csv")
    then = table("compared-votes.csv")
    pd.testing.assert_frame_equal(table("new.csv")[list(then)], then)
    sheet = pd.read_csv("compared-sheets/judge-2.csv", encoding="utf-8-sig").assign(better="tie")
    sheet.to_csv("filled.csv", index=False)
    run("judge-import filled.csv --results compared")

    files = "--hypothesis base.txt gamed.txt --reference reference.txt --source source.txt"
    capsys.readouterr()
    run(f"compare {files} --documents documents.tsv --metrics bleu chrf ter --output compared --json")
    then, now = json.loads(Path("compared.json").read_bytes()), json.loads(capsys.readouterr().out)
    assert then.keys() <= now.keys() and now["systems"] == then["systems"]
    assert len(table("compared/human/votes.csv")) == len(table("compared-votes.csv")) + len(sheet)


@pytest.mark.slow
@since_b04f894
def test_a_trained_system_in_a_results_folder_translates_as_it_did():
    for config in ("--configfile trained.yaml", ""):
        run(f"translate --system tiny {config} --input translated/test.en --output new.de")
        assert Path("new.de").read_bytes() == Path("translated/test.de").read_bytes()


@pytest.mark.slow
@since_ccea773
def test_an_exported_system_translates_as_it_did_and_its_trace_opens():
    run("translate --system exported/ --input translated/test.en --output new.de --trace new.jsonl")
    assert Path("new.de").read_bytes() == Path("translated/test.de").read_bytes()
    then, now = (read_traces(Path(path)) for path in ("translated/trace.jsonl", "new.jsonl"))
    assert len(then) == 4 and then == now
