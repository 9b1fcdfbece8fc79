"""Results follow the content of the inputs and the config, whatever the dates and .snakemake/ say."""

import hashlib
import json
import os
import re
import shutil
import time

import pytest
from workflow_lab import Project

from mtdisparity.experiment.stamps import out_of_date
from mtdisparity.shipped import shipped_path

pytestmark = pytest.mark.slow

REFERENCE = "the pump must not exceed the rated pressure\nclose the valve before any work\n"
POOR = "pressure pump\nwork valve\n"
VOTES = "segment,system,baseline,judge,vote\n1,new,old,a,{0}\n2,new,old,a,{0}\n"
SCORES = "segment,system,score\n1,old,1\n2,old,1\n1,new,{0}\n2,new,{0}\n"
CONFIG = {
    "source_language": "de",
    "target_language": "en",
    "test": {"source": "source.txt", "references": ["reference.txt"]},
    "systems": [{"name": "old", "output": "old.txt"}, {"name": "new", "output": "new.txt"}],
    "judgments": [{"path": "votes.csv"}],
    "analysis": {"draws": 100, "metrics": [{"name": "mine", "path": "mine.csv"}]},
}
TABLE = "results/results.tsv"
EVERYTHING = {"score", "human", "results"}
# file: (other content, the rules that follow from it)
REPLACEMENTS = {
    "source.txt": ("Pumpe\nHahn\n", EVERYTHING),
    "reference.txt": (POOR, EVERYTHING),
    "new.txt": (POOR, EVERYTHING),
    "votes.csv": (VOTES.format(-1), {"human", "results"}),
    "mine.csv": (SCORES.format(7), EVERYTHING),
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("reruns"))
    files = {
        "source.txt": "Pumpe\nVentil\n",
        "reference.txt": REFERENCE,
        "old.txt": POOR,
        "new.txt": REFERENCE,
    }
    files |= {"votes.csv": VOTES.format(1), "mine.csv": SCORES.format(2), "config/config.yaml": CONFIG}
    for name, content in files.items():
        project.write(name, content)
    project.run(TABLE)
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "copy")


def figures(project):
    (row,) = (row for row in project.rows("results/results.tsv") if row["system"] == "new")
    return [float(row[column]) for column in ("bleu", "human", "mine")]


@pytest.mark.parametrize("name", REPLACEMENTS)
def test_an_older_file_with_other_content_reruns_what_follows_from_it(project, name):
    content, rules = REPLACEMENTS[name]
    project.replace(name, content)
    assert set(project.due(TABLE)) == rules


def test_the_table_and_its_checksums_are_those_of_the_new_files_of_any_date(project):
    assert figures(project) == [100, 100, 2]
    dates = {"new.txt": 10**9, "votes.csv": 10**9, "mine.csv": time.time() + 10**5}
    for name, date in dates.items():
        project.replace(name, REPLACEMENTS[name][0], date)
    project.run(TABLE)
    assert figures(project) == [0, -100, 7]
    recorded = json.loads(project.read("results/provenance.json"))["inputs"]
    assert {hashlib.sha256(project.read(name).encode()).hexdigest() for name in dates} < {*recorded.values()}
    assert not project.due(TABLE)


def test_a_table_that_exists_is_made_again_without_snakemakes_notes_or_later_dates(project):
    shutil.rmtree(project.folder / ".snakemake")
    assert not project.due(TABLE)
    project.replace("new.txt", POOR)
    assert set(project.due(TABLE)) == EVERYTHING
    for path in project.folder.glob("results/**/*"):
        os.utime(path, (time.time() + 10**5,) * 2)
    assert set(project.due(TABLE)) == EVERYTHING


def test_going_to_another_config_and_back_gives_each_its_own_scores(project):
    systems = [CONFIG["systems"][0], {"name": "new", "output": "old.txt"}]
    project.write("other.yaml", CONFIG | {"name": "default", "systems": systems, "segmenters": ["char"]})
    project.run("score", "--configfile", "other.yaml")
    assert project.read("results/outputs/new.txt") == POOR
    assert json.loads(project.read("results/scores/old.json"))["segmenter"] == "char"
    shutil.rmtree(project.folder / ".snakemake")
    assert "100.00" in project.run(TABLE)
    assert project.read("results/outputs/new.txt") == REFERENCE
    assert out_of_date(project.folder / "results") is None


def test_an_edited_or_deleted_result_is_made_again_and_the_edit_is_kept(project):
    project.write("results/outputs/new.txt", POOR)
    project.write("results/results.md", "my notes")
    (project.folder / "results/analysis/systems.tsv").unlink()
    printed = project.run(TABLE)
    assert project.read("results/outputs/new.txt") == REFERENCE
    assert project.read("results/outputs/new.txt.edited") == POOR and "had been edited" in printed
    assert project.read("results/results.md.edited") == "my notes"
    assert (project.folder / "results/analysis/systems.tsv").exists()
    assert not project.due(TABLE)


def test_a_partial_run_shows_no_table_and_leaves_the_old_ones_marked(project):
    results = project.folder / "results"
    assert out_of_date(results) is None
    assert not project.due("translate")
    project.write("new.txt", POOR)
    assert out_of_date(results) == "new.txt has changed"
    project.write("new.txt", REFERENCE)
    printed = project.run("translate", "--config", "human={margin: 3}")
    assert "100.00" not in printed and "out of date, as the last run did not get as far" in printed
    assert "did not get as far" in out_of_date(results.rename(project.folder / "moved"))


