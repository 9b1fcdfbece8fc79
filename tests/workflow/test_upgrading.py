"""A run in a folder that an earlier release left replaces that release's files, and no others."""

import shutil

import pytest
import yaml
from released_lab import RELEASED, RELEASES
from workflow_lab import Project

pytestmark = pytest.mark.slow

MINE = ("analysis/mine.tsv", "tables/draft.tex", "paper/draft.tex", "outputs/third.txt", "scores/notes.json")


@pytest.mark.parametrize("release", RELEASES)
def test_the_users_files_outlast_an_upgrade(tmp_path, release):
    project = Project(shutil.copytree(RELEASED / release / "project", tmp_path / "project"))
    for name in MINE:
        project.write(f"results/pumps/{name}", "mine")
    config = yaml.safe_load(project.read("pumps.yaml"))
    project.write("pumps.yaml", config | {"metrics": ["chrf"]})
    project.run("results/pumps/results.tsv", "--configfile", "pumps.yaml")
    assert [project.read(f"results/pumps/{name}") for name in MINE] == ["mine"] * len(MINE)
    assert "bleu" not in project.rows("results/pumps/results.tsv")[0]
    assert not [
        path
        for pattern in ("ter", "*-ter.*", "*.edited")
        for path in project.folder.glob(f"results/**/{pattern}")
    ]
