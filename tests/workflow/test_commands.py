"""The commands that serve the workflow: init, run, step and best-run."""

from pathlib import Path

import pytest
from workflow_lab import Project

from mtdisparity.cli import main
from mtdisparity.experiment.snakemake.launching import snakemake_arguments
from mtdisparity.io.step_logs import read_cost
from mtdisparity.shipped import shipped_path


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


def test_init_keeps_a_config_that_was_edited(project):
    project.write("my run/config/config.yaml", "title: mine\n")
    assert main(["init", "my run"]) == 0
    assert project.read("my run/config/config.yaml") == "title: mine\n"
    assert "[weight]" in project.read("my run/config/weights/mert2.ini")


def test_split_keeps_a_corpus_that_lies_where_it_would_write(project):
    for side in ("source", "target"):
        project.write(f"train.{side}", "a\nb\nc\n")
    command = "split --source train.source --target train.target --dev 1 --test 1 --output ."
    assert main(command.split()) == 1
    assert project.lines("train.source") == ["a", "b", "c"]


def test_run_finds_the_shipped_profile_and_leaves_the_cores_to_the_cluster(project):
    for spelling in (["--profile", "workflow/profiles/slurm"], ["--profile=workflow/profiles/slurm"]):
        arguments = snakemake_arguments(spelling)
        assert arguments[-1].endswith(str(shipped_path("workflow/profiles/slurm")))
        assert "--cores" not in arguments


def test_run_takes_a_target_as_its_first_argument(project):
    assert snakemake_arguments(["tune", "-n"])[-4:] == ["--cores", "all", "tune", "-n"]


def test_local_jobs_share_one_gpu_unless_the_user_has_more(project):
    assert "--resources gpu=1 --cores" in " ".join(snakemake_arguments([]))
    assert snakemake_arguments(["--resources", "mem_mb=9", "gpu=2"])[-3:] == ["gpu=1", "mem_mb=9", "gpu=2"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "mine.yaml: cannot read the config"),
        (b"a:\n\t- b", "mine.yaml, line 2: this is not valid YAML"),
        ("title: 특허".encode("cp949"), "save the config as UTF-8"),
        ("title: 특허".encode("utf-16"), "save the config as UTF-8"),
    ],
    ids=["missing", "tab", "cp949", "utf-16"],
)
@pytest.mark.slow
def test_run_refuses_a_config_that_snakemake_could_not_read(project, content, message):
    if content:
        Path("mine.yaml").write_bytes(content)
    assert message in project.refusal("--configfile", "mine.yaml")


@pytest.mark.slow
def test_a_step_logs_its_command_and_cost(project):
    project.write("a", "text\n")
    project.call("step", "--log", "log", "join", "--input", "a", "--output", "b c")
    assert project.lines("log")[0] == "$ mtdisparity join --input a --output 'b c'"
    assert project.read("b c") == "text\n"
    cost = read_cost(Path("log"))
    assert cost.seconds > 0 and cost.peak_mb > 0


@pytest.mark.slow
def test_a_failed_step_shows_its_message_and_has_no_cost(project):
    finished = project.attempt(
        "step", "--log", "log", "--label", "x", "join", "--input", "a", "--output", "b"
    )
    assert finished.returncode == 1
    assert finished.stdout == "[x] mtdisparity: error: a: No such file or directory\n"
    assert read_cost(Path("log")) is None


def test_a_step_refuses_an_input_that_has_changed_since_its_folder_was_named(project):
    project.write("a", "text\n")
    finished = project.attempt(
        "step", "--log", "log", "--unchanged", "a", "0" * 64, "join", "--input", "a", "--output", "b"
    )
    assert finished.returncode == 1 and "a has changed since the run began" in finished.stdout
    assert not Path("b").exists()


def test_best_run_compares_the_kept_iterations(project):
    for name, rows in {"a": "1\t30\t1\n2\t20\t0\n", "b": "1\t10\t0\n2\t31\t1\n"}.items():
        project.write(f"{name}.ini", name)
        project.write(f"{name}.tsv", f"iteration\tdev_bleu\tkept\n{rows}")
    command = "best-run --ini a.ini b.ini --log a.tsv b.tsv --output best.ini --log-output best.tsv"
    assert main(command.split()) == 0
    assert (project.read("best.ini"), project.read("best.tsv")) == ("b", project.read("b.tsv"))


@pytest.mark.slow
def test_a_step_that_is_killed_says_so(project):
    project.write("a", "text\n")
    tokenize = ("tokenize", "--tokenizer", "command:exec kill -9 $PPID", "--input", "a")
    finished = project.attempt("step", "--log", "x.log", *tokenize)
    assert (finished.returncode, finished.stdout) == (
        137,
        "[x] stopped by SIGKILL; it may have run out of memory\n",
    )