def test_touch_certifies_nothing(project):
    project.write("new.txt", POOR)
    assert "100.00" not in project.run(TABLE, "--touch")
    assert set(project.due(TABLE)) == EVERYTHING


def test_a_failed_run_marks_the_old_tables_and_keeps_the_users_files(project):
    mine = ["results/analysis/notebooks/a.ipynb", "results/tables/draft.tex", "results/scores/mine/notes.txt"]
    for name in mine:
        project.write(name, "mine")
    assert not project.due(TABLE)
    project.write("mine.csv", SCORES.format("many"))
    assert "is not a number" in project.refusal("score")
    project.write("mine.csv", SCORES.format(2))
    assert "did not get as far" in out_of_date(project.folder / "results")
    project.run(TABLE, "--delete-all-output")
    assert [project.read(name) for name in mine] == ["mine"] * 3


def test_a_users_file_where_a_job_would_write_stops_the_run(project):
    project.write("results/outputs/third.txt", "mine")
    systems = [*CONFIG["systems"], {"name": "third", "output": "new.txt"}]
    project.write("config/config.yaml", CONFIG | {"systems": systems, "analysis": {}})
    assert project.refusal("score").startswith("results/outputs/third.txt: mtdisparity did not write this")
    assert project.read("results/outputs/third.txt") == "mine"


def test_a_users_file_that_a_rule_declares_stops_the_run_and_is_kept(project):
    shutil.rmtree(project.folder / "results")
    project.write("results/report.html", "mine")
    assert project.refusal().startswith("results/report.html: mtdisparity did not write this")
    assert project.read("results/report.html") == "mine"


def test_a_forced_job_runs_although_its_stamp_holds(project):
    assert set(project.due(TABLE, "--forcerun", "human")) == {"human", "results"}


def test_a_renamed_system_leaves_no_files_and_a_users_own_are_kept(project):
    project.write("results/outputs/notes.txt", "mine")
    systems = [{"name": "older", "output": "results/outputs/old.txt"}, {"name": "newer", "output": "new.txt"}]
    project.write("config/config.yaml", CONFIG | {"systems": systems, "analysis": {}})
    project.due("translate")
    assert (project.folder / "results/scores/new.json").exists()
    project.run("translate")
    outputs = {path.stem for path in project.folder.glob("results/outputs/*")}
    assert outputs == {"old", "older", "newer", "notes"}
    assert not list(project.folder.glob("results/scores/*"))


def test_a_file_may_start_with_a_dash_and_the_home_may_be_closed(project):
    project.write("-dash.txt", POOR)
    project.write("config/config.yaml", CONFIG | {"systems": [{"name": "new", "output": "./-dash.txt"}]})
    # No one can write below a file, not even root.
    closed = {"HOME": str(project.folder / "old.txt"), "XDG_CACHE_HOME": "", "MTDISPARITY_CACHE": ""}
    project.run("translate", env=closed)
    assert project.read("results/outputs/new.txt") == POOR


def test_snakemakes_own_report_holds_the_table(project):
    project.run("--report", "workflow.html")
    assert "results.tsv" in project.read("workflow.html")


def test_the_manuals_parent_workflow_gives_an_output_and_takes_the_table(project):
    manual = shipped_path("docs/run-experiments.md").read_text(encoding="utf-8")
    example = re.search(r"## In your own workflow.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    project.write("Parent", 'shell.prefix("touch prefixed; ")\n' + example)

    def chrf_in_the_paper():
        project.run("--snakefile", "Parent")
        return next(float(row["chrf"]) for row in project.rows("paper.tsv") if row["system"] == "new")

    project.write("reference.txt", REFERENCE.upper())
    assert chrf_in_the_paper() == 100
    assert (project.folder / "prefixed").exists()
    assert not project.due("--snakefile", "Parent")
    project.write("new.txt", POOR)
    assert chrf_in_the_paper() < 50


def test_a_corpus_that_a_parents_rule_makes_is_read_only_under_its_own_hash(project):
    pair = ["made.txt", "made.txt"]
    config = {"source_language": "en", "target_language": "de", "models": {"m": {}}, "name": "trained"}
    config |= {
        "corpus": dict.fromkeys(("train", "dev", "test"), pair),
        "systems": [{"name": "a", "model": "m"}],
    }
    module = f"module mt:\n    snakefile: {str(shipped_path('Snakefile'))!r}\n    config: CONFIG\n"
    rule = 'rule make:\n    output: "made.txt"\n    shell: "cp old.txt {output}"\n'
    project.write("Parent", f"CONFIG = {config}\n{module}use rule * from mt\n{rule}")
    arguments = ("train", "--snakefile", "Parent", "--cores", "1", "--until", "read_2_sides")
    assert "made.txt has changed since the run began" in project.refusal(*arguments)
    project.run(*arguments)
    assert [path.read_text() for path in project.folder.glob("results/work/read_2_sides/*/1.txt")] == [POOR]


def test_a_module_runs_the_config_that_its_parent_has_loaded(project):
    (project.folder / "config/config.yaml").rename(project.folder / "mine.yaml")
    module = f"module mt:\n    snakefile: {str(shipped_path('Snakefile'))!r}\n    config: config\n"
    project.write("Parent", f'configfile: "mine.yaml"\n{module}use rule * from mt as mt_*\n')
    arguments = ("mt_translate", "--snakefile", "Parent")
    project.run(*arguments)
    assert project.read("results/mine/outputs/new.txt") == REFERENCE
    project.replace("new.txt", POOR)
    assert project.due(*arguments) == {"mt_write_outputs": 1, "mt_translate": 1}
