"""Writing results never costs the user a file."""

import json
import shutil
from pathlib import Path

import pytest
from released_lab import RELEASED

from mtdisparity.cli import main
from mtdisparity.errors import InputError
from mtdisparity.study.folders import RECORD, replacing, written_in

MINE = ("outputs/third.txt", "figures/my-plot.pdf", "human/my-ratings.csv", "analysis/notebooks/a.ipynb")
MINE += ("notes.txt", "tables/results-paper.tex", "analysis/mine.tsv", "scores/third.json", "overlap.tsv")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)


def write(files, **options):
    with replacing(Path("out"), **options) as scratch:
        put(scratch, files)


def contents(folder="out"):
    files = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text(errors="replace") for path in files}


def test_our_earlier_files_go_and_the_users_stay():
    write({"a": "1", "sub/b": "1", "sub/c": "1", "gone/d": "1"})
    put("out", {"sub/mine": "mine"})
    write({"a": "2", "sub/b": "2"})
    assert contents() == {"a": "2", "sub/b": "2", "sub/mine": "mine"}
    assert not Path("out/gone").exists()


@pytest.mark.parametrize("mine", ["new/b", "new", "new/b/inside"])
def test_a_users_file_in_the_way_stops_the_whole_write(mine):
    write({"a": "1"})
    put("out", {mine: "mine"})
    with pytest.raises(InputError, match=r"out/new.*did not write this"):
        write({"a": "2", "new/b": "2"})
    assert contents() == {"a": "1", mine: "mine"}


def test_a_failure_changes_nothing():
    write({"a": "1"})
    with pytest.raises(ZeroDivisionError), replacing(Path("out")) as scratch:
        put(scratch, {"a": "2"})
        1 / 0  # noqa: B018
    assert contents() == {"a": "1"}


def test_an_edited_result_is_kept(caplog):
    for version in ("first", "second"):
        write({"a": "1"} | ({"b": "1"} if version == "first" else {}))
        put("out", {"a": version, "b": "mine"})
    write({"a": "2"})
    assert contents() == {"a": "2", "a.edited": "first", "a.edited1": "second", "b": "mine"}
    assert "out/a had been edited" in caplog.text


def test_an_input_is_neither_replaced_nor_removed():
    write({"a": "1", "b": "1"})
    with pytest.raises(InputError, match="holds an input"):
        write({"a": "2"}, inputs=["out/a"])
    write({"b": "2"}, inputs=["out/a"])
    assert contents() == {"a": "1", "b": "2"}


def test_a_write_that_was_killed_midway_is_finished_by_the_next(monkeypatch):
    write({"a": "1"})
    move, moves = shutil.move, iter([True, False])
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(shutil, "move", lambda *paths: move(*paths) if next(moves) else 1 / 0)
        write({"b": "2", "c": "2"})
    write({"c": "3"})
    assert contents() == {"c": "3"}


def test_a_record_cannot_name_a_file_outside_its_folder():
    put(".", {"mine": "mine"})
    put("out", {RECORD: json.dumps({"files": {"../mine": None, str(Path("mine").absolute()): None}})})
    write({})
    assert Path("mine").exists()


def test_writing_a_part_leaves_our_other_files_and_their_record():
    write({"a/1": "1", "b/1": "1"})
    write({"a/2": "2", "b/2": "2"}, part=["a"])
    assert contents() == {"a/2": "2", "b/1": "1"}
    assert written_in(Path("out")).keys() == contents().keys()


COMPARE = (
    "compare --reference reference.txt --metrics chrf --draws 100 --output compared --hypothesis base.txt"
)


def test_results_that_we_have_no_record_of_are_kept_and_the_message_says_what_to_do(capsys):
    shutil.copytree(RELEASED / "ccea773/project", ".", dirs_exist_ok=True)
    before = contents("compared")
    assert main([*COMPARE.split(), "gamed.txt"]) == 1
    assert "rename the folder, and run again" in capsys.readouterr().err
    assert contents("compared") == before


@pytest.mark.slow
def test_compare_replaces_the_last_releases_results_and_nothing_else():
    shutil.copytree(RELEASED / "b04f894/project", ".", symlinks=True, dirs_exist_ok=True)
    put("compared", dict.fromkeys(MINE, "mine"))
    assert main([*COMPARE.split(), "new=gamed.txt"]) == 0
    found = contents("compared")
    assert {name for name, text in found.items() if text == "mine"} == set(MINE)
    assert found.keys() - set(MINE) == written_in(Path("compared")).keys()
    assert not [name for name in found if "gamed" in name]
