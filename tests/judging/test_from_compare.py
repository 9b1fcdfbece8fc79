"""Judging the folder of `compare --output`, with no config."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from judging_lab import Site, filled, output, save

from mtdisparity.cli import main
from mtdisparity.io.documents import Documents
from mtdisparity.judging.budget import DECIDED_SHARE, WITHIN_DOCUMENTS, cost, detectable_in, smallest_lead
from mtdisparity.judging.counting import judgments_of
from mtdisparity.judging.folders import find_home, new_home
from mtdisparity.judging.sample import read_sample
from mtdisparity.metrics.base import Texts
from mtdisparity.stats.stopping import take_looks
from mtdisparity.study.model import Study, System
from mtdisparity.study.storage import store_study

SIZE = 400
NUMBERS = range(1, SIZE + 1)


def study(documents=None, source=True, independent=False, **qualities):
    cycles = {"old": ["fair"]} | (qualities or {"new": ["good"]})
    outputs = {name: [output(n, words[n % len(words)]) for n in NUMBERS] for name, words in cycles.items()}
    texts = Texts(outputs, [outputs["old"]], [f"원문 {n}" for n in NUMBERS] if source else (), "none")
    named = documents and Documents([""] * SIZE, [f"doc {documents(n)}" for n in NUMBERS])
    return Study(
        texts,
        {name: System(name) for name in outputs},
        "old",
        "compare",
        documents=named,
        independent=independent,
    )


def votes_for(folder, compared):
    return judgments_of(
        replace(compared, specification=compared.specification.with_context(results=str(folder)))
    )


def export(lab, compared=None, *options, folder="out"):
    if compared:
        store_study(compared, Path(folder))
    shutil.rmtree("sheets", ignore_errors=True)
    lab.run("judge-export", "--results", folder, "--output", "sheets", "--format", "csv", *options)
    return read_sample(find_home(Path(folder)) / "sample.json")


def rows():
    return [row for path in sorted(Path("sheets").glob("*.csv")) for row in filled(path.stem)[1:]]


def bring_back(lab, *judges):
    sheets = [save(filled(f"judge-{number}"), f"{number}.csv") for number in judges]
    lab.run("judge-import", "--results", "out", *sheets)


def test_the_budget_goes_to_one_vote_a_segment_and_a_few_second_ones(lab, caplog):
    sample = export(lab, study(), "--votes", 300)
    assert Counter(Counter(row[1] for row in rows()).values()) == {1: 246, 2: 27}
    assert {len(filled(f"judge-{number}")) - 1 for number in range(1, 6)} == {60}
    assert "up to 300 votes by 5 judge(s), on 273 segments" in caplog.text
    assert f"finds a lead of {detectable_in(sample):.0f} HUMAN points" in caplog.text


@pytest.mark.parametrize(
    "options",
    [[], ["--judges", 1], ["--votes-per-item", 3], ["--damaged-checks", 2], ["--systems", "other"]],
)
def test_no_choice_spends_more_than_the_budget_and_identical_outputs_are_free(lab, options):
    export(lab, study(new=["good", "fair"], other=["poor", "fair", "fair"]), "--votes", 120, *options)
    assert 114 < len(rows()) <= 120


def test_every_document_is_drawn_before_any_is_drawn_twice_and_judges_see_its_text(lab):
    sample = export(lab, study(documents=lambda n: min(n // 2, 50)), "--votes", 100)
    assert len({segment.document for segment in sample.segments[:51]}) == 51
    assert filled()[0][5:] == ["text before", "text after"]
    for row in rows():
        number = int(row[1].split()[1])
        before = f"원문 {number - 1}" if number > 100 or (number % 2 and number > 1) else ""
        after = f"원문 {number + 1}" if number < SIZE and (number >= 100 or not number % 2) else ""
        assert row[5:] == [before, after]


def test_compare_finds_the_votes_from_any_folder_after_the_results_are_deleted(lab, monkeypatch):
    export(lab, compared := study(documents=lambda n: n // 4))
    assert not votes_for(Path("out"), compared).votes
    bring_back(lab, 1, 2)
    shutil.rmtree("out")
    folder = Path("out").resolve()
    monkeypatch.chdir("sheets")
    cast = votes_for(folder, compared)
    assert len(cast.votes) == 120
    assert [(s.decision, s.unit, s.human, s.caveat) for s in cast.statuses] == [
        ("winner", "document", 100, "")
    ]
    assert not votes_for(folder.with_name("other"), study(new=["poor"])).votes


def test_a_rerun_with_other_texts_or_without_the_documents_gets_no_free_look(lab):
    export(lab, compared := study(documents=lambda n: n // 4))
    bring_back(lab, 1)
    (without,) = votes_for(Path("out"), replace(compared, documents=None)).statuses
    assert without.caveat.startswith("The unit of the test became the block after a look")
    (half_changed,) = votes_for(Path("out"), study(new=["good", "poor"])).statuses
    assert (half_changed.look, half_changed.p) == (0, None)
    assert votes_for(Path("out"), study(new=["poor"])).statuses == []


@pytest.mark.parametrize(
    ("independent", "unit", "decision"), [(False, "block", "undecided"), (True, "segment", "winner")]
)
def test_a_lead_from_one_stretch_wins_only_if_segments_are_independent(
    lab, caplog, capsys, independent, unit, decision
):
    export(lab, compared := study(independent=independent, new=["good"] * 100 + ["plain"] * 301))
    assert ("use `compare --documents` before anyone votes" in caplog.text) != independent
    bring_back(lab, 1, 2, 3, 4, 5)
    (found,) = votes_for(Path("out"), compared).statuses
    assert (found.unit, found.decision, found.caveat) == (unit, decision, "")

    lab.run("judge-votes", "--results", "out", "--output", "votes.csv")
    advised = re.search("test them with `mtdisparity (.*)`", caplog.text)[1].split()
    capsys.readouterr()
    lab.run(*advised, "--json")
    (row,) = json.loads(capsys.readouterr().out)
    assert (row["decision"], row["look"], row["p"]) == (decision, found.look, pytest.approx(found.p))


@pytest.mark.parametrize(("documents", "unit"), [(None, "segment"), (lambda n: n // 4, "document")])
def test_a_sample_of_version_3_opens_with_the_units_that_it_was_drawn_with(lab, documents, unit):
    drawn = export(lab, study(documents))
    content = json.loads(drawn.path.read_text("utf-8")) | {"format_version": 3}
    for part in (content, *content["segments"]):
        del part["unit"]
    drawn.path.write_text(json.dumps(content))
    segments = [replace(one, unit=one.document or str(one.number)) for one in drawn.segments]
    assert read_sample(drawn.path) == replace(drawn, unit=unit, segments=segments)


def test_a_pair_keeps_its_standing_when_another_is_judged(lab):
    export(lab, compared := study(new=["good"], other=["poor"]), "--systems", "new")
    bring_back(lab, 1, 2)
    before = votes_for(Path("out"), compared).statuses
    export(lab, None, "--systems", "other")
    assert votes_for(Path("out"), compared).statuses == before != []


def test_choices_are_kept_and_a_larger_budget_extends_the_sample(lab):
    first = export(lab, study(), "--votes", 100, "--judges", 3, "--excluded", "judge-3")
    bring_back(lab, 1)
    assert (cast := len(votes_for(Path("out"), study()).votes))
    assert export(lab) == first
    grown = export(lab, study(documents=lambda n: n // 4), "--votes", 200, "--excluded", "judge-1")
    assert [s.number for s in grown.segments[:91]] == [s.number for s in first.segments]
    assert (grown.design.judges, grown.excluded) == (3, ["judge-1", "judge-3"])
    assert votes_for(Path("out"), study()).excluded == [cast]
    assert export(lab, None, "--included", "judge-1").excluded == ["judge-3"]


def test_the_same_budget_keeps_the_plan_of_a_pair_under_way_and_is_fitted_again_to_new_outputs(lab):
    first = export(lab, study(new=["good"], other=["fair", "poor"]), "--votes", 100)
    bring_back(lab, 1)
    assert export(lab, study(new=["good"], other=["poor"]), "--votes", 100).design == first.design
    assert 95 < cost(export(lab, study(new=["plain"], other=["odd"]))) <= 100


def test_the_sheets_commands_take_the_same_options(lab, capsys):
    export(lab, study(), "--votes", 100)
    lab.run("judge-import", "--results", "out", "--votes", 100, save(filled()))
    lab.run("judge-votes", "--results", "out", "--votes", 100, "--output", "votes.csv")
    assert len(Path("votes.csv").read_text().splitlines()) == 21 and not Path("100").exists()
    assert main(["judge-import", "--results", "out", "--votes", "200", "filled.csv"]) == 1
    assert "the plan is not for 200 votes" in capsys.readouterr().err


def test_a_running_server_takes_up_a_new_plan(lab):
    site = Site(export(lab, study(), "--votes", 50))
    export(lab, None, "--votes", 100)
    assert site.state()["total"] == 20 and "up to 100 votes" in site.overview()


@pytest.mark.parametrize(
    ("folder", "home"),
    [
        ("out", "judging/out"),
        ("runs/out", "runs/judging/out"),
        ("results/a/b", "judging/results/a/b"),
        ("runs/results/out", "runs/judging/results/out"),
        ("suite/sets/en-de", "judging/suite/sets/en-de"),
        ("judging", "judging-votes/judging"),
    ],
)
def test_votes_live_outside_whatever_holds_results(lab, folder, home):
    Path("suite").mkdir()
    Path("suite/report.html").touch()
    assert new_home(Path(folder)) == Path(home)
    assert export(lab, study(), "--votes", 10, folder=folder).database == Path(home, "votes.sqlite")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("judge --results nowhere", "write one with `compare --output`"),
        ("judge --results suite", "choose one:\n  --results suite/sets/en-de"),
        ("judge-votes --results suite --output v.csv", "choose one:\n  --results suite/sets/en-de"),
        ("judge --results blind", "run `compare` again with --source"),
        ("judge --results suite/sets/en-de --votes 3 --damaged-checks 1", "raise --votes"),
        ("judge --results suite/sets/en-de --database other.sqlite", "drop --database"),
        ("judge-import --results suite/sets/en-de sheet.csv", "nothing has been judged for this folder"),
    ],
)
def test_what_cannot_be_judged_is_refused_with_the_fix_and_leaves_nothing(lab, capsys, arguments, message):
    lab.draw()
    store_study(study(), Path("suite/sets/en-de"))
    store_study(study(source=False), Path("blind"))
    assert main(arguments.split()) == 1
    assert message in capsys.readouterr().err
    assert not Path("judging").exists() and not Path("suite/sets/judging").exists()


def test_the_workflows_folder_gives_its_own_sample(lab):
    lab.draw("--judges", 1)
    lab.run("judge-export", "--results", "results", "--output", "sheets", "--format", "csv")
    assert len(rows()) == 15 and Path("judging/lab.sqlite").exists()


def test_a_budget_detects_less_when_it_is_shared_and_nothing_in_four_documents(lab, caplog):
    def lead(compared, votes=100):
        return detectable_in(export(lab, compared, "--votes", votes))

    assert lead(study(), 150) < lead(study()) < lead(study(new=["good"], other=["poor"]))
    assert lead(study(documents=lambda n: n % 4)) is None
    assert "Even a large lead is likely to be missed: the outputs differ in too few documents" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("documents", [272, 68, 17])
def test_the_lead_that_is_announced_is_found_four_times_in_five(documents):
    chance, units, won = np.random.default_rng(1), np.arange(272) % documents, 0
    lead = smallest_lead(np.bincount(units), "document", 0.05)
    shares = [(DECIDED_SHARE + lead) / 2, (DECIDED_SHARE - lead) / 2, 1 - DECIDED_SHARE]
    for _ in range(1000):
        own, of_document = chance.choice([1, -1, 0], (2, 272), p=shares)
        votes = np.where(chance.random(272) < WITHIN_DOCUMENTS**0.5, of_document[units], own)
        won += list(take_looks(votes, 272, units))[-1].decision == "winner"
    assert 0.76 < won / 1000 < (0.85 if documents > 20 else 0.95)  # With few documents it is cautious.


@pytest.mark.slow
def test_looking_for_votes_imports_no_server_and_no_database():
    program = (
        "import sys, mtdisparity; mtdisparity.compare({'a': ['x']}, ['x'], results='nowhere');"
        "assert 'sqlite3' not in sys.modules;"
        "import mtdisparity.judging.results, mtdisparity.judging.budget; assert 'flask' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
