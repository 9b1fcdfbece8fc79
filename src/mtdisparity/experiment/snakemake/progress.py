"""A Snakemake logger for people: a line a job, then the warnings and results, or a failed job's message."""

import html
import logging
import re
import shlex
import sys
from pathlib import Path
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from mtdisparity.experiment.stamps import RESULTS, is_current, out_of_date
from mtdisparity.io.step_logs import read_messages
from mtdisparity.study import layout

LAST_MESSAGES = 30
STOPPING = ("Terminating processes on user request", "Will exit after finishing")
# Files of judgments are downloaded before any job, to check their systems' names. Snakemake warns of that.
FETCHED_EARLY = "were not present when the DAG was created"
PRINTED = (f"{layout.TABLES}/verdict.md", f"{layout.TABLES}/results.md", f"{layout.SWEEP}/effects.md")

Started = tuple[str, list[str]]
"""A job's message and its logs."""


class LogHandler(LogHandlerBase):
    """Turns Snakemake's events into those lines. Its plugin interface asks for this name."""

    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def __post_init__(self) -> None:
        self.total = self.started = 0
        self.running: dict[int, Started] = {}
        self.failed: dict[int, Started] = {}
        self.warnings: dict[str, str] = {}
        self.errors: list[str] = []
        self.remarks: list[str] = []
        self.results: dict[Path, str] = {}
        self.is_run = False

    def emit(self, record: Any) -> None:
        event = getattr(record, "event", None)
        if event == LogEvent.RUN_INFO and hasattr(record, "stats"):
            self.total, self.is_run = record.stats["total"], True
        elif event == LogEvent.JOB_INFO:
            self._start(record.jobid, (record.rule_msg or record.rule_name, record.log))
        elif event == LogEvent.JOB_FINISHED:
            self._finish(record.job_id)
        elif event == LogEvent.JOB_ERROR:
            self.failed[record.jobid] = self.running.get(record.jobid, (record.rule_name, record.log))
        elif hasattr(record, "results"):
            self.results[Path(record.results)] = record.key
        elif record.levelno >= logging.ERROR:
            self.errors.append(record.getMessage())
        elif FETCHED_EARLY in record.getMessage():
            pass
        elif record.getMessage().startswith("Nothing to be done"):
            self.is_run = True
            _say(record.getMessage())
        elif record.levelno == logging.WARNING:
            _say(record.getMessage())
        else:
            self.remarks.append(record.getMessage())

    def close(self) -> None:
        for warning, message in self.warnings.items():
            _say(f"{warning} [{message}]")
        if any(remark.startswith(STOPPING) for remark in self.remarks):
            _say("Stopped. The same command carries on from here.")
        elif self.failed or self.errors:
            self._explain_failure()
        elif not self.is_run:  # As with --lint or --report.
            for remark in self.remarks:
                _say(remark)
        elif not self.running and self.started >= self.total:
            for folder, key in self.results.items():
                _show_results(folder, key)
        self.__post_init__()  # The logging module closes each handler once more at exit.
        super().close()

    def _start(self, number: int, job: Started) -> None:
        if self.failed.pop(number, None):
            self.errors.clear()
            _say(f"Trying again: {job[0]}")
        else:
            self._count(job[0])
        self.running[number] = job

    def _finish(self, number: int) -> None:
        message, logs = self.running.pop(number, ("", []))
        for line in _messages(logs):
            if line.startswith("warning:"):
                self.warnings.setdefault(line, message)

    def _count(self, message: str) -> None:
        self.started += 1
        if not self.common_settings.quiet:
            _say(f"[{self.started:{len(str(self.total))}}/{self.total}] {message}")

    def _explain_failure(self) -> None:
        messages = {message: _messages(logs)[-LAST_MESSAGES:] for message, logs in self.failed.values()}
        lines = [remark for remark in self.remarks if remark.startswith("Complete log")]
        if not (messages and all(messages.values())):
            lines += self.errors
        for message, logs in self.failed.values():
            lines += ["", f"Failed: {message} (log: {', '.join(logs)})", *messages[message]]
        _say("\n".join(lines).strip())


def _messages(logs: list[str]) -> list[str]:
    return [line for log in logs for line in read_messages(Path(log))]


def _show_results(folder: Path, key: str) -> None:
    """Print the tables only if they are those of this config and these inputs."""
    if not is_current(folder, RESULTS, key):
        if (folder / layout.RESULTS_TSV).exists():
            reason = out_of_date(folder) or "this run did not get as far as the results"
            _say(f"The tables in {folder}/ are out of date, as {reason}.")
        print(f"\nSee {folder}/", flush=True)
        return
    for path in filter(Path.is_file, (folder / name for name in PRINTED)):
        print("", *(_for_terminal(line, folder) for line in path.read_text("utf-8").splitlines()), sep="\n")
    print(f"\nSee {folder / layout.RESULTS_MARKDOWN} and {folder / layout.REPORT}", flush=True)


def _for_terminal(line: str, folder: Path) -> str:
    """Without Markdown's escapes, and with the folder in its commands. A table's rows keep their widths."""
    if line.startswith("|"):
        return line
    plain = html.unescape(re.sub(r"\\(\W|_)", r"\1", line))
    return plain.replace("--results DIR", f"--results {shlex.quote(str(folder))}")


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
