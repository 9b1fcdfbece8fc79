"""Who rated which output, as the design of the regression that allows for judges."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from mtdisparity.judgments.ratings import Rating


class RatingDesign(NamedTuple):
    """A row for each stretch of consecutive segments that have the same unit and the same judges."""

    rows: np.ndarray
    """The row of each judged segment."""
    units: np.ndarray
    stretches: np.ndarray
    """A number for each row, which the next row shares if it has the same judges."""
    judges: list[str]
    """An empty name stands for all the ratings that name no judge."""
    shares: np.ndarray
    """By row and judge, their share of the system's ratings less their share of the baseline's."""
    rated: np.ndarray
    """By row and judge, whether they rated either output."""


class Raters:
    """The panel of judges behind each output's ratings, for one kind of judge."""

    def __init__(self, ratings: Iterable[Rating], size: int) -> None:
        judges: dict[str, int] = defaultdict(count().__next__)
        given: dict[tuple[str, int], list[int]] = defaultdict(list)
        for rating in ratings:
            given[rating.system, rating.segment].append(judges[rating.judge])
        self._names = list(judges)
        # Panel 0 is that of an output with no rating.
        panels: dict[tuple[int, ...], int] = defaultdict(count(1).__next__, {(): 0})
        self._panel_of: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(size, int))
        for (system, segment), members in given.items():
            self._panel_of[system][segment - 1] = panels[tuple(sorted(members))]
        self._members = np.zeros((len(panels), max(map(len, panels))), int)
        self._shares = np.zeros(self._members.shape)
        for panel, number in panels.items():
            self._members[number, : len(panel)] = panel
            self._shares[number, : len(panel)] = 1 / max(1, len(panel))

    def design(self, system: str, baseline: str, segments: np.ndarray, units: np.ndarray) -> RatingDesign:
        """For these segments, counted from 0 and in file order, and their units."""
        panels = np.array([self._panel_of[name][segments] for name in (system, baseline)])
        panels *= panels.all(axis=0)  # A segment with one side rated has only votes that were cast.
        new_judges = np.diff(panels, prepend=-1).any(axis=0)
        starts = new_judges | (np.diff(units, prepend=-1) != 0)
        members, weights = self._members[panels[:, starts]], self._shares[panels[:, starts]]
        sides, places, _ = np.nonzero(weights)
        judges, columns = np.unique(members[weights > 0], return_inverse=True)
        by_side = np.zeros((2, np.count_nonzero(starts), len(judges)))
        np.add.at(by_side, (sides, places, columns), weights[weights > 0])
        return RatingDesign(
            np.cumsum(starts) - 1,
            units[starts],
            np.cumsum(new_judges)[starts],
            [self._names[judge] for judge in judges],
            by_side[0] - by_side[1],
            by_side.sum(axis=0) > 0,
        )
