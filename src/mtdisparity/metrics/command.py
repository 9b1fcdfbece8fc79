"""Any program as a metric: JSON Lines of source, output and references in, a score a line out."""

import json
import logging
import math
import os
import subprocess
import time
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.checksums import digest
from mtdisparity.io.secrets import conceal_command, redacted, reveal
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.costly import CostlyMetric, InvalidScores, Item, Results
from mtdisparity.metrics.segment_cache import Result
from mtdisparity.text.registry import COMMAND_PREFIX, require_programs

logger = logging.getLogger(__name__)

SECONDS_TO_START, SECONDS_AN_OUTPUT = 600, 10
SECONDS_BETWEEN_READS = 0.05
NO_SCORE = ("none", "null")


@dataclass(frozen=True)
class Command(CostlyMetric):
    command: str = ""
    """Once the metric is made, only a reference to it; `shell_line` has the text."""
    lower_is_better: bool = False
    timeout: float = 0.0
    """In seconds. By default it grows with the number of outputs."""

    reads = ()
    also_reads = ("source", "references")
    scale = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "command", conceal_command(self.command))
        if not self.timeout >= 0:
            raise InputError(f"the metric {self.name} needs a timeout above 0 seconds")

    @property
    def direction(self) -> int:
        return -1 if self.lower_is_better else 1

    def require_installed(self) -> None:
        try:
            require_programs(COMMAND_PREFIX + self.command)
        except InputError as error:
            raise InputError(f"the metric {self.name}: {error}") from None

    def shell_line(self) -> str:
        return reveal(self.command)

    def cache_version(self) -> str:
        """The same words may mean another program in another folder, or with other variables."""
        meaning = [str(Path.cwd()), os.path.expandvars(self.shell_line())]
        return f"command-{digest([super().cache_version(), meaning])[:16]}"

    def context(self, texts: Texts, index: int) -> Mapping[str, Any]:
        return {
            "source_language": texts.source_language or None,
            "target_language": texts.target_language or None,
            "document": texts.document(index) or None,
        }

    def measure_items(self, items: Sequence[Item]) -> Results:
        """A line that is no score is a failure, or else a stray one that shifts all after it.

        So from there on, the scores wait until the number of lines has told which.
        """
        given = "".join(f"{json.dumps(_record(item))}\n" for item in items)
        seconds = self.timeout or SECONDS_TO_START + SECONDS_AN_OUTPUT * len(items)
        lines, passed = list[str](), 0
        try:
            with closing(self._run(given, seconds)) as printed:
                for line in printed:
                    lines.append(line)
                    if passed + 1 == len(lines) <= len(items) and (score := _parse(line)) is not None:
                        yield items[passed], Result(score)
                        passed += 1
        except subprocess.CalledProcessError as error:
            cause = f"the metric {self.name} failed: `{self.command}` ended with status {error.returncode}"
            # What it printed before a crash stands. To print everything and then fail is to disown it.
            kind = InputError if len(lines) < len(items) else InvalidScores
            raise kind(f"{cause}; mend what it reports above") from None
        while len(lines) > len(items) and not lines[-1].strip():
            lines.pop()
        if len(lines) != len(items):
            cause = f"the metric {self.name} printed {len(lines)} lines for {len(items)}"
            raise InvalidScores(
                f"{cause}; print one score for each line read, and all else to standard error"
            )
        if passed < len(items):
            cause = f"printed {redacted(lines[passed])[:60]!r} for segment {items[passed].segment}"
            logger.warning("warning: the metric %s %s, which is not a number", self.name, cause)
        for item, score in zip(items[passed:], map(_parse, lines[passed:]), strict=True):
            yield item, Result(math.nan if score is None else score)

    def signatures(self, texts: Texts) -> dict[str, str]:
        return {self.name: f"{COMMAND_PREFIX}{self.command}|mean of segments"}

    def _run(self, given: str, seconds: float) -> Generator[str, None, None]:
        """Each line as it is printed. Its standard error, with its progress and complaints, is the user's."""
        # Files, unlike pipes, hold nobody up if it does not read, or leaves a server running.
        with TemporaryFile() as asked, TemporaryFile() as answered:
            asked.write(given.encode())
            asked.seek(0)
            environment = os.environ | {"PYTHONUNBUFFERED": "1"}
            program = subprocess.Popen(
                self.shell_line(), shell=True, stdin=asked, stdout=answered, env=environment
            )
            deadline, read, rest, status = time.monotonic() + seconds, 0, b"", None
            try:
                while status is None:
                    with suppress(subprocess.TimeoutExpired):
                        status = program.wait(SECONDS_BETWEEN_READS)
                    # The program shares the file's position, which `pread` leaves alone.
                    new = os.pread(answered.fileno(), os.fstat(answered.fileno()).st_size - read, read)
                    read += len(new)
                    *lines, rest = (rest + new).split(b"\n")
                    yield from (line.decode(errors="replace") for line in lines)
                    if status is None and time.monotonic() > deadline:
                        cause = f"the metric {self.name} (`{self.command}`) was stopped at its limit"
                        raise InputError(f"{cause} of {seconds:g} s; if it needs longer, set its `timeout`")
            finally:
                _stop(program)
            if status:
                raise subprocess.CalledProcessError(status, self.command)
            if rest:
                yield rest.decode(errors="replace")


def _record(item: Item) -> dict[str, Any]:
    texts = {"source": item.source, "output": item.output, "references": item.references}
    return texts | dict(item.context, segment=item.segment)


def _parse(line: str) -> float | None:
    """NaN if the program says that it has no score, and None if the line is something else."""
    try:
        return float(line)
    except ValueError:
        return math.nan if line.strip().lower() in NO_SCORE else None


def _stop(program: subprocess.Popen[bytes]) -> None:
    """End a shell that still runs, with all that it has started."""
    if program.poll() is None:
        import psutil

        with suppress(psutil.NoSuchProcess):
            shell = psutil.Process(program.pid)
            for process in [shell, *shell.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        program.wait()
