"""Stamps, which tell whether the files in a results folder still fit the config and the inputs.

Users' results have no hash in their names. So each job that writes a results folder leaves a stamp in its
logs/, with the hash of its settings and the checksums of the files that it read and wrote.
"""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from mtdisparity.errors import InputError, InputWarning
from mtdisparity.io.checksums import checksum
from mtdisparity.io.files import write_lines
from mtdisparity.io.versioned import read_record, write_record
from mtdisparity.study.folders import content_of
from mtdisparity.study.layout import ANALYSIS, LOGS, SETS

RESULTS = "results"
"""The stage that writes the tables."""
UNFINISHED = f"{LOGS}/unfinished.txt"
"""Lies in a results folder from when a run begins to change it until its tables are written."""


@dataclass(frozen=True)
class Stamp:
    key: str
    """The hash of the job's settings, tools and code."""
    folder: str
    """As the run named it. The paths of the inputs start where that one does."""
    inputs: Mapping[str, str | None]
    outputs: Mapping[str, str | None]
    """By their paths below the folder."""


def stamp_path(folder: Path, stage: str) -> Path:
    return folder / LOGS / f"{stage}.stamp"


def write_stamp(stage: str, stamp: Stamp) -> None:
    write_record(stamp_path(Path(stamp.folder), stage), vars(stamp))


def read_stamp(folder: Path, stage: str) -> Stamp | None:
    """The stage's stamp, or None if it is missing or damaged: its job then runs again."""
    try:
        record = read_record(stamp_path(folder, stage))
        return Stamp(record["key"], record["folder"], record["inputs"], record["outputs"])
    except (OSError, InputError, KeyError):
        return None


def is_current(folder: Path, stage: str, key: str) -> bool:
    """Whether the stage last ran with this key, and all that it read and wrote is still the same."""
    stamp = read_stamp(folder, stage)
    if stamp is None or stamp.key != key or (stage == RESULTS and (folder / UNFINISHED).exists()):
        return False
    return all(checksum(Path(path)) == then for path, then in stamp.inputs.items()) and all(
        content_of(folder / name) == then for name, then in stamp.outputs.items()
    )


def mark_unfinished(folder: Path) -> None:
    if (folder / ANALYSIS).is_dir():
        write_lines(folder / UNFINISHED, ["The tables here are older than the last run."])


def changed_files(checksums: Mapping[str, str | None], start: Path = Path()) -> Iterator[str]:
    """The files with other content now. A result is none the worse for an input that is gone."""
    return (path for path, then in checksums.items() if checksum(start / path) not in (None, then))


def out_of_date(results: Path) -> str | None:
    """Why the tables in a folder are out of date, if they are. Those of `compare` are taken as they are."""
    if any((folder / UNFINISHED).exists() for folder in (results, *results.glob(f"{SETS}/*"))):
        return "the last run did not get as far as the results"
    if not (stamp := read_stamp(results, RESULTS)):
        return None
    named, place = Path(stamp.folder).parts, results.absolute().parts
    if place[-len(named) :] != named:  # The folder has been moved away from its inputs.
        return None
    changed = next(changed_files(stamp.inputs, Path(*place[: -len(named)])), None)
    return changed and f"{changed} has changed"


def warn_if_out_of_date(results: str | PathLike[str]) -> None:
    if reason := out_of_date(Path(results)):
        message = f"the tables in {results} are out of date, as {reason}; run the workflow to its end"
        warnings.warn(message, InputWarning, stacklevel=3)
