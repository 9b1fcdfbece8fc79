"""The record of what went into a run."""

import hashlib
import json
import platform
import re
from importlib import metadata
from pathlib import Path
from typing import Any

from mtdisparity.io.files import write_lines
from mtdisparity.runtime.fingerprint import code
from mtdisparity.runtime.steps import read_cost
from mtdisparity.text.registry import versions

FORMAT_VERSION = 1


def write_provenance(run: dict[str, Any], provenance_path: Path, steps_path: Path) -> None:
    """`run` is what the workflow knows; this adds what must be read from files and from the machine."""
    costs = [(step, cost) for step, log in run["logs"] if (cost := read_cost(Path(log)))]
    record = {
        "format_version": FORMAT_VERSION,
        "config": run["config"],
        "systems": run["systems"],
        "seeds": run["seeds"],
        "inputs": {name: checksum(Path(path)) for name, path in sorted(run["inputs"].items())},
        "code": {command: code(command) for command in sorted({cost.command for _, cost in costs})},
        "packages": package_versions(),
        "tokenizers": {name: versions(name) for name in run["tokenizers"]},
    }
    rows = [f"{step}\t{cost.seconds}\t{cost.peak_mb}" for step, cost in costs]
    write_lines(steps_path, ["step\tseconds\tpeak_mb", *rows])
    write_lines(provenance_path, [json.dumps(record, indent=2, ensure_ascii=False)])


def checksum(path: Path) -> str:
    """The SHA-256 of a file; for a folder, that of its files' names and checksums."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        listing = "".join(f"{checksum(file)}  {file.relative_to(path).as_posix()}\n" for file in files)
        return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def package_versions() -> dict[str, str]:
    required = [line for line in metadata.requires("mtdisparity") or [] if "extra ==" not in line]
    names = ["mtdisparity", *sorted(re.split(r"[^\w.-]", line)[0] for line in required)]
    return {"python": platform.python_version(), **{name: metadata.version(name) for name in names}}
