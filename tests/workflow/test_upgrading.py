"""A run in a folder that an earlier release left replaces that release's files, and no others."""

import shutil
from pathlib import Path

import pytest
import yaml
from released_lab import RELEASED
from workflow_lab import Project

from mtdisparity.experiment.stamps import is_current, read_stamp

pytestmark = pytest.mark.slow

MINE = ("analysis/mine.tsv", "tables/draft.tex", "human/notes.txt", "outputs/third.txt", "scores/notes.json")


def test_the_users_files_outlast_an_upgrade(tmp_path, monkeypatch):
    project = Project(shutil.copytree(RELEASED / "b04f894/project", tmp_path / "project", symlinks=True))
    monkeypatch.chdir(project.folder)
    for name in (*MINE, "results.md"):
        project.write(f"results/pumps/{name}", "mine")
    project.write("pumps.yaml", yaml.safe_load(project.read("pumps.yaml")) | {"metrics": ["chrf"]})
    project.run("--configfile", "pumps.yaml")
    assert {project.read(f"results/pumps/{name}") for name in (*MINE, "earlier/results.md")} == {"mine"}
    assert "bleu" not in project.rows("results/pumps/results.tsv")[0]
    assert not [path for name in ("ter", "*.edited") for path in project.folder.glob(f"results/**/{name}")]
    assert is_current(Path("results/pumps"), "results", read_stamp(Path("results/pumps"), "results").key)


@pytest.mark.parametrize("release", ["87f0b43", "ccea773"])
def test_a_folder_with_no_record_is_kept_whole(tmp_path, release):
    project = Project(shutil.copytree(RELEASED / release / "project", tmp_path / "project", symlinks=True))
    before = project.contents("results/pumps")
    message = project.refusal("--configfile", "pumps.yaml")
    assert message.startswith("results/pumps: ") and message.endswith("rename the folder, and run again")
    assert project.contents("results/pumps") == before
