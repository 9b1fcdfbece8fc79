"""One run at a time in a folder. The locks are the operating system's, so they end with their process."""

import fcntl
import os
import uuid
from contextlib import suppress
from pathlib import Path

from mtdisparity.errors import InputError

STATE = Path(".snakemake/mtdisparity")
RUN_LOCK = STATE / "run.lock"
JOBS_LOCK = STATE / "jobs.lock"
LATEST_RUN = STATE / "latest-run.txt"
RUN_ID = "MTDISPARITY_RUN_ID"
"""The environment variable that tells a job which run it belongs to."""


def claim_folder() -> bool:
    """Hold the folder until this process ends. False on a file system without locks."""
    STATE.mkdir(parents=True, exist_ok=True)
    jobs_lock = None
    with suppress(OSError):
        _lock(RUN_LOCK, "another run is at work in it; wait for that to end, or stop it")
        jobs_lock = _lock(
            JOBS_LOCK, "a job of an earlier run is still at work; wait for it to end, or stop it"
        )
    # Written under the jobs' lock, so that no earlier run's job can start in between.
    os.environ[RUN_ID] = uuid.uuid4().hex
    LATEST_RUN.write_text(os.environ[RUN_ID], encoding="utf-8")
    if jobs_lock is None:
        return False
    os.close(jobs_lock)
    return True


def join_run() -> None:
    """Mark a cluster job alive, or refuse it if another run has begun while it waited in the queue."""
    mark_job_alive()
    if RUN_ID in os.environ and LATEST_RUN.exists() and LATEST_RUN.read_text("utf-8") != os.environ[RUN_ID]:
        raise InputError("this job's run has ended, and a later run has taken over the folder", Path.cwd())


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
