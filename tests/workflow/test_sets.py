"""Several test sets and runs, through the workflow."""

import json

import pytest
import sacrebleu
from workflow_lab import Project

import mtdisparity
from mtdisparity.errors import InputWarning
from mtdisparity.study.storage import read_study

pytestmark = pytest.mark.slow

WORDS = {
    "en-de": "die Pumpe darf den Druck nicht erhöhen",
    "en-fr": "la pompe ne doit pas monter la pression",
}
CONFIG = {
    "test": {"source": "source.txt", "references": "ref/{set}.txt", "domains": "domains.txt"},
    "metrics": ["chrf"],
    "systems": [{"name": "base", "output": "base/{set}.txt"}, {"name": "ours", "output": "seed*/{set}.txt"}],
    "sets": list(WORDS),
    "analysis": {"draws": 100},
}


def lines(name, dropped):
    return [" ".join([str(number), *WORDS[name].split()[dropped:]]) for number in range(8)]


def chrf(name, dropped):
    return sacrebleu.corpus_chrf(lines(name, dropped), [lines(name, 0)]).score


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("sets"))
    project.write("source.txt", "the pump must not raise the pressure\n" * 8)
    project.write("domains.txt", "pumps\nvalves\n" * 4)
    for name in WORDS:
        for dropped, folder in enumerate(("ref", "seed1", "seed2", "base")):
            project.write(f"{folder}/{name}.txt", "\n".join(lines(name, dropped)))
    project.write("mine.yaml", CONFIG)
    project.write("printed", project.run("--configfile", "mine.yaml"))
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "copy")


@pytest.mark.parametrize("name", WORDS)
def test_each_set_is_a_study_in_which_every_run_is_scored(finished, name):
    study = read_study(finished.folder / f"results/mine/sets/{name}/study.json")
    assert {system: list(one.other_runs) for system, one in study.systems.items()} == {
        "base": [],
        "ours": ["ours.run2"],
    }
    for dropped, run in enumerate(("ours", "ours.run2", "base"), 1):
        scores = json.loads(finished.read(f"results/mine/sets/{name}/scores/{run}.json"))
        assert scores["chrf"] == pytest.approx(chrf(name, dropped))
    assert study.documents.lines()[-1].startswith("valves")


@pytest.mark.filterwarnings("error")
def test_the_average_is_over_sets_and_runs(finished):
    ours = sum(chrf(name, dropped) for name in WORDS for dropped in (1, 2)) / 4
    scores = mtdisparity.read_analysis(finished.folder / "results/mine")["systems"].set_index("system")
    assert scores.loc["ours", "score"] == pytest.approx(ours, abs=1e-4)
    assert f"{ours:.2f}" in finished.read("printed")
    assert "sets/en-fr/report.html" in finished.read("results/mine/report.html")


def test_changing_one_set_reruns_only_that_set(project):
    project.replace("seed2/en-fr.txt", "\n".join(lines("en-fr", 4)))
    with pytest.warns(InputWarning, match="out of date, as seed2/en-fr.txt has changed"):
        mtdisparity.read_analysis(project.folder / "results/mine")
    sets = {"en-de": None, "en-fr": {"segmenters": ["char"]}}
    project.write("mine.yaml", CONFIG | {"sets": sets})
    printed = project.run("--configfile", "mine.yaml", "--dry-run")
    assert ", in en-fr" in printed and ", in en-de" not in printed and "across all sets" in printed


def test_a_removed_set_or_run_leaves_only_the_users_files(project):
    project.write("results/mine/sets/en-fr/outputs/notes.txt", "mine")
    (project.folder / "seed2/en-de.txt").unlink()
    project.write("mine.yaml", CONFIG | {"sets": ["en-de"]})
    project.run("--configfile", "mine.yaml")
    sets = project.folder / "results/mine/sets"
    assert [path.name for path in (sets / "en-fr").rglob("*")] == ["outputs", "notes.txt"]
    assert not list(sets.rglob("*.run2.*"))
    assert len(json.loads(project.read("results/mine/sets/en-de/study.json"))["systems"]) == 2
