"""One run at a time in a folder. The locks are the operating system's, so they end with their process."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from mtdisparity.errors import InputError

STATE = Path(".snakemake/mtdisparity")
RUN_LOCK = STATE / "run.lock"
JOBS_LOCK = STATE / "jobs.lock"


def claim_folder() -> bool:
    """Hold the folder until this process ends. False on a file system without locks."""
    STATE.mkdir(parents=True, exist_ok=True)
    try:
        _lock(RUN_LOCK, "another run is at work in it; wait for that to end, or stop it")
        os.close(_lock(JOBS_LOCK, "a job of an earlier run is still at work; wait for it to end, or stop it"))
    except OSError:
        return False
    return True


def mark_job_alive() -> None:
    """Until this process and its forks end. A job may outlive its run, as it does on a cluster."""
    with suppress(OSError):
        fcntl.flock(os.open(JOBS_LOCK, os.O_RDONLY), fcntl.LOCK_SH)


def _lock(path: Path, cause: str) -> int:
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(f"this folder is busy: {cause}", Path.cwd()) from None
    return descriptor
