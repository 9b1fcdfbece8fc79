"""A run leaves alone a results folder that an earlier release wrote, and says what to do."""

import shutil

import pytest
from released_lab import RELEASED, RELEASES
from workflow_lab import Project

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("release", RELEASES)
def test_an_earlier_releases_folder_is_kept_whole(tmp_path, release):
    project = Project(shutil.copytree(RELEASED / release / "project", tmp_path / "project", symlinks=True))
    before = project.contents("results/pumps")
    message = project.refusal("--configfile", "pumps.yaml")
    assert message.startswith("results/pumps: ") and message.endswith("rename the folder, and run again")
    assert project.contents("results/pumps") == before
