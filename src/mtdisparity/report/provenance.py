"""The report's account of how a run was made."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import yaml

from mtdisparity.display.tables import Table
from mtdisparity.display.wording import count, number
from mtdisparity.io.step_logs import read_cost
from mtdisparity.io.tidy import read_tsv
from mtdisparity.io.versioned import read_record


class Provenance(NamedTuple):
    tables: list[Table]
    config: str


def read_provenance(record_path: Path, steps_path: Path, later_logs: Sequence[Path] = ()) -> Provenance:
    """`later_logs` are those of the steps that come after the record, from votes to figures."""
    record = read_record(record_path)
    later = [tuple(cost) for log in later_logs if (cost := read_cost(log))]
    steps = [*read_tsv(steps_path).itertuples(index=False), *later]
    inputs = list(map(list, record["inputs"].items()))
    versions = record["packages"] | {
        k: v for found in record["tokenizers"].values() for k, v in found.items()
    }
    seeds = [[system, ", ".join(map(str, values))] for system, values in record["seeds"].items()]
    tables = [
        _steps_table(pd.DataFrame(map(tuple, steps), columns=["step", "seconds", "peak_mb"])),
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


def _steps_table(steps: pd.DataFrame) -> Table:
    rows = [[str(row.step), number(row.seconds, 1), count(row.peak_mb)] for row in steps.itertuples()]
    if rows:  # `compare` is one process, with no steps.
        rows.append(["All steps", number(steps["seconds"].sum(), 1), count(steps["peak_mb"].max())])
    note = (
        "Wall time and the peak of the largest process, when each step last ran. Steps may run side by side."
    )
    return Table("Time and memory of each step", ["Step", "Seconds", "Peak memory, MB"], rows, [note])
