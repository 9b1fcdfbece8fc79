"""No command loses a user's file, mixes two runs' files, or takes a count that exhausts memory."""

import fcntl
import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mtdisparity import read_analysis
from mtdisparity.cli import main
from mtdisparity.errors import InputError

SCORE = "score --hypothesis new.txt --reference ref.txt --metrics bleu"
COMPARE = "compare --hypothesis old.txt new.txt --reference ref.txt --source src.txt --metrics bleu"
SPLIT = "split --source src.txt --target ref.txt --test 2 --dev 2"


def run(command):
    return main(command.split())


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("src", "ref", "old", "new"):
        Path(f"{name}.txt").write_text("".join(f"this is line {n} of the {name} text\n" for n in range(12)))
    Path("votes.csv").write_text("segment,system,baseline,judge,vote\n1,new,old,ann,1\n")


@pytest.fixture
def refused(capsys):
    def check(command, reason):
        before = contents()
        assert run(command) == 1
        assert reason in capsys.readouterr().err
        assert contents() == before

    return check


@pytest.mark.parametrize(
    "command",
    [
        "human --votes votes.csv --output votes.csv",
        f"{SCORE} --segments first.tsv --output new.txt",
        f"{SCORE} --segments soft",
        f"{SCORE} --segments hard",
        f"{SCORE} --output missing/../ref.txt",
        "score --hypothesis new.jsonl:text --reference ref.txt --output new.jsonl",
        "tokenize --language en --input old.txt new.txt --output new.txt other.txt",
        "train-truecaser --input old.txt --model old.txt",
    ],
)
def test_an_input_is_never_an_output(command, refused):
    Path("soft").symlink_to("ref.txt")
    os.link("ref.txt", "hard")
    Path("new.jsonl").write_text('{"text": "a line"}\n' * 12)
    refused(command, "holds an input")


def test_two_outputs_are_two_files_and_an_earlier_result_is_replaced(refused):
    refused(f"{SCORE} --output a --segments b/../a", "two outputs")
    assert run(f"{SCORE} --output a --segments b") == run(f"{SCORE} --output b --segments a") == 0
    assert run(f"{SCORE} --output /dev/null --segments /dev/null") == 0


def test_the_judging_files_are_inputs(refused):
    assert run(f"{COMPARE} --output out") == 0
    assert run("judge-export --results out --votes 10 --judges 1 --format csv --output sheets") == 0
    for file in ("judging/out/votes.sqlite", "judging/out/sample.json", "out/study.json"):
        refused(f"judge-votes --results out --output v.csv --judges {file}", "holds an input")
    refused(
        "judge-import --results out sheets/judge-1.csv --votes judging/out/votes.sqlite", "holds an input"
    )
    refused("judge-export --results out --judges 1000000 --output more", "limit of 1,000;")
    refused("judge-export --results out --damaged-checks 1000000 --output more", "limit of 1,000;")


def test_split_replaces_only_its_own_files(refused):
    assert run(f"{SPLIT} --output sets") == run(f"{SPLIT} --seed 1 --output sets") == 0
    again = "split --source sets/train.source --target sets/train.target --test 1 --dev 1 --output sets"
    refused(again, "holds an input")
    Path("sets/.written.split").unlink()
    refused(f"{SPLIT} --output sets", "did not write this")


def test_one_comparison_writes_a_folder_at_a_time(refused):
    Path("out").mkdir()
    other_run = os.open("out", os.O_RDONLY)
    fcntl.flock(other_run, fcntl.LOCK_EX)
    refused(f"{COMPARE} --output out", "is busy")
    os.close(other_run)


def test_a_stopped_comparison_is_not_read_and_the_next_one_clears_up(monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "move", stop)
        patch.setattr(shutil, "rmtree", lambda *_, **__: None)
        assert run(f"{COMPARE} --output out") == 130
    Path("out/analysis").mkdir(exist_ok=True)
    assert list(Path("out").glob(".partial.*"))
    with pytest.raises(InputError, match="only some of these files"):
        read_analysis("out")
    assert run(f"{COMPARE} --output out") == 0
    assert not list(Path("out").glob(".partial.*"))
    assert read_analysis("out")


def test_workers_end_with_their_parent():
    script = (
        "import time; from mtdisparity.processes import map_in_processes\n"
        "def work(item): print(flush=True); time.sleep(60)\n"
        "map_in_processes(work, [1, 2], 2)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.read(2) == b"\n\n"
        parent.kill()
        assert select.select([parent.stdout], [], [], 30)[0], "a worker still holds standard output"


@pytest.mark.parametrize(
    "command",
    [
        f"{COMPARE} --draws",
        "human --votes votes.csv --draws",
        "human --votes votes.csv --planned",
        "human --votes votes.csv --planned 10 --test-size",
        "lm --text ref.txt --output lm.bin --order",
        "decode --ini moses.ini --nbest-file list --nbest",
    ],
)
def test_counts_have_a_limit(command, refused):
    refused(f"{command} 10000000", "past the limit of")
