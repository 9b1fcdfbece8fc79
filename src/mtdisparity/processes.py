"""Spreading Python code, which threads would only take turns at, over processes."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from mtdisparity.cores import usable_cores

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_PROCESSES = 4
_work: list[Callable[[Any], Any]] = []
"""A worker's function, whose data would cost more to send with each item than the work itself."""


def usable_processes() -> int:
    """One for each core, where they are forked. A spawned process would run the caller's script again.

    A worker has its share of the cores already.
    """
    if multiprocessing.parent_process():
        return 1
    is_forked = multiprocessing.get_all_start_methods()[0] == "fork" and hasattr(os, "sched_getaffinity")
    return usable_cores() if is_forked else 1


def map_in_processes(work: Callable[[Item], Result], items: Iterable[Item], processes: int) -> list[Result]:
    if processes == 1:
        return list(map(work, items))
    with ProcessPoolExecutor(min(processes, MOST_PROCESSES), initializer=_prepare, initargs=(work,)) as pool:
        return list(pool.map(_run, items))


def end_with_parent() -> None:
    """Make this worker exit when its parent does. A killed parent cannot tell its pool to stop."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _prepare(work: Callable[[Any], Any]) -> None:
    end_with_parent()
    threadpool_limits(1)  # Or each worker's matrix products would fight for all the cores.
    _work.append(work)


def _run(item: Any) -> Any:
    return _work[0](item)
