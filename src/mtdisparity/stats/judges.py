"""Allowing for who rated what, where a vote sets one person's rating against another's.

The votes are regressed on a constant and on each judge's share of the system's ratings less their share of
the baseline's. The constant is the lead that the judges' severity does not explain. Where each judge saw
both outputs there are no such shares, and the constant is the mean vote.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

_ZERO = 1e-8


class Groups(NamedTuple):
    number: int
    by_length: list[tuple[np.ndarray, np.ndarray, np.ndarray]]
    """For all groups of one length: their places, their rows, and the weight of each residual."""


class JudgeRegression:
    """The fit, and how its constant changes when some of the votes are left out.

    A change is NaN where the other votes can't tell the judges from the systems.
    """

    def __init__(self, votes: np.ndarray, rows: np.ndarray, shares: np.ndarray) -> None:
        """Segments with the same judges may share a row of `shares`, and `rows` has each vote's."""
        self._votes, self._rows, self._weights = votes, rows, np.sqrt(np.bincount(rows))
        design = np.column_stack([np.ones(len(shares)), shares]) * self._weights[:, None]
        target = np.bincount(rows, votes) / self._weights
        basis, sizes, axes = np.linalg.svd(design, full_matrices=False)
        rank = np.count_nonzero(sizes > _ZERO * sizes[0])
        self._basis, constant = basis[:, :rank], axes[:rank, 0]
        # The constant is the sum of the targets with these weights.
        self._pull = self._basis @ (constant / sizes[:rank])
        self._fitted = self._basis @ (self._basis.T @ target)
        self._residuals = target - self._fitted
        is_identified = abs(constant @ constant - 1) < _ZERO
        self.constant = float(self._pull @ target) if is_identified else math.nan

    def without_each_vote(self) -> np.ndarray:
        leverage = np.sum(self._basis**2, axis=1) / self._weights**2
        pulls = self._inflated(self._pull / self._weights, 1 - leverage)
        return -pulls[self._rows] * (self._votes - (self._fitted / self._weights)[self._rows])

    def grouped(self, groups: Sequence[np.ndarray]) -> Groups:
        """These groups of rows, ready to be left out."""
        return Groups(len(groups), list(self._pulls(groups)))

    def without_each(self, groups: Groups) -> np.ndarray:
        """For each group of rows. Their block of the hat matrix gives it, so nothing is fitted again."""
        changes = np.zeros(groups.number)
        for places, rows, pulls in groups.by_length:
            changes[places] = -np.sum(pulls * self._residuals[rows], axis=1)
        return changes

    def freedom(self, groups: Groups) -> float:
        """Bell and McCaffrey's (2002) degrees of freedom, which are few if few groups carry the constant."""
        squares, overlaps = np.zeros(groups.number), np.zeros((groups.number, self._basis.shape[1]))
        for places, rows, pulls in groups.by_length:
            squares[places] = np.sum(pulls**2, axis=1)
            overlaps[places] = np.einsum("gr,grk->gk", pulls, self._basis[rows])
        # The changes have the covariance diag(squares) - overlaps @ overlaps.T, which is large.
        own = np.sum(overlaps**2, axis=1)
        sum_of_squares = squares @ (squares - 2 * own) + np.sum((overlaps.T @ overlaps) ** 2)
        return float(np.sum(squares - own) ** 2 / sum_of_squares)

    def _pulls(self, groups: Sequence[np.ndarray]) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        lengths = np.array([len(rows) for rows in groups])
        for length in np.unique(lengths):
            places = np.flatnonzero(lengths == length)
            rows = np.array([groups[place] for place in places.tolist()])
            values, vectors = _eigen(np.eye(length) - self._basis[rows] @ self._basis[rows].mT)
            pulls = self._inflated(np.einsum("grk,gr->gk", vectors, self._pull[rows]), values)
            yield places, rows, np.einsum("grk,gk->gr", vectors, pulls)

    def _inflated(self, pulls: np.ndarray, remaining: np.ndarray) -> np.ndarray:
        """`pulls / remaining`. If nothing remains, the constant is lost, unless it had no pull from there."""
        is_lost = (remaining < _ZERO) & (np.abs(pulls) > math.sqrt(_ZERO) * np.abs(self._pull).max())
        return np.where(is_lost, np.nan, pulls / np.where(remaining < _ZERO, np.inf, remaining))


def _eigen(blocks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Most blocks are a single number, for which LAPACK would take most of the time."""
    return (blocks[:, 0], np.ones_like(blocks)) if blocks.shape[1] == 1 else np.linalg.eigh(blocks)
