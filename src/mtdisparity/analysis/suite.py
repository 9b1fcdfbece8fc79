"""A suite: the same systems on one test set or several."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mtdisparity.analysis.shared_units import shared_units
from mtdisparity.errors import InputError
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.jackknife import blocks
from mtdisparity.study.model import BLOCK, DOCUMENT, Study, System


@dataclass(frozen=True)
class Suite:
    """Studies by the names of their sets. A study by itself is a suite of one, whose set has no name."""

    studies: Mapping[str, Study]
    title: str = "Comparison"

    def __post_init__(self) -> None:
        for system in self.complete:
            if len(runs := {len(study.runs(system)) for study in self.studies.values()}) > 1:
                raise InputError(
                    f"{system} has {min(runs)} to {max(runs)} runs in a set; give each set the same runs"
                )

    @cached_property
    def metrics(self) -> dict[str, Scores]:
        """The first set's scores under each metric that every set has."""
        first, *others = (study.scores for study in self.studies.values())
        return {name: scores for name, scores in first.items() if all(name in other for other in others)}

    @property
    def rows(self) -> dict[str, np.ndarray]:
        """Every row of each set."""
        return {name: np.arange(study.size) for name, study in self.studies.items()}

    @cached_property
    def systems(self) -> dict[str, System]:
        return {name: system for study in self.studies.values() for name, system in study.systems.items()}

    @cached_property
    def baseline(self) -> str:
        """The baseline of most sets. A set that lacks it has a baseline of its own."""
        named = Counter(study.baseline for study in self.studies.values())
        return max(named, key=lambda system: (named[system], -len(self.lacking(system))))

    @cached_property
    def order(self) -> list[str]:
        """The baseline, the other systems that have every set, and then the rest."""
        return sorted(self.systems, key=lambda system: (system != self.baseline, bool(self.lacking(system))))

    @property
    def complete(self) -> list[str]:
        """The systems that have every set, and so an average."""
        return [system for system in self.order if not self.lacking(system)]

    def lacking(self, system: str) -> list[str]:
        return [name for name, study in self.studies.items() if system not in study.systems]

    @property
    def size(self) -> int:
        return sum(study.size for study in self.studies.values())

    @property
    def lines(self) -> int:
        """Of all outputs together."""
        return sum(study.lines for study in self.studies.values())

    @property
    def unit(self) -> str:
        """What the tests leave out in turn: blocks if any set has only those, as sets may share text."""
        units = {study.unit for study in self.studies.values()}
        return BLOCK if BLOCK in units else DOCUMENT if DOCUMENT in units else units.pop()

    def units_of(self, name: str, rows: np.ndarray) -> np.ndarray:
        """The units of some rows of a set. Sets that translate the same text have its unit in common."""
        if self.unit == BLOCK and len(rows) < self.studies[name].size:
            return blocks(len(rows), len(self.studies))
        return self._units[name][rows]

    @cached_property
    def _units(self) -> dict[str, np.ndarray]:
        return dict(zip(self.studies, shared_units(list(self.studies.values())), strict=True))

    @cached_property
    def warnings(self) -> list[str]:
        return [
            self.within(name, warning) for name, study in self.studies.items() for warning in study.warnings
        ]

    @cached_property
    def first_alike(self) -> dict[str, str]:
        first: dict[tuple, str] = {}
        likes = {
            name: tuple(study.first_alike.get(name) for study in self.studies.values()) for name in self.order
        }
        return {name: first.setdefault(like, name) for name, like in likes.items()}

    def label(self, name: str) -> str:
        return self.systems[name].label if name in self.systems else name

    def within(self, name: str, text: str) -> str:
        """A sentence about one set, with the set's name if there are several."""
        return f"{name}: {text}" if len(self.studies) > 1 else text

    def distrust(self, metric: str, system: str) -> str:
        for name, study in self.studies.items():
            if system in study.systems and (reason := study.distrust(metric, system)):
                return f"in {name}, {reason}" if len(self.studies) > 1 else reason
        return ""

    def knows_direction(self, metric: str) -> bool:
        return all(study.knows_direction(metric) for study in self.studies.values())

    def flattered(self, metric: str, system: str, baseline: str) -> str | None:
        shared = (study for study in self.studies.values() if {system, baseline} <= study.systems.keys())
        return next(filter(None, (study.flattered(metric, system, baseline) for study in shared)), None)
