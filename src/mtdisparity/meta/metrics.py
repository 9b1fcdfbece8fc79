"""BLEU, RIBES, chrF and the user's own metrics, behind one interface."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.human.votes import parse_segment
from mtdisparity.io.tables import parse_number, read_sheet
from mtdisparity.io.tidy import read_tsv
from mtdisparity.metrics.statistics import (
    BLEU_COLUMNS,
    CHRF_COLUMNS,
    bleu_from_statistics,
    chrf_from_statistics,
)
from mtdisparity.stats.bootstrap import Statistics, mean_statistics
from mtdisparity.study import Study

BUILT_IN = {"bleu": "BLEU", "ribes": "RIBES", "chrf": "chrF"}
_BUBBLE_STEP = 5


@dataclass(frozen=True)
class Metric:
    name: str
    segments: dict[str, np.ndarray]
    """Each system's score on each segment."""
    statistics: dict[str, Statistics]
    direction: int = 1
    """-1 if lower scores are better."""

    @property
    def label(self) -> str:
        return BUILT_IN.get(self.name, self.name)

    def gain(self, system: str, baseline: str) -> np.ndarray:
        """By segment; positive where the metric prefers `system`."""
        return np.round(self.direction * (self.segments[system] - self.segments[baseline]), 6) + 0.0

    @property
    def step(self) -> float:
        """A round difference that is to this metric's scale what 5 is to BLEU's."""
        if self.name in BUILT_IN:
            return _BUBBLE_STEP
        low, high = np.nanquantile(list(self.segments.values()), [0.01, 0.99])
        rough = (high - low) / 20 or 1
        unit = 10.0 ** math.floor(math.log10(rough))
        return min((unit * factor for factor in (1, 2, 5, 10)), key=lambda step: abs(step - rough))


def load_metrics(study: Study, others: Sequence[Mapping[str, Any]] = ()) -> list[Metric]:
    tables = {name: read_tsv(system.segment_scores) for name, system in study.systems.items()}
    counted = {"bleu": (BLEU_COLUMNS, bleu_from_statistics), "chrf": (CHRF_COLUMNS, chrf_from_statistics)}
    metrics = []
    for name in BUILT_IN:
        segments = {system: table[name].to_numpy(float) for system, table in tables.items()}
        statistics = {system: mean_statistics(scores) for system, scores in segments.items()}
        if name in counted:
            columns, score = counted[name]
            statistics = {
                s: Statistics(table[list(columns)].to_numpy(), score) for s, table in tables.items()
            }
        metrics.append(Metric(name, segments, statistics))
    for entry in others:
        name = entry["name"]
        taken = {metric.name.casefold() for metric in metrics} | {"system", "label", "segment", "human"}
        if name.casefold() in taken:
            raise InputError(f"`analysis.metrics`: the name {name!r} is taken; choose another")
        segments = read_segment_scores(Path(entry["path"]), study)
        statistics = {system: mean_statistics(scores) for system, scores in segments.items()}
        metrics.append(Metric(name, segments, statistics, -1 if entry.get("lower_is_better") else 1))
    return metrics


def read_segment_scores(path: Path, study: Study) -> dict[str, np.ndarray]:
    """A `segment,system,score` sheet. It may cover part of the test set, the same for every system."""
    scores = {name: np.full(len(study.source), np.nan) for name in study.systems}
    for line, cells in read_sheet(path, ["segment", "system", "score"]).rows:
        segment, system = parse_segment(cells["segment"], path, line), cells["system"]
        study.require_system(system, path, line)
        study.require_segment(segment, path, line)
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
