"""A finished job's receipt: what it ran, on what content, and what it made. It lies beside the job's log."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from glob import escape
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.step_logs import read_cost
from mtdisparity.io.versioned import read_record, write_record
from mtdisparity.runtime.checksums import checksum, checksum_of_output

SUFFIX = ".receipt"
# What a system's jobs make, by their logs' folder. A killed run leaves no receipt, nor did the first release.
MADE_FOR_A_SYSTEM = {
    "output": ["outputs/{}.txt"],
    "score": ["scores/{}.json", "scores/{}.segments.tsv"],
    "tuning": ["tuning/{}.tsv"],
}


@dataclass(frozen=True)
class Receipt:
    code: str
    settings: str
    inputs: list[tuple[str, str | None]]
    """Each path and its checksum, in the job's order."""
    outputs: dict[str, str | None]

    def altered_inputs(self) -> set[str]:
        return {path for path, then in self.inputs if then is None or then != checksum(Path(path))}

    def altered_outputs(self) -> set[str]:
        return {path for path, then in self.outputs.items() if then != checksum_of_output(Path(path))}


def read_receipt(log: Path) -> Receipt | None:
    """Nothing if it is missing, damaged or in another format: its job then simply runs again."""
    try:
        content = read_record(log.with_suffix(SUFFIX))
        return Receipt(*(content[field.name] for field in fields(Receipt)))
    except (OSError, InputError, KeyError):
        return None


def write_receipt(log: Path, receipt: Receipt) -> None:
    write_record(log.with_suffix(SUFFIX), asdict(receipt))


def remove_leftovers(results: Path, is_wanted: Callable[[str], bool]) -> None:
    """Remove what jobs made in `results` and is no longer wanted, such as a renamed system's files."""
    for log, made in _finished_jobs(results).items():
        for name in (*made, str(log)):
            if not is_wanted(name) and Path(name).parent.resolve().is_relative_to(results.resolve()):
                _remove(Path(name))
                with suppress(OSError):
                    Path(name).parent.rmdir()  # Only if that has left it empty.
        if not any(map(is_wanted, made)):
            log.with_suffix(SUFFIX).unlink(missing_ok=True)


def _finished_jobs(results: Path) -> dict[Path, list[str]]:
    """Each one's log and outputs."""
    jobs = {
        log: [str(results / pattern.format(log.stem)) for pattern in patterns]
        for folder, patterns in MADE_FOR_A_SYSTEM.items()
        for log in (results / "logs" / folder).glob("*.log")
        if read_cost(log)
    }
    for path in (results / "logs").rglob(f"*{SUFFIX}"):
        log = path.with_suffix(".log")
        jobs[log] = list(receipt.outputs) if (receipt := read_receipt(log)) else jobs.get(log, [])
    return jobs


def remove_scratch(output: Path) -> None:
    """Remove what a killed job had written of `output`."""
    for path in list(output.parent.glob(f".*.partial.{escape(output.name)}")):
        _remove(path)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
