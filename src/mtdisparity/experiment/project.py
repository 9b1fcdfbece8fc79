"""Using the workflow outside its repository: `init` and `run`."""

import codecs
import logging
import os
import shutil
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from mtdisparity.errors import InputError
from mtdisparity.experiment.document import read_document
from mtdisparity.shipped import shipped_path

logger = logging.getLogger(__name__)

FILE_OPTIONS = ("--configfile", "--configfiles", "--profile", "--workflow-profile")


def init_project(folder: Path) -> None:
    """Copy the shipped configs to `folder`/config, leaving every file that is already there."""
    source = shipped_path("config")
    for path in sorted(path for path in source.rglob("*") if path.is_file()):
        target = folder / "config" / path.relative_to(source)
        if target.exists():
            logger.info("Kept %s as it is.", target)
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    logger.info("Edit %s (README.md beside it explains every key),", folder / "config" / "config.yaml")
    logger.info("then start `mtdisparity run` in %s.", folder.resolve())


def snakemake_arguments(arguments: Sequence[str]) -> list[str]:
    """The user's arguments, after defaults that they can override, with shipped files found."""
    resolved: list[str] = []
    for word in arguments:
        resolved += word.split("=", 1) if word.partition("=")[0] in FILE_OPTIONS else [word]
    for index, (option, value) in enumerate(pairwise(resolved), 1):
        if option in FILE_OPTIONS and not Path(value).exists() and shipped_path(value).exists():
            resolved[index] = str(shipped_path(value))
    # On a cluster, --cores would cap every job at the size of the submitting machine.
    remote = any(word.startswith(("--profile", "--executor")) or word == "-e" for word in arguments)
    cores = [] if remote or "SNAKEMAKE_PROFILE" in os.environ else ["--cores", "all"]
    return ["--snakefile", str(shipped_path("Snakefile")), *cores, *resolved]


def run_workflow(arguments: Sequence[str]) -> NoReturn:
    resolved = snakemake_arguments(arguments)
    for option, value in pairwise(resolved):
        if option.startswith("--configfile"):
            _require_readable(Path(value))
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *resolved])


def _require_readable(config: Path) -> None:
    """Snakemake reads a config before the workflow does, and would fail with a traceback or with no line."""
    read_document(config)
    if config.read_bytes().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError("Snakemake cannot read UTF-16; save the config as UTF-8", config)
