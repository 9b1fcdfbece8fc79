"""The record of what went into a run. It holds no key, no judge's name and none of the user's folders."""

import json
import platform
import re
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from mtdisparity.io.files import write_lines
from mtdisparity.io.secrets import concealed, without_folders
from mtdisparity.io.step_logs import read_cost
from mtdisparity.io.tidy import write_rows
from mtdisparity.runtime.content.checksums import checksum
from mtdisparity.runtime.content.fingerprint import code
from mtdisparity.text.registry import versions

FORMAT_VERSION = 1


def provenance(run: Mapping[str, Any], commands: Iterable[str]) -> dict[str, Any]:
    """Add to what the caller knows of a run what must be read from files and from the machine.

    `run` has `config` and `inputs` (paths by name), and may have `tokenizers`, `systems` and `seeds`.
    """
    config, aliases = _without_judges(run["config"])
    inputs: dict[str, str | None] = {}
    for name, path in sorted(run["inputs"].items()):
        shown = aliases.get(name) or without_folders(name)
        inputs[f"{shown} ({len(inputs) + 1})" if shown in inputs else shown] = checksum(Path(path))
    return {
        "format_version": FORMAT_VERSION,
        "config": without_folders(concealed(config)),
        "systems": without_folders(concealed(run.get("systems", {}))),
        "seeds": run.get("seeds", {}),
        "inputs": inputs,
        "code": {command: code(command) for command in sorted(set(commands))},
        "packages": package_versions(),
        "tokenizers": {concealed(name): versions(name) for name in run.get("tokenizers", [])},
    }


def write_provenance(run: Mapping[str, Any], provenance_path: Path, steps_path: Path) -> None:
    """`run` may also have `logs`: each step's name, and the log that tells its command and cost."""
    costs = [(step, cost) for step, log in run.get("logs", []) if (cost := read_cost(Path(log)))]
    record = provenance(run, (cost.command for _, cost in costs))
    rows = [(step, cost.seconds, cost.peak_mb) for step, cost in costs]
    write_rows(steps_path, [("step", "seconds", "peak_mb"), *rows])
    write_lines(provenance_path, [json.dumps(record, indent=2, ensure_ascii=False)])


def _without_judges(config: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The config, and the aliases in it of the judgments' files: a sheet is often named after its judge."""
    aliases: dict[str, str] = {}
    judgments = []
    for entry in config.get("judgments", ()):
        paths = [entry["path"]] if isinstance(entry["path"], str) else entry["path"]
        hidden = {"path": [aliases.setdefault(path, f"judgments file {len(aliases) + 1}") for path in paths]}
        judgments.append(entry | hidden | _withheld(entry, "judges"))
    shown = dict(config, judgments=judgments) if judgments else dict(config)
    if human := config.get("human"):
        shown["human"] = human | _withheld(human, "exclude_judges")
    return shown, aliases


def _withheld(section: Mapping[str, Any], key: str) -> dict[str, list[str]]:
    return {key: ["withheld"] * len(section[key])} if key in section else {}


def package_versions() -> dict[str, str]:
    required = [line for line in metadata.requires("mtdisparity") or [] if "extra ==" not in line]
    names = ["mtdisparity", *sorted(re.split(r"[^\w.-]", line)[0] for line in required)]
    return {"python": platform.python_version(), **{name: metadata.version(name) for name in names}}
