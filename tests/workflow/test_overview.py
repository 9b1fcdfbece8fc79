import re
from importlib.metadata import version

import pytest

from mtdisparity.cli import main
from mtdisparity.cli.overview import NAMES


def printed_by(option, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([option])
    return capsys.readouterr().out


def test_help_lists_commands_by_task_and_the_plumbing_on_request(capsys):
    brief, full = (printed_by(option, capsys) for option in ("--help", "--help-all"))
    assert re.findall(r"^(\w+):$", brief, re.MULTILINE) == [
        "experiment",
        "evaluate",
        "judge",
        "engine",
        "options",
    ]
    assert "  run " in brief and "  shard " not in brief
    assert sorted(re.findall(r"^  ([a-z][\w-]*) ", full, re.MULTILINE)) == sorted(NAMES)


def test_version(capsys):
    assert printed_by("--version", capsys) == f"mtdisparity {version('mtdisparity')}\n"


def test_run_has_a_short_help_that_says_how_to_see_snakemakes(capsys):
    assert main(["run", "--cores", "2", "-h"]) == 0
    brief = capsys.readouterr().out
    assert len(brief.splitlines()) < 25 and "--help-all" in brief
