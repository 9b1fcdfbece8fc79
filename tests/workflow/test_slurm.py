"""The shipped profile on a real Slurm."""

import re
import subprocess
import tempfile
from pathlib import Path

import pytest
from slurm_lab import running_slurm, why_unavailable
from workflow_lab import MTDISPARITY, Project, wait_for

pytestmark = pytest.mark.slow

KEY = "sk-0123456789abcdef"
SEGMENTER = f"command:env TOKEN={KEY} sh segment.sh"
REFERENCE = "the pump must not exceed the rated pressure\nclose the valve before any work\n"
FILES = {
    "source.txt": "Pumpe\nVentil\n",
    "reference.txt": REFERENCE,
    "old.txt": "pressure pump\nwork valve\n",
    "new.txt": REFERENCE.replace("any", "all"),
    "votes.csv": "segment,system,baseline,judge,vote\n1,new,old,a,1\n2,new,old,a,0\n",
    "segment.sh": 'test -n "$TOKEN" && cat',
    "config/config.yaml": {
        "source_language": "de",
        "target_language": "en",
        "test": {"source": "source.txt", "references": ["reference.txt"]},
        "systems": [{"name": "old", "output": "old.txt"}, {"name": "new", "output": "new.txt"}],
        "judgments": [{"path": "votes.csv"}],
        "segmenters": [SEGMENTER],
        "analysis": {"draws": 100},
    },
}
PROFILE = (
    *("--profile", "workflow/profiles/slurm", "--retries", "0"),
    *("--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "2"),
    "--slurm-keep-successful-logs",
)


@pytest.fixture(scope="module")
def slurm():
    if reason := why_unavailable():
        pytest.skip(reason)
    # A socket's path is limited to 107 bytes, which one of pytest's folders may exceed.
    with tempfile.TemporaryDirectory() as folder, running_slurm(Path(folder)) as cluster:
        yield cluster


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "cluster")
    for name, content in FILES.items():
        project.write(name, content)
    return project


def command(slurm, *arguments):
    return [*slurm.prefix, *MTDISPARITY, "run", *arguments, *PROFILE]


def run(slurm, project, *arguments, status=0):
    """What the run printed. Neither that nor any file but the config may hold the key."""
    finished = subprocess.run(
        command(slurm, *arguments), cwd=project.folder, capture_output=True, text=True, timeout=400
    )
    printed = finished.stdout + finished.stderr
    assert finished.returncode == status, printed
    assert KEY not in printed
    with_key = [path.name for path, content in project.contents(".").items() if KEY.encode() in content]
    assert with_key == ["config.yaml"]
    return printed


def tables(project):
    paths = (path for name in ("tables", "analysis", "human") for path in project.contents(f"results/{name}"))
    return {path.relative_to(project.folder): path.read_bytes() for path in paths}


def test_the_results_equal_the_local_ones_and_a_killed_runs_queued_job_leaves_them_alone(
    slurm, project, tmp_path
):
    local = project.copy(tmp_path / "local")
    held = command(slurm, "score", "--default-resources", "slurm_extra='--hold'")
    with subprocess.Popen(held, cwd=project.folder) as killed:
        try:
            wait_for(slurm.jobs)
        finally:
            killed.kill()
    (queued,) = slurm.jobs()
    script = slurm.call("scontrol", "write", "batch_script", queued, "-")
    assert "--target-jobs" in script and KEY not in script

    assert "See results/results.md" in run(slurm, project)
    local.run()
    assert project.read("results/results.tsv") == local.read("results/results.tsv")
    assert tables(project) == tables(local) != {}
    assert len(list(project.folder.glob(".snakemake/slurm_logs/**/*.log"))) == 3

    before = project.contents("results")
    slurm.call("scontrol", "release", queued)
    wait_for(lambda: not slurm.jobs())
    assert project.contents("results") == before
    assert "a later run has taken over" in project.read(f".snakemake/slurm_logs/rule_score/{queued}.log")


def test_a_failed_job_shows_slurms_reason_and_log_and_a_refused_one_no_earlier_message(slurm, project):
    project.write("segment.sh", 'echo "no quota for $TOKEN" >&2; exit 1')
    printed = run(slurm, project, "score", status=1)
    assert "SLURM status is: 'FAILED'" in printed and "no quota for ***" in printed
    assert project.read(re.search(r"[^ ]*slurm_logs/rule_score/\d+\.log", printed)[0])

    printed = run(slurm, project, "score", "--set-resources", "score:mem_mb=64000", status=1)
    assert "Memory specification can not be satisfied" in printed
    assert "no quota" not in printed


def test_a_job_that_slurm_ends_in_the_queue_shows_no_earlier_message(slurm, project):
    project.write("results/logs/score.log", "$ mtdisparity stage\nan earlier message\n")
    held = command(slurm, "score", "--default-resources", "slurm_extra='--hold'")
    with subprocess.Popen(held, cwd=project.folder, stderr=subprocess.PIPE, text=True) as waiting:
        try:
            wait_for(slurm.jobs)
            slurm.call("scancel", *slurm.jobs())
            _, printed = waiting.communicate(timeout=400)
        finally:
            waiting.kill()
    assert "SLURM status is: 'CANCELLED'" in printed and "an earlier message" not in printed


def test_a_command_given_with_config_is_refused_since_job_scripts_would_hold_it(slurm, project):
    printed = run(slurm, project, "score", "--config", f"segmenters=['{SEGMENTER}']", status=1)
    assert "put it in a config file" in printed
