"""The luck of training: how far a gain would move if the systems were trained again with other seeds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class RunVariance(NamedTuple):
    """The variance of a difference between means of runs, and its degrees of freedom."""

    variance: float
    freedom: float

    def plus(self, variance: float, freedom: float) -> tuple[float, float]:
        """The sum with the test set's variance, and its degrees of freedom.

        Two or three runs often agree by chance, and Satterthwaite's rule would then forget how few they are.
        So for those, the shares of the variance get a lower power than its square.
        """
        return _sum([self, (variance, freedom)], power=self.freedom / 2 if self.freedom <= 2 else 2)


def paired_variance(differences: Sequence[float]) -> RunVariance | None:
    """For runs that share their seeds, as in the paired t-test. None if they show no spread."""
    spread = _spread(differences)
    return RunVariance(spread / len(differences), len(differences) - 1) if spread else None


def unpaired_variance(ours: Sequence[float], theirs: Sequence[float]) -> RunVariance | None:
    """From each run's score, as in Welch's test. None if the runs show no spread.

    Few runs can agree by chance, and one shows no spread at all. So the system with fewer runs is taken to
    vary at least as much as the other.
    """
    few, many = sorted((ours, theirs), key=len)
    of_few, of_many = _spread(few), _spread(many)
    if not (of_few or of_many):
        return None
    if len(few) < len(many) and of_few < of_many:
        return RunVariance(of_many / len(few) + of_many / len(many), len(many) - 1)
    return RunVariance(*_sum([(of_few / len(few), len(few) - 1), (of_many / len(many), len(many) - 1)]))


def _sum(parts: Sequence[tuple[float, float]], power: float = 2) -> tuple[float, float]:
    """Of variances, each with its degrees of freedom. The sum's are Satterthwaite's (1946)."""
    total = sum(variance for variance, _ in parts)
    return total, 1 / sum((variance / total) ** power / freedom for variance, freedom in parts if variance)


def _spread(scores: Sequence[float]) -> float:
    return float(np.var(scores, ddof=1)) if len(scores) > 1 and np.ptp(scores) > 1e-9 else 0.0
