"""The record of what went into a study. It holds no key, no judge's name and none of the user's folders."""

import platform
import re
from collections.abc import Mapping
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from mtdisparity.io.checksums import checksum, code_checksum
from mtdisparity.io.secrets import concealed, without_folders
from mtdisparity.io.segments import locate
from mtdisparity.io.step_logs import read_cost
from mtdisparity.io.tidy import write_rows
from mtdisparity.io.versioned import write_record
from mtdisparity.study.layout import PROVENANCE, STEPS
from mtdisparity.study.model import Study
from mtdisparity.text.registry import versions

Step = tuple[str, float, int]
"""Its name, seconds, and peak memory in MB."""


def write_provenance(study: Study, folder: Path) -> tuple[dict[str, Any], list[Step]]:
    """Write the record and the costs of the steps, and return both."""
    record, steps = provenance(study), steps_of(study)
    write_record(folder / PROVENANCE, record)
    if steps:
        write_rows(folder / STEPS, [("step", "seconds", "peak_mb"), *steps])
    return record, steps


def provenance(study: Study) -> dict[str, Any]:
    """The content of provenance.json."""
    given = study.specification
    known = given.context.provenance
    config = _plain(given.as_values() | {"baseline": study.baseline, "segmenters": study.segmenters})
    del config["context"]
    config, aliases = _without_judges(config | known.get("config", {}))
    inputs: dict[str, str | None] = {}
    named = known["inputs"] if "inputs" in known else {file: file for file in given.files()}
    for name, path in sorted(named.items()):
        shown = aliases.get(path) or without_folders(name)
        inputs[f"{shown} ({len(inputs) + 1})" if shown in inputs else shown] = checksum(locate(path)[0])
    return {
        "config": without_folders(concealed(config)),
        "systems": without_folders(concealed(known.get("systems", {}))),
        "seeds": known.get("seeds", {}),
        "inputs": inputs,
        "code": code_checksum(),
        "packages": package_versions(),
        "tokenizers": {
            concealed(name): versions(name)
            for name in sorted({*known.get("tokenizers", ()), *study.segmenters})
        },
    }


def steps_of(study: Study) -> list[Step]:
    """The workflow's steps that have finished."""
    logs = study.specification.context.provenance.get("logs", ())
    return [(step, cost.seconds, cost.peak_mb) for step, log in logs if (cost := read_cost(Path(log)))]


@cache
def package_versions() -> dict[str, str]:
    required = [line for line in metadata.requires("mtdisparity") or [] if "extra ==" not in line]
    names = ["mtdisparity", *sorted(re.split(r"[^\w.-]", line)[0] for line in required)]
    return {"python": platform.python_version(), **{name: metadata.version(name) for name in names}}


def _plain(value: Any) -> Any:
    """Without the keys that are not set, and with a note in place of the API's lists and frames."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return list(map(_plain, value))
    return value if isinstance(value, str | int | float) else "in memory"


def _without_judges(config: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The config, and the aliases in it of the judgments' files: a sheet is often named after its judge."""
    aliases: dict[str, str] = {}
    judgments = []
    for entry in config["judgments"]:
        paths = [aliases.setdefault(path, f"judgments file {len(aliases) + 1}") for path in entry["path"]]
        judgments.append(entry | {"path": paths} | _withheld(entry, "judges"))
    human = config["human"] | _withheld(config["human"], "exclude_judges")
    return dict(config, judgments=judgments, human=human), aliases


def _withheld(section: Mapping[str, Any], key: str) -> dict[str, list[str]]:
    return {key: ["withheld"] * len(section[key])} if key in section else {}
