"""A step's log: its command, its messages and, if it finished, its cost."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

LAST_LINE = re.compile(r"# finished in ([\d.]+) s, peak memory (\d+) MB")


class Cost(NamedTuple):
    seconds: float
    peak_mb: int
    """Of the step's largest process."""


def command_line(arguments: Sequence[str]) -> str:
    return f"$ mtdisparity {shlex.join(arguments)}"


def cost_line(seconds: float, peak_mb: int) -> str:
    return f"# finished in {seconds:.2f} s, peak memory {peak_mb} MB"


def read_cost(log_path: Path) -> Cost | None:
    """The step's time and memory, or None if the log is gone or the step did not finish."""
    last = LAST_LINE.fullmatch((_lines(log_path) or [""])[-1])
    return Cost(float(last[1]), int(last[2])) if last else None


def read_messages(log_path: Path) -> list[str]:
    return [line for line in _lines(log_path)[1:] if not LAST_LINE.fullmatch(line)]


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8", errors="replace").splitlines() if path.is_file() else []
