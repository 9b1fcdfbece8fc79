"""Running one step of the workflow, with its messages in a log and on the terminal, and its cost measured."""

import atexit
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from mtdisparity.experiment.locks import mark_job_alive
from mtdisparity.io.checksums import checksum
from mtdisparity.io.secrets import redacted
from mtdisparity.io.step_logs import command_line, cost_line

MAXRSS_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10
LOG_ONLY = "MTDISPARITY_LOG_ONLY"
"""An environment variable that keeps everything a step prints off the terminal."""

Command = Callable[[Sequence[str]], int]


def run_step(
    run_command: Command, arguments: Sequence[str], log_path: Path, label: str, checksums: Mapping[str, str]
) -> int:
    """Run a command in a fork, so that Python starts once and a process is left to report a kill.

    The job's folder is named after the `checksums` of its inputs, so other content must not fill it.
    """
    mark_job_alive()
    log_path.parent.mkdir(parents=True, exist_ok=True)
    is_shown = LOG_ONLY not in os.environ
    start = time.monotonic()
    with log_path.open("w", encoding="utf-8", errors="backslashreplace", buffering=1) as log:

        def say(line: str) -> None:
            print(line, file=log)
            if is_shown:
                print(f"[{label}] {line}", file=sys.stderr, flush=True)

        print(command_line(arguments), file=log)
        for path in (path for path, then in checksums.items() if checksum(Path(path)) != then):
            say(f"mtdisparity: error: {path} has changed since the run began; run the same command again")
            return 1
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            os.close(reading)
            for stream in (2,) if is_shown else (1, 2):
                os.dup2(writing, stream)
            os.close(writing)
            _run_and_exit(run_command, arguments)
        os.close(writing)
        signal.signal(signal.SIGTERM, lambda *_: os.kill(child, signal.SIGTERM))
        with os.fdopen(reading, encoding="utf-8", errors="replace") as messages:
            for line in filter(None, map(str.rstrip, messages)):
                say(redacted(line))
        _, ending, usage = os.wait4(child, 0)
        status = os.waitstatus_to_exitcode(ending)
        if status < 0:
            cause = signal.Signals(-status)
            say(f"stopped by {cause.name}{'; it may have run out of memory' * (cause == signal.SIGKILL)}")
            return 128 + cause
        if status == 0:
            print(cost_line(time.monotonic() - start, usage.ru_maxrss // MAXRSS_A_MEGABYTE), file=log)
        return status


def _run_and_exit(run_command: Command, arguments: Sequence[str]) -> NoReturn:
    """End as a forked `multiprocessing` process does: tidily, but never by returning to the caller."""
    status = 1
    atexit._clear()
    try:
        status = run_command(arguments)
    except SystemExit as refusal:
        status = refusal.code if isinstance(refusal.code, int) else 1
    except BaseException:
        traceback.print_exc()
    finally:
        try:
            atexit._run_exitfuncs()
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(status)
