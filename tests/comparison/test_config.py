"""`compare --configfile` runs a config of ready outputs, and gives what the workflow and the flags give."""

import hashlib
import json
from pathlib import Path

import pytest
import yaml
from comparison_lab import save_sets
from text_lab import attempt, save
from workflow_lab import Project

from mtdisparity.experiment.config import load_experiment

SETS = ("en-de", "en-cs")
CONFIG = {
    "sets": list(SETS),
    "test": {"references": "ref/{set}.txt"},
    "outputs": "{system}/{set}.txt",
    "systems": ["old", "new"],
    "judgments": [{"path": "votes/{set}.csv"}],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_sets(tmp_path, {"old": dict.fromkeys(SETS, 0.2), "new": dict.fromkeys(SETS, 0.3)})
    for name in SETS:
        save(
            Path(f"votes/{name}.csv"),
            ["segment,system,baseline,judge,vote", *(f"{n},new,old,j,{n % 3 - 1}" for n in range(1, 40))],
        )


def compare(config, *arguments):
    Path("mine.yaml").write_text(yaml.safe_dump(config))
    return attempt("compare", "--configfile", "mine.yaml", *arguments)


def test_a_config_gives_the_flags_result_with_the_gate_and_a_flag_overrides_it():
    flags = "--hypothesis old=old/{set}.txt new=new/{set}.txt --reference ref/{set}.txt"
    flags += " --judgments votes/{set}.csv"
    options = ("--json", "--fail-if-worse", "--metrics", "bleu")
    by_config, by_flags = (
        compare(CONFIG, *options),
        attempt("compare", *flags.split(), "--sets", *SETS, *options),
    )
    assert by_config.status == by_flags.status == 3
    one, other = (json.loads(outcome.output) for outcome in (by_config, by_flags))
    assert all(one[key] == other[key] for key in ("answer", "systems", "failures"))


def test_a_name_that_is_reserved_in_results_will_do_for_another_folder():
    assert "set another `name`" in compare(CONFIG | {"name": "paper"}).log
    assert load_experiment([Path("mine.yaml")], results=Path("out")).results == "out"


def test_a_pinned_file_is_downloaded(tmp_path):
    pins = {"ref/en-de.txt": hashlib.sha256(Path("ref/en-de.txt").read_bytes()).hexdigest()}
    config = CONFIG | {"data": {"downloads": [{"url": tmp_path.as_uri(), "files": pins}]}}
    assert compare(config).status == 0
    assert len(list(Path("results/work/downloads").rglob("en-de.txt"))) == 1


@pytest.mark.parametrize(
    ("config", "arguments", "message"),
    [
        (
            {"extends": "config/config.yaml", "systems": [{"name": "a", "model": "authors"}]},
            (),
            "mtdisparity run",
        ),
        (CONFIG, ("--baseline", "new"), "set it in the config"),
        (CONFIG | {"systems": ["old", {"name": "new", "tuned_on": "chrff"}]}, (), "did you mean chrf?"),
    ],
)
def test_what_a_comparison_cannot_do_is_refused(config, arguments, message):
    outcome = compare(config, *arguments)
    assert outcome.status == 1 and message in outcome.log


@pytest.mark.slow
def test_the_workflow_writes_the_same_tables(tmp_path):
    assert compare(CONFIG, "--output", "out").status == 0
    Project(tmp_path).run("--configfile", "mine.yaml")

    def tables(results):
        found = (path for kind in ("tsv", "tex", "csv") for path in results.rglob(f"*.{kind}"))
        return {path.relative_to(results): path.read_bytes() for path in found if path.name != "steps.tsv"}

    assert len(tables(Path("out"))) > 50 and tables(Path("out")) == tables(Path("results/mine"))
