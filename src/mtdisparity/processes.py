"""Spreading Python code, which threads would only take turns at, over processes."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from mtdisparity.cores import limit_cores, usable_cores

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_PROCESSES = 4
LINES_WORTH_A_FORK = 1500


@dataclass
class Task(Generic[Result]):
    """Work whose `result` is computed when it is asked for, unless `in_background` has started it."""

    result: Callable[[], Result]


_tasks: list[Task] = []
"""A worker inherits them, since their data would cost more to send than the work itself."""


def usable_processes() -> int:
    """One for each core, where they are forked. A spawned process would run the caller's script again."""
    is_forked = multiprocessing.get_all_start_methods()[0] == "fork" and hasattr(os, "sched_getaffinity")
    return usable_cores() if is_forked and not multiprocessing.parent_process() else 1


def processes_for(lines: int) -> int:
    """For work on so many lines of output. A fork beside a caller's threads could inherit a held lock."""
    return usable_processes() if lines >= LINES_WORTH_A_FORK and threading.active_count() == 1 else 1


@contextmanager
def in_background(tasks: Sequence[Task], processes: int) -> Iterator[None]:
    """Start the tasks in order, in other processes. Ask for their results within the block."""
    if processes == 1 or not tasks:
        yield
        return
    workers = min(processes, MOST_PROCESSES, len(tasks))
    pool = ProcessPoolExecutor(workers, initializer=_prepare, initargs=([Task(one.result) for one in tasks],))
    try:
        for place, task in enumerate(tasks):
            task.result = pool.submit(_run, place).result
        yield
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_processes(work: Callable[[Item], Result], items: Iterable[Item], processes: int) -> list[Result]:
    tasks = [Task(partial(work, item)) for item in items]
    with in_background(tasks, processes):
        return [task.result() for task in tasks]


def end_with_parent() -> None:
    """Make this worker exit when its parent does. A killed parent cannot tell its pool to stop."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _prepare(tasks: Sequence[Task]) -> None:
    end_with_parent()
    limit_cores(1)
    if os.environ.get("OPENBLAS_NUM_THREADS") != "1":  # Our command sets that, but a notebook does not.
        from threadpoolctl import threadpool_limits

        threadpool_limits(1)  # Or each worker's matrix products would fight for all the cores.
    _tasks[:] = tasks


def _run(place: int) -> object:
    return _tasks[place].result()
