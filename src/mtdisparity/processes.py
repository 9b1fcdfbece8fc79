"""Spreading Python code, which threads would only take turns at, over processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.process import BaseProcess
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


_waiting: dict[int, Task] = {}
"""A worker's tasks. It inherits them, since their data would cost more to send than the work itself."""
_running: list[Task] = []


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
    if not (pool := _pool_for(tasks, min(processes, MOST_PROCESSES))):
        yield
        return
    workers = _start(pool, tasks)
    try:
        yield
    except BrokenProcessPool:
        raise OSError("a worker process was killed; it may have run out of memory") from None
    except BaseException:
        # Bad input is reported at once. Killing a worker could leave half a result in the pool's pipe.
        for worker in workers:
            if worker.pid and worker.is_alive():
                with suppress(ProcessLookupError):
                    os.kill(worker.pid, signal.SIGINT)
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_processes(work: Callable[[Item], Result], items: Iterable[Item], processes: int) -> list[Result]:
    tasks = [Task(partial(work, item)) for item in items]
    with in_background(tasks, processes if len(tasks) > 1 else 1):  # A fork gains nothing for one item.
        return [task.result() for task in tasks]


def end_with_parent() -> None:
    """Make this worker exit when its parent does. A killed parent cannot tell its pool to stop."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _pool_for(tasks: Sequence[Task], processes: int) -> ProcessPoolExecutor | None:
    if processes == 1 or not tasks:
        return None
    copies, forking = [Task(one.result) for one in tasks], multiprocessing.get_context("fork")
    try:
        return ProcessPoolExecutor(min(processes, len(tasks)), forking, _prepare, (copies,))
    except (OSError, NotImplementedError):  # Some sandboxes have no semaphores.
        return None


def _start(pool: ProcessPoolExecutor, tasks: Sequence[Task]) -> set[BaseProcess]:
    """Returns the workers. An interrupt is held back until they are ready for it."""
    others, mask = (
        set(multiprocessing.active_children()),
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]),
    )
    try:
        for place, task in enumerate(tasks):
            task.result = pool.submit(_run, place).result
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return set(multiprocessing.active_children()) - others


def _prepare(tasks: Sequence[Task]) -> None:
    end_with_parent()
    limit_cores(1)
    if os.environ.get("OPENBLAS_NUM_THREADS") != "1":  # Our command sets that, but a notebook does not.
        from threadpoolctl import threadpool_limits

        threadpool_limits(1)  # Or each worker's matrix products would fight for all the cores.
    _waiting.update(enumerate(tasks))
    signal.signal(signal.SIGINT, _give_up)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def _give_up(*_: object) -> None:
    """Fail the task at hand and all later ones. An idle worker waits for the pool to end it, in silence."""
    _waiting.clear()
    if _running:
        _running.clear()
        raise KeyboardInterrupt


def _run(place: int) -> object:
    if not (task := _waiting.get(place)):
        raise KeyboardInterrupt
    _running.append(task)
    try:
        return task.result()
    finally:
        _running.clear()
