"""The report's account of how a run was made."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import yaml

from mtdisparity.display.tables import Table
from mtdisparity.display.wording import count, number
from mtdisparity.study.provenance import Step


class Provenance(NamedTuple):
    tables: list[Table]
    config: str


def describe_provenance(record: Mapping[str, Any], steps: Sequence[Step]) -> Provenance:
    inputs = list(map(list, record["inputs"].items()))
    versions = record["packages"] | {
        k: v for found in record["tokenizers"].values() for k, v in found.items()
    }
    seeds = [[system, ", ".join(map(str, values))] for system, values in record["seeds"].items()]
    tables = [
        _steps_table(steps),
        Table("MERT seeds", ["System", "Seed"], seeds),
        Table("Inputs", ["File", "SHA-256"], inputs, flush_left=True),
        Table(
            "Versions", ["Package", "Version"], [[k, str(v)] for k, v in versions.items()], flush_left=True
        ),
    ]
    text = yaml.safe_dump(
        record["config"], allow_unicode=True, sort_keys=False, default_flow_style=None, width=100
    )
    return Provenance([table for table in tables if table.rows], text)


def _steps_table(steps: Sequence[Step]) -> Table:
    rows = [[name, number(seconds, 1), count(peak_mb)] for name, seconds, peak_mb in steps]
    if rows:  # `compare` is one process, with no steps.
        _, seconds, peaks = zip(*steps, strict=True)
        rows.append(["All steps", number(sum(seconds), 1), count(max(peaks))])
    note = (
        "Wall time and the peak of the largest process, when each step last ran. Steps may run side by side."
    )
    return Table("Time and memory of each step", ["Step", "Seconds", "Peak memory, MB"], rows, [note])
