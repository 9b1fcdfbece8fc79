"""Clearing what a killed run leaves behind, so that the next one needs no `--unlock`."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

STATE = Path(".snakemake")


def recover_from_killed_run() -> None:
    """Remove Snakemake's locks if no run in this folder is alive, and mark this one as alive.

    The mark is a lock of the operating system's, which ends with its process however that ends.
    """
    # Where the folder is read-only or has no such locks, Snakemake's own rules apply.
    with suppress(OSError):
        STATE.mkdir(exist_ok=True)
        mark = os.open(STATE / "mtdisparity.alive", os.O_RDWR | os.O_CREAT, 0o666)
        with suppress(BlockingIOError):
            fcntl.flock(mark, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if stale := list(STATE.glob("locks/*.lock")):
                for path in [*stale, *Path("results").rglob(".*.partial.*")]:
                    if path.is_dir():
                        shutil.rmtree(path)
                    else:
                        path.unlink(missing_ok=True)
        fcntl.flock(mark, fcntl.LOCK_SH)
