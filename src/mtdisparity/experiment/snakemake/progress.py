"""A Snakemake logger for people: a line a job, then the warnings and results, or a failed job's message."""

import html
import logging
import re
import shlex
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from mtdisparity.experiment.stamps import RESULTS, is_current, out_of_date
from mtdisparity.io.secrets import redacted
from mtdisparity.io.step_logs import read_messages
from mtdisparity.study import layout

LAST_MESSAGES = 30
STOPPING = ("Terminating processes on user request", "Will exit after finishing")
# Files of judgments are downloaded before any job, to check their systems' names. Snakemake warns of that.
FETCHED_EARLY = "were not present when the DAG was created"
PRINTED = (f"{layout.TABLES}/verdict.md", f"{layout.TABLES}/results.md", f"{layout.SWEEP}/effects.md")
# After a cluster's reason for a failure come the whole job script, or advice to read the logs.
AFTER_REASON = re.compile(r"sbatch call:|For further error details")
SLURMS_LINE = re.compile(r"^(srun|slurmstepd)\b|\*\*\* (JOB|STEP) |oom.kill")


@dataclass
class Job:
    """A job that has been started, or submitted to a cluster."""

    message: str
    logs: list[str]
    reason: str = ""
    """Why it failed, in the cluster's words."""
    cluster_logs: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.earlier_dates = {log: _date_of(log) for log in self.logs}

    def written_logs(self) -> list[str]:
        """The logs of this attempt. A job that never left the queue still has those of an earlier one."""
        return [log for log in self.logs if _date_of(log) not in (None, self.earlier_dates[log])]

    def messages(self) -> list[str]:
        return [line for log in self.written_logs() for line in read_messages(Path(log))]

    def failure(self) -> list[str]:
        """The lines that explain its failure, with its own messages last."""
        logs, own = self.written_logs(), self.messages()[-LAST_MESSAGES:]
        lines = [f"Failed: {self.message}" + (f" (log: {', '.join(logs)})" if logs else "")]
        lines += self.reason.splitlines()
        for log in filter(Path.is_file, map(Path, self.cluster_logs)):
            said = redacted(log.read_text("utf-8", errors="replace")).splitlines()
            shown = list(filter(SLURMS_LINE.search, said)) if own else said
            lines += [f"The cluster's log: {log}", *(f"    {line}" for line in shown[-LAST_MESSAGES:])]
        return lines + own


class LogHandler(LogHandlerBase):
    """Turns Snakemake's events into those lines. Its plugin interface asks for this name."""

    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def __post_init__(self) -> None:
        self.total = self.started = 0
        self.running: dict[int, Job] = {}
        self.failed: dict[int, Job] = {}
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
            self._start(record.jobid, Job(record.rule_msg or record.rule_name, record.log))
        elif event == LogEvent.JOB_FINISHED:
            self._finish(record.job_id)
        elif event == LogEvent.JOB_ERROR:
            self._fail(record)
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

    def _start(self, number: int, job: Job) -> None:
        if self.failed.pop(number, None):
            self.errors.clear()
            _say(f"Trying again: {job.message}")
        else:
            self._count(job.message)
        self.running[number] = job

    def _finish(self, number: int) -> None:
        if job := self.running.pop(number, None):
            for line in job.messages():
                if line.startswith("warning:"):
                    self.warnings.setdefault(line, job.message)

    def _fail(self, record: Any) -> None:
        """Snakemake reports a failure once more as it ends, without the cluster's reason and log."""
        job = self.running.get(record.jobid) or Job(record.rule_name, record.log)
        if record.jobid not in self.failed:
            job.reason = AFTER_REASON.split(record.rule_msg or "")[0].strip()
            job.cluster_logs = [log for log in record.log if log not in job.logs]
            self.failed[record.jobid] = job

    def _count(self, message: str) -> None:
        self.started += 1
        if not self.common_settings.quiet:
            _say(f"[{self.started:{len(str(self.total))}}/{self.total}] {message}")

    def _explain_failure(self) -> None:
        lines = [remark for remark in self.remarks if remark.startswith("Complete log")]
        if not (self.failed and all(job.reason or job.messages() for job in self.failed.values())):
            lines += self.errors
        for job in self.failed.values():
            lines += ["", *job.failure()]
        _say("\n".join(lines).strip())


def _date_of(path: str) -> int | None:
    return Path(path).stat().st_mtime_ns if Path(path).is_file() else None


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
