"""Broken outputs: segments on which a system failed outright, which a corpus score averages away."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from mtdisparity.analysis.causes.base import SHOWN_ROWS, Cause, Caution
from mtdisparity.analysis.causes.faults import FAULTS, find_faults
from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.views import View
from mtdisparity.display.wording import count, sentence

MANY_BROKEN = 0.01
"""Of a system's outputs."""
_SHOWN_LINES, _LINKED_LINES = 5, 100


class BrokenOutputs(Cause):
    text_columns = ("system", "lines")

    @cached_property
    def faults(self) -> dict[str, np.ndarray]:
        """For each run, a row a segment and a column for each of `FAULTS`."""
        return find_faults(self.study.texts)

    def measure(self) -> pd.DataFrame:
        """A row for each system, and each further run. An output with several faults is `broken` once."""
        rows = []
        for run, faults in self.faults.items():
            lines = np.flatnonzero(faults.any(axis=1)) + 1
            rows.append((run, self.study.size, len(lines), *faults.sum(axis=0), " ".join(map(str, lines))))
        return pd.DataFrame(rows, columns=["system", "segments", "broken", *FAULTS, "lines"])

    def cautions(self) -> Iterator[Caution]:
        for row in self._worst_first(MANY_BROKEN * self.study.size).to_dict("records"):
            commonest = max(FAULTS, key=row.__getitem__)
            share = "all" if row[commonest] == row["broken"] else count(row[commonest])
            yield Caution(
                f"{self.study.label(row['system'])} has broken output on {count(row['broken'])} of "
                f"{count(row['segments'])} segments ({share} {FAULTS[commonest]}).",
                (self.study.system_of(row["system"]),),
                evidence="broken-outputs",
            )

    def tables(self) -> dict[str, Table | None]:
        rows = []
        for row in self._worst_first(1).to_dict("records"):
            faults = [count(row[fault]) if row[fault] else "" for fault in FAULTS]
            rows.append([self.study.label(row["system"]), count(row["broken"]), *faults, self._segments(row)])
        header = ["System", "Broken", *(sentence(fault.replace("_", " ")) for fault in FAULTS), "Segments"]
        note = (
            f"Of {count(self.study.size)} outputs a system; one can have several faults. Too long is over "
            "four times the expected length and too short under a quarter of it. That length is the "
            "reference's, if there is one."
        )
        table = Table("Broken outputs", header, rows, [note], folded_from=SHOWN_ROWS)
        return {"broken-outputs": table.without_empty_columns() if rows else None}

    def _worst_first(self, at_least: float) -> pd.DataFrame:
        return self.found[self.found["broken"] >= at_least].sort_values(
            "broken", ascending=False, kind="stable"
        )

    def _segments(self, row: dict) -> Cell:
        lines, system, (baseline, *others) = row["lines"].split(), row["system"], self.study.order
        view = None
        if others and system in self.study.systems:
            search = " ".join(f"#{line}" for line in lines[:_LINKED_LINES])
            view = View(others[0] if system == baseline else system, baseline, search=search)
        return Cell(", ".join(lines[:_SHOWN_LINES]) + (" …" if len(lines) > _SHOWN_LINES else ""), view=view)
