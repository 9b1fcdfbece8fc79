"""Running one step of the workflow, with its messages in a log and on the terminal, and its cost measured."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

COST = re.compile(r"\$ mtdisparity (\S+).*\n# finished in ([\d.]+) s, peak memory (\d+) MB\n", re.DOTALL)
MAXRSS_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Cost(NamedTuple):
    command: str
    seconds: float
    peak_mb: int
    """Of the step's largest process."""


def run_step(arguments: Sequence[str], log_path: Path, label: str) -> int:
    log_path.parent.mkdir(parents=True, exist_ok=True)
    start = time.monotonic()
    with log_path.open("w", encoding="utf-8", errors="backslashreplace", buffering=1) as log:
        log.write(f"$ mtdisparity {shlex.join(arguments)}\n")
        command = [sys.executable, "-P", "-m", "mtdisparity", *arguments]
        child = subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        assert child.stderr is not None
        for line in filter(None, map(str.rstrip, child.stderr)):
            log.write(f"{line}\n")
            print(f"[{label}] {line}", file=sys.stderr, flush=True)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode < 0:
            cause = signal.Signals(-child.returncode).name
            message = f"stopped by {cause}" + (
                "; it may have run out of memory" if cause == "SIGKILL" else ""
            )
            log.write(f"{message}\n")
            print(f"[{label}] {message}", file=sys.stderr)
            return 128 - child.returncode
        if child.returncode == 0:
            seconds, peak = time.monotonic() - start, usage.ru_maxrss // MAXRSS_A_MEGABYTE
            log.write(f"# finished in {seconds:.2f} s, peak memory {peak} MB\n")
        return child.returncode


def read_cost(log_path: Path) -> Cost | None:
    """Nothing if the log is gone, or its step did not finish."""
    match = COST.fullmatch(log_path.read_text(encoding="utf-8")) if log_path.is_file() else None
    return Cost(match[1], float(match[2]), int(match[3])) if match else None
