"""Any program as a metric: JSON Lines of source, output and references in, a score a line out."""

import json
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from tempfile import TemporaryFile

from mtdisparity.errors import InputError
from mtdisparity.io.secrets import conceal_command, redacted, reveal
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.costly import CostlyMetric, Item
from mtdisparity.text.registry import COMMAND_PREFIX, require_programs

SECONDS_TO_START, SECONDS_AN_OUTPUT = 600, 10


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

    def measure_items(self, items: Sequence[Item]) -> list[float]:
        records = (
            {"source": item.source, "output": item.output, "references": item.references} for item in items
        )
        seconds = self.timeout or SECONDS_TO_START + SECONDS_AN_OUTPUT * len(items)
        lines = self._run("".join(f"{json.dumps(record)}\n" for record in records), seconds)
        if len(lines) != len(items):
            cause = f"the metric {self.name} printed {len(lines)} lines for {len(items)}"
            raise InputError(f"{cause}; print one score for each line read, and all else to standard error")
        return [self._parse(line, item) for line, item in zip(lines, items, strict=True)]

    def signatures(self, texts: Texts) -> dict[str, str]:
        return {self.name: f"{COMMAND_PREFIX}{self.command}|mean of segments"}

    def _parse(self, line: str, item: Item) -> float:
        try:
            return float(line)
        except ValueError:
            cause = f"the metric {self.name} printed {redacted(line)[:60]!r} for segment {item.segment}"
            raise InputError(f"{cause}, which is not a number; print the score alone") from None

    def _run(self, given: str, seconds: float) -> list[str]:
        """The lines that it prints. Its standard error, with its progress and complaints, is the user's."""
        # Files, unlike pipes, hold nobody up if it does not read, or leaves a server running.
        with TemporaryFile() as asked, TemporaryFile() as answered:
            asked.write(given.encode())
            asked.seek(0)
            program = subprocess.Popen(self.shell_line(), shell=True, stdin=asked, stdout=answered)
            try:
                status = program.wait(seconds)
            except subprocess.TimeoutExpired:
                cause = f"the metric {self.name} (`{self.command}`) was stopped at its limit of {seconds:g} s"
                raise InputError(f"{cause}; if it needs longer, set its option `timeout`") from None
            finally:
                _stop(program)
            if status:
                cause = f"the metric {self.name} failed: `{self.command}` ended with status {status}"
                raise InputError(f"{cause}; mend what it reports above")
            answered.seek(0)
            return answered.read().decode(errors="replace").rstrip().splitlines()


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
