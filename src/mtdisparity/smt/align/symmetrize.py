"""Merging the two directions' links by grow-diag-final-and (Koehn et al., 2005)."""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import callee, inline

NO_LINK = -1
NEIGHBOURS = np.array([(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)])


class Grid(NamedTuple):
    """A source-by-target matrix of links, and the words that have one."""

    linked: np.ndarray
    source_done: np.ndarray
    target_done: np.ndarray


def new_grid(longest: int) -> Grid:
    return Grid(np.empty((longest, longest), np.bool_), *np.empty((2, longest), np.bool_))


@inline
def _link(grid: Grid, source: int, target: int) -> None:
    grid.linked[source, target] = grid.source_done[source] = grid.target_done[target] = True


@callee
def grow_diag_final_and(of_source: np.ndarray, of_target: np.ndarray, grid: Grid) -> None:
    """Fill the grid's corner from each word's one link to the other side, or NO_LINK."""
    for target in range(len(of_target)):
        grid.target_done[target] = False
    for source in range(len(of_source)):
        grid.source_done[source] = False
        for target in range(len(of_target)):
            grid.linked[source, target] = False
        if of_source[source] != NO_LINK and of_target[of_source[source]] == source:
            _link(grid, source, of_source[source])
    while _grow(of_source, of_target, grid):
        pass
    for target in range(len(of_target)):
        source = of_target[target]
        if source != NO_LINK and not grid.source_done[source] and not grid.target_done[target]:
            _link(grid, source, target)
    for source in range(len(of_source)):
        target = of_source[source]
        if target != NO_LINK and not grid.source_done[source] and not grid.target_done[target]:
            _link(grid, source, target)


@inline
def _grow(of_source: np.ndarray, of_target: np.ndarray, grid: Grid) -> bool:
    """Add each proposed link that touches one in the grid and has a word without any. Say if any was."""
    grown = False
    for row in range(len(of_source)):
        for column in range(len(of_target)):
            if not grid.linked[row, column]:
                continue
            for neighbour in range(len(NEIGHBOURS)):
                source, target = row + NEIGHBOURS[neighbour, 0], column + NEIGHBOURS[neighbour, 1]
                if not (0 <= source < len(of_source) and 0 <= target < len(of_target)):
                    continue
                proposed = (of_source[source] == target) | (of_target[target] == source)
                if proposed & ~(grid.source_done[source] & grid.target_done[target]):
                    _link(grid, source, target)
                    grown = True
    return grown
