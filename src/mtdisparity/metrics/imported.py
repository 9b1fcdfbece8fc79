"""Scores that were computed elsewhere, read from a table."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.numbering import parse_segment, require_segment, require_system
from mtdisparity.io.tables import parse_number, read_sheet
from mtdisparity.metrics.base import BySystem, MeanMetric, Texts


@dataclass(frozen=True)
class Imported(MeanMetric):
    path: str = ""
    lower_is_better: bool = False

    reads = ()
    scale = None

    @property
    def direction(self) -> int:
        return -1 if self.lower_is_better else 1

    def files(self) -> dict[str, str]:
        return {"path": self.path}

    def measure(self, texts: Texts) -> BySystem:
        return read_segment_scores(Path(self.path), texts.outputs, texts.size)

    def signatures(self, texts: Texts) -> dict[str, str]:
        return {self.name: "imported|mean of segments"}


def read_segment_scores(path: Path, systems: Collection[str], size: int) -> BySystem:
    """A `segment,system,score` sheet. It may cover part of the test set, the same for every system."""
    scores = {name: np.full(size, np.nan) for name in systems}
    for line, cells in read_sheet(path, ["segment", "system", "score"]).rows:
        segment, system = parse_segment(cells["segment"], path, line), cells["system"]
        require_system(system, systems, path, line)
        require_segment(segment, size, path, line)
        score = parse_number(cells["score"])
        if score is None:
            raise InputError(f"the score {cells['score']!r} is not a number; correct it", path, line)
        if not np.isnan(scores[system][segment - 1]):
            raise InputError(f"{system} has a second score on segment {segment}; keep one", path, line)
        scores[system][segment - 1] = score
    scored = ~np.isnan(list(scores.values())).all(axis=0)
    if not scored.any():
        raise InputError("the file has no scores; add a row for each system and segment", path)
    for system, values in scores.items():
        if (missing := np.flatnonzero(scored & np.isnan(values))).size:
            cause = f"{system} lacks {missing.size} score(s), first on segment {missing[0] + 1}"
            raise InputError(f"{cause}; score every system on the same segments", path)
    return scores
