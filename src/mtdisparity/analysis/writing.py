"""Writing an analysis' tidy tables, whose work is spread over processes."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.paper.claims import CLAIM_COLUMNS
from mtdisparity.analysis.tables import write_empty_tables, write_table
from mtdisparity.processes import Task, in_background, map_in_processes

_SLOW = (
    ("pair_tags", "changed_ngrams", "reference_affinity"),
    ("comparisons", "judged_systems", "metric_ranking", "judged_breakdown"),
    ("breakdown",),
)
"""A set's slow attributes. The groups need nothing of each other, and so are computed side by side."""
_SHARED = ("checks", "spelling")
"""Those that many tables and the report need, and that each forked worker would compute again."""
_BULKY = ("segments", "bubbles", "judged", "asked", "judged_twice", "judged_pairs")
"""Those that are quick to compute again, and so are not kept in memory once they are written."""
_FEW_ROWS = 100_000


def write_analysis(analysis: Analysis, folder: Path, processes: int = 1) -> None:
    """Write each table that has rows as `<name>.tsv`."""
    analysis.attributes(["judged_pairs"])  # The workers inherit them.
    slow = [] if analysis.sets else [Task(partial(analysis.attributes, names)) for names in _SLOW]
    with in_background(slow, processes):
        analysis.attributes(_SHARED)
        for task in slow:
            for name, found in task.result().items():
                _keep(analysis, name, found)
    # A suite's tables are small and share their work, which forked workers would each repeat.
    names, empty = analysis.table_names, {}
    written = map_in_processes(partial(_write, analysis, folder), names, 1 if analysis.sets else processes)
    for name, (columns, frame) in zip(names, written, strict=True):
        if columns is not None:
            empty[name] = columns
        if frame is not None:
            _keep(analysis, name, frame)
    write_empty_tables(folder, empty)
    for name in _BULKY:
        vars(analysis).pop(name, None)


def _write(analysis: Analysis, folder: Path, name: str) -> tuple[list[str] | None, pd.DataFrame | None]:
    """Returns the table's columns if it has no rows, and the table itself if it is small."""
    if name == "claims" and not analysis.reports_claims:
        return CLAIM_COLUMNS, None
    frame = getattr(analysis, name)
    return write_table(folder, name, frame), frame if len(frame) < _FEW_ROWS else None


def _keep(analysis: Analysis, name: str, found: Any) -> None:
    """Take over what a worker has computed. A name that the analysis itself lacks is a cause's."""
    owner, attribute = (analysis, name) if name in vars(Analysis) else (analysis.causes[name], "found")
    setattr(owner, attribute, found)
