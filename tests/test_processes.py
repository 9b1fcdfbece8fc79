"""Work in other processes ends cleanly, whatever goes wrong."""

import os
import signal
import subprocess
import sys
import time

import pytest

from mtdisparity import processes
from mtdisparity.errors import InputError
from mtdisparity.options import OptionError
from mtdisparity.processes import Task, in_background, map_in_processes

FOR_EVER = 600


def python(script, **options):
    start = "import time; from mtdisparity.processes import map_in_processes\n"
    return subprocess.Popen([sys.executable, "-c", start + script], stdout=subprocess.PIPE, **options)


def test_results_come_in_order_from_other_processes():
    found = map_in_processes(lambda item: (item, os.getpid()), range(9), 2)
    assert [item for item, _ in found] == list(range(9))
    assert os.getpid() not in {worker for _, worker in found}


def test_bad_input_stops_the_workers_and_is_not_kept_waiting(capfd):
    tasks = [Task(lambda: time.sleep(FOR_EVER)) for _ in range(6)]
    with pytest.raises(InputError), in_background(tasks, 2):
        raise InputError("bad")
    assert capfd.readouterr().err == ""


def test_a_workers_error_reaches_the_caller_whole():
    def refuse(item):
        raise OptionError(("judgments", item), "wrong", "en-de")

    with pytest.raises(OptionError) as caught:
        map_in_processes(refuse, [0, 1], 2)
    assert (caught.value.key, caught.value.cause, caught.value.set_name) == (
        ("judgments", 0),
        "wrong",
        "en-de",
    )


def test_a_killed_worker_is_an_error_with_a_cause():
    with pytest.raises(OSError, match="run out of memory"):
        map_in_processes(lambda _: os.kill(os.getpid(), signal.SIGKILL), [0, 1], 2)


def test_an_interrupt_ends_busy_and_idle_workers_in_silence():
    script = (
        "def work(seconds): print(flush=True); time.sleep(seconds)\n"
        f"try: map_in_processes(work, [{FOR_EVER}, 0], 2)\n"
        "except KeyboardInterrupt: print('stopped')"
    )
    # A test runner in the background may have started with interrupts ignored.
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n" + script
    with python(script, stderr=subprocess.PIPE, start_new_session=True) as parent:
        assert parent.stdout.read(2) == b"\n\n"
        os.killpg(parent.pid, signal.SIGINT)
        assert parent.communicate(timeout=60) == (b"stopped\n", b"")


def test_a_callers_way_of_starting_processes_is_neither_used_nor_fixed():
    script = (
        "import multiprocessing\n"
        "print(map_in_processes(lambda item: -item, [1, 2], 2))\n"
        "multiprocessing.set_start_method('spawn')\n"
        "print(map_in_processes(lambda item: -item, [1, 2], 2))"
    )
    with python(script) as parent:
        assert parent.communicate(timeout=60)[0] == b"[-1, -2]\n" * 2


def test_the_work_is_done_here_if_the_system_has_no_semaphores(monkeypatch):
    def refuse(*_):
        raise OSError(38, "Function not implemented")

    monkeypatch.setattr(processes, "ProcessPoolExecutor", refuse)
    assert map_in_processes(lambda _: os.getpid(), [0, 1], 2) == [os.getpid()] * 2


def test_one_item_needs_no_other_process():
    assert map_in_processes(lambda _: os.getpid(), [0], 2) == [os.getpid()]
