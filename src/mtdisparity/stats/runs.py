"""The luck of training: how far a gain would move if the systems were trained again with other seeds."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class RunVariance(NamedTuple):
    """The variance of a difference between means of runs, and its degrees of freedom."""

    variance: float
    freedom: float

    def plus(self, other: "RunVariance") -> "RunVariance":
        """The sum, with Satterthwaite's (1946) degrees of freedom."""
        total = self.variance + other.variance
        return RunVariance(
            total, total**2 / sum(part**2 / freedom for part, freedom in (self, other) if part)
        )


class RunNoise(NamedTuple):
    """The standard error of a difference between means of runs, and the degrees of freedom of its t."""

    error: float
    freedom: float

    def draws(self, count: int, seed: int) -> np.ndarray:
        """Evenly spaced quantiles in random order, to add to the draws for the luck of the test set."""
        from scipy.special import stdtrit  # Slow to import, and most comparisons have one run a system.

        levels = (np.random.default_rng(seed).permutation(count) + 0.5) / count
        return self.error * stdtrit(self.freedom, levels)

    def tail(self, t: float) -> float:
        from scipy.special import stdtr

        return float(stdtr(self.freedom, -t))


def paired_noise(differences: Sequence[float]) -> RunNoise | None:
    """For runs that share their seeds, as in the paired t-test. One pair shows no noise."""
    runs = len(differences)
    return _noise(_variance(differences) / runs, runs - 1)


def unpaired_noise(ours: Sequence[float], theirs: Sequence[float]) -> RunNoise | None:
    """From each run's score, as in Welch's test.

    Few runs can agree by chance, and one shows no spread at all. So the system with fewer runs is taken to
    vary at least as much as the other.
    """
    few, many = sorted((ours, theirs), key=len)
    of_few, of_many = _variance(few), _variance(many)
    if len(few) < len(many) and of_few < of_many:
        return _noise(of_many / len(few) + of_many / len(many), len(many) - 1)
    parts = [(of_few / len(few), len(few) - 1), (of_many / len(many), len(many) - 1)]
    if not (variance := sum(part for part, _ in parts)):
        return None
    return _noise(variance, variance**2 / sum(part**2 / freedom for part, freedom in parts))


def _variance(scores: Sequence[float]) -> float:
    return float(np.var(scores, ddof=1)) if len(scores) > 1 and np.ptp(scores) > 1e-9 else 0.0


def _noise(variance: float, freedom: float) -> RunNoise | None:
    return RunNoise(math.sqrt(variance), freedom) if variance else None
