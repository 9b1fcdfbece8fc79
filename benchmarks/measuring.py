"""Running a whole process and measuring it.

A child starts with its parent's peak memory, so the benchmarks import nothing large before they are done.
"""

import argparse
import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from typing import IO, NamedTuple

THREADS = 2
TABLES = {"phrase_table": "phrases.gz", "reordering_table": "reordering.gz"}
Argument = str | int | Path


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def then(self, other: "Cost") -> "Cost":
        return Cost(
            self.seconds + other.seconds,
            self.cpu_seconds + other.cpu_seconds,
            max(self.megabytes, other.megabytes),
        )

    def times(self, other: "Cost") -> list[str]:
        """How many times as long as `other` this took, by the clock and by CPU time."""
        return [f"{self.seconds / other.seconds:.1f}", f"{self.cpu_seconds / other.cpu_seconds:.1f}"]

    def cells(self) -> list[str]:
        return [f"{self.seconds:.2f}", f"{self.cpu_seconds:.2f}", f"{self.megabytes:.0f}"]


def measure(*command: Argument, stdin: Path | str = os.devnull, stdout: Path | str = os.devnull) -> Cost:
    """The memory is that of the largest process among the command and its children."""
    with ExitStack() as files:
        source, sink = (
            files.enter_context(Path(stdin).open("rb")),
            files.enter_context(Path(stdout).open("wb")),
        )
        log, start = files.enter_context(tempfile.TemporaryFile()), time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdin=source, stdout=sink, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{process.args} failed:\n{log.read()[-2000:].decode(errors='replace')}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


class Install:
    """An install of mtdisparity. Calling it runs a subcommand, with `nbest_file=x` for `--nbest-file x`."""

    def __init__(self, name: str, *command: Argument) -> None:
        self.name, self._command = name, command

    def __call__(
        self, subcommand: str, *switches: str, stdout: Path | str = os.devnull, **options: Argument
    ) -> Cost:
        if subcommand not in ("compare", "compile", "ini", "init", "run", "score"):
            options = {"threads": THREADS, **options}
        flags = [part for name, value in options.items() for part in (f"--{name.replace('_', '-')}", value)]
        return measure(*self._command, subcommand, *switches, *flags, stdout=stdout)

    def has(self, subcommand: str, flag: str) -> bool:
        self(subcommand, "--help", stdout="help")
        return flag in Path("help").read_text().split()


ours = Install("mtdisparity", sys.executable, "-m", "mtdisparity")


def add_other(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--other",
        type=lambda text: Install("the other install", absolute(text)),
        metavar="PROGRAM",
        help="the `mtdisparity` program of another install, such as an earlier release, as a peer",
    )


def median(costs: Sequence[Cost]) -> Cost:
    return sorted(costs)[len(costs) // 2]


def alternate(runs: Mapping[str, Callable[[], Cost]], repeats: int) -> dict[str, Cost]:
    """Each one's median. They take turns, so that a busy spell on the machine slows them alike."""
    rounds = [[run() for run in runs.values()] for _ in range(repeats)]
    return dict(zip(runs, map(median, zip(*rounds, strict=True)), strict=True))


def find_peer(install: Path | None, flag: str, *names: str) -> Path | None:
    """The first of these files that an install has. Without one, say that it is skipped."""
    for path in [install / name for name in names if install]:
        if path.is_file():
            return path
    reason = f"it is not in {install}" if install else f"give its install with {flag}"
    print(f"skipped {Path(names[0]).name}: {reason}", flush=True)
    return None


def absolute(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"there is no {text}")
    return Path(text).resolve()


@contextmanager
def scratch_folder() -> Iterator[None]:
    """Work in an empty folder, with the engine compiled."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        ours("compile")
        yield


def open_text(path: Path) -> IO[str]:
    return gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8")


def unpack(name: str, *paths: Path) -> str:
    """Join files into a plain one, which every peer can read."""
    with Path(name).open("w", encoding="utf-8") as joined:
        for path in paths:
            with open_text(path) as part:
                shutil.copyfileobj(part, joined)
    return name


def print_header(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n{'|---' * len(names)}|", flush=True)


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
