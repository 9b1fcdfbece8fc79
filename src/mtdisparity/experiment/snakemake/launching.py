"""Running the workflow from any folder."""

import codecs
import logging
import os
import re
import sys
import threading
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from mtdisparity.caches import is_usable, user_cache
from mtdisparity.errors import InputError
from mtdisparity.experiment.document import read_document
from mtdisparity.experiment.locks import STATE
from mtdisparity.experiment.steps import LOG_ONLY
from mtdisparity.shipped import shipped_path

FILE_OPTIONS = ("--configfile", "--configfiles", "--profile", "--workflow-profile")
FULL_OUTPUT = "--full-output"
# Whoever gives one of these wants to read what Snakemake says. Short flags combine, as in -np.
OWN_OUTPUT = re.compile(rf"{FULL_OUTPUT}|--dry-?run|--printshellcmds|--verbose|--logger|-[Ffknpq]*[np]\w*")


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
    if not (remote or "SNAKEMAKE_PROFILE" in os.environ):
        resolved = ["--resources", "--cores", "all", *resolved]
        # Local jobs take turns at one GPU. Snakemake reads only the last --resources, and its last `gpu`.
        last = max(index for index, word in enumerate(resolved) if word in ("--resources", "--res"))
        resolved.insert(last + 1, "gpu=1")
    return ["--snakefile", str(shipped_path("Snakefile")), *resolved]


def run_workflow(arguments: Sequence[str]) -> None:
    """Snakemake ends the process, with its own status."""
    resolved = snakemake_arguments([word for word in arguments if word != FULL_OUTPUT])
    for option, value in pairwise(resolved):
        if option.startswith("--configfile"):
            _require_readable(Path(value))
    if not is_usable(user_cache() / "snakemake"):
        os.environ["XDG_CACHE_HOME"] = str((STATE / "cache").absolute())
    logging.getLogger().handlers.clear()  # Snakemake has its own, and would say everything twice.
    if not any(OWN_OUTPUT.fullmatch(word.partition("=")[0]) for word in arguments):
        resolved = [*_brief_logger(), *resolved]
    # Snakemake copies the command line into its log, and a value of --config may hold a key.
    sys.argv = [re.sub(r"(?s)=.*", "=...", word) for word in sys.argv]

    from snakemake.cli import main

    try:
        main(resolved)
    finally:
        # Snakemake's scheduler leaves a timer behind, for which Python would wait a second before it exits.
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()


def _brief_logger() -> list[str]:
    from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry

    from mtdisparity.experiment.snakemake import progress

    LoggerPluginRegistry().register_plugin("mtdisparity", progress)
    os.environ[LOG_ONLY] = "1"
    return ["--logger", "mtdisparity"]


def _require_readable(config: Path) -> None:
    """Snakemake reads a config before the workflow does, and would fail with a traceback or with no line."""
    read_document(config)
    if config.read_bytes().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError("Snakemake cannot read UTF-16; save the config as UTF-8", config)
