"""Any program as a metric: JSON Lines of source, output and references in, a score a line out."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from mtdisparity.errors import InputError
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.costly import CostlyMetric, Item
from mtdisparity.text.registry import COMMAND_PREFIX, require_programs


@dataclass(frozen=True)
class Command(CostlyMetric):
    command: str = ""
    lower_is_better: bool = False

    reads = ()
    also_reads = ("source", "references")
    scale = None

    @property
    def direction(self) -> int:
        return -1 if self.lower_is_better else 1

    def require_installed(self) -> None:
        try:
            require_programs(COMMAND_PREFIX + self.command)
        except InputError as error:
            raise InputError(f"the metric {self.name}: {error}") from None

    def shell_line(self) -> str:
        return self.command

    def measure_items(self, items: Sequence[Item]) -> list[float]:
        records = (
            {"source": item.source, "output": item.output, "references": item.references} for item in items
        )
        lines = run_program(self.name, self.command, "".join(f"{json.dumps(record)}\n" for record in records))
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
            cause = f"the metric {self.name} printed {line[:60]!r} for segment {item.segment}"
            raise InputError(f"{cause}, which is not a number; print the score alone") from None


def run_program(metric: str, command: str | Sequence[str], given: str = "") -> list[str]:
    """The lines that it prints. Its standard error, with its progress and complaints, stays the user's."""
    shell = isinstance(command, str)
    finished = subprocess.run(command, shell=shell, input=given.encode(), stdout=subprocess.PIPE, check=False)
    if finished.returncode:
        program = command if shell else command[0]
        cause = f"the metric {metric} failed: `{program}` ended with status {finished.returncode}"
        raise InputError(f"{cause}; mend what it reports above")
    return finished.stdout.decode(errors="replace").rstrip().splitlines()
