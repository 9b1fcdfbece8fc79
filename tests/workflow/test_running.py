"""What a run prints, and how it shares its folder with others, dead or alive."""

import os
import re
import subprocess
from contextlib import ExitStack

import pytest
from workflow_lab import MTDISPARITY, Project, wait_for

pytestmark = pytest.mark.slow

TEXT = "the pump must not exceed the rated pressure\n"
CONFIG = {
    "source_language": "de",
    "target_language": "en",
    "test": {"source": "a.txt", "references": ["a.txt"]},
    "systems": [{"name": "mine", "output": "mine.txt"}],
}


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    for name, content in {"a.txt": TEXT, "mine.txt": TEXT, "config/config.yaml": CONFIG}.items():
        project.write(name, content)
    return project


def test_a_run_prints_a_line_a_job_then_warnings_the_verdict_the_table_and_where_to_look(project):
    project.write("mine.txt", "펌프는 정격 압력을 넘으면 안 된다\n")
    printed = project.run("results/results.md")
    jobs = re.findall(r"^\[ *(\d+)/(\d+)\] (.*)", printed, re.MULTILINE)
    assert [int(number) for number, *_ in jobs] == list(range(1, int(jobs[0][1]) + 1))
    assert "Score every system" in [message for *_, message in jobs]
    verdict, table = (project.lines(f"results/tables/{name}.md")[0] for name in ("verdict", "results"))
    places = list(map(printed.index, ("Write the tables", "\nwarning: ", verdict, table)))
    assert places == sorted(places)
    assert "\\]" not in printed and "--results DIR" not in printed
    assert printed.endswith("See results/results.md and results/report.html\n")
    (log,) = project.folder.glob(".snakemake/log/*")
    assert "Reason:" in log.read_text(encoding="utf-8") and "Reason:" not in printed


def test_a_failed_jobs_own_message_comes_last_and_the_rest_on_request(project):
    project.write("mine.txt", TEXT * 2)
    brief, full = (project.attempt("run", "translate", *flags) for flags in ([], ["--full-output"]))
    assert brief.returncode == full.returncode == 1
    *_, failed, message = brief.stdout.splitlines()
    assert failed == "Failed: Write the test set and the outputs (log: results/logs/outputs.log)"
    assert re.match(r"mtdisparity: error: .*mine\.txt", message)
    assert message in full.stdout
    assert "Error in rule" in full.stdout and "Error in rule" not in brief.stdout


def test_snakemakes_own_refusal_is_shown(project):
    finished = project.attempt("run", "no-such-target")
    assert finished.returncode and "No rule to produce no-such-target" in finished.stdout


def test_a_busy_folder_is_left_alone_until_the_run_and_its_jobs_are_dead(project):
    """The segmenter holds its job up for as long as there is a file `hold`."""
    project.write("wait.sh", "touch waiting; while [ -e hold ]; do sleep 0.02; done; cat")
    project.write("config/config.yaml", CONFIG | {"segmenters": ["command:sh wait.sh"]})
    scratch = project.folder / "results/.partial.1/study.json"
    not_ours = [".snakemake/locks/0.output.lock", "results/other/.1.partial.table.tsv"]

    with ExitStack() as stack:
        project.write("hold", "")
        stack.callback(os.unlink, project.folder / "hold")
        first = subprocess.Popen([*MTDISPARITY, "run", "score"], cwd=project.folder)
        stack.callback(first.kill)
        wait_for((project.folder / "waiting").exists)
        for name in (scratch, *not_ours):
            project.write(name, "another/workflows/file\n")
        before = project.contents("results")
        assert "this folder is busy: another run" in project.refusal("score")
        first.kill()
        first.wait()
        assert project.due("score") == {"score": 1}
        assert "this folder is busy: a job of an earlier run" in project.refusal("score")
        assert project.contents("results") == before

    wait_for(lambda: "# finished" in project.read("results/logs/score.log"))
    assert "Score every system" in project.run("score")
    assert not scratch.exists()
    assert all((project.folder / name).exists() for name in not_ours)
