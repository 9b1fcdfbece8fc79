"""A study: one test set and the systems' outputs and scores on it, as `study.json` lists them."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.lines import read_lines, require_same_length

FORMAT_VERSION = 1


@dataclass(frozen=True)
class System:
    name: str
    label: str
    output: Path
    scores: Path
    segment_scores: Path
    tuning_log: Path | None
    published: str | None
    settings: dict[str, Any] | None


@dataclass(frozen=True)
class Study:
    name: str
    title: str
    source_language: str
    target_language: str
    source_path: Path
    reference_paths: list[Path]
    baseline: str
    segmenters: list[str]
    systems: dict[str, System]

    @cached_property
    def source(self) -> list[str]:
        return read_lines(self.source_path)

    @cached_property
    def references(self) -> list[list[str]]:
        return [self._parallel(path) for path in self.reference_paths]

    @cached_property
    def outputs(self) -> dict[str, list[str]]:
        return {name: self._parallel(system.output) for name, system in self.systems.items()}

    @cached_property
    def scores(self) -> dict[str, dict[str, Any]]:
        return {name: read_json(system.scores) for name, system in self.systems.items()}

    @property
    def order(self) -> list[str]:
        """The baseline, then the rest. Of any two systems, the earlier is the pair's baseline."""
        return [self.baseline, *(name for name in self.systems if name != self.baseline)]

    def label(self, name: str) -> str:
        return self.systems[name].label if name in self.systems else name

    def require_system(self, name: str, path: Path, line: int, other_fix: str = "") -> None:
        if name not in self.systems:
            fix = f"correct it to one of {', '.join(self.systems)}{other_fix}"
            raise InputError(f"the system {name!r} is not in this experiment; {fix}", path, line)

    def require_segment(self, segment: int, path: Path, line: int) -> None:
        if segment > len(self.source):
            fix = f"number the test set's lines from 1 to {len(self.source)}"
            raise InputError(f"segment {segment} is out of range; {fix}", path, line)

    def _parallel(self, path: Path) -> list[str]:
        lines = read_lines(path)
        require_same_length({self.source_path: len(self.source), path: len(lines)})
        return lines


def read_json(path: Path) -> dict[str, Any]:
    """A JSON file that an earlier step wrote."""
    try:
        content = json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"this is not JSON ({error}); delete it and run the workflow again", path) from None
    if not isinstance(content, dict) or content.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(f"this is not format version {FORMAT_VERSION}; upgrade mtdisparity", path)
    return content


def load_study(path: Path) -> Study:
    content, folder = read_json(path), path.parent
    try:
        systems = {
            entry["name"]: System(
                entry["name"],
                entry.get("label") or entry["name"],
                folder / entry["output"],
                folder / entry["scores"],
                folder / entry["segment_scores"],
                folder / entry["tuning_log"] if entry.get("tuning_log") else None,
                entry.get("published"),
                entry.get("settings"),
            )
            for entry in content["systems"]
        }
        return Study(
            content["name"],
            content.get("title") or content["name"],
            content["source_language"],
            content["target_language"],
            folder / content["source"],
            [folder / reference for reference in content["references"]],
            content["baseline"],
            content["segmenters"],
            systems,
        )
    except KeyError as error:
        raise InputError(f"the key {error} is missing; give the study.json of a run", path) from None
