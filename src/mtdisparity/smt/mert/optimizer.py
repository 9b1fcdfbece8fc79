"""The weights with the highest BLEU on a pool: coordinate ascent from the last weights and from random ones."""

from itertools import cycle

import numpy as np

from mtdisparity.smt.mert.line_search import line_search, move, new_workspace
from mtdisparity.smt.mert.pool import Pool
from mtdisparity.smt.parallel import ordered_map

# A relative gain in BLEU's fourth power that is too small to go on for: about 0.002 points at a BLEU of 60.
SMALLEST_GAIN = 1e-4


def optimize(
    pool: Pool, weights: np.ndarray, restarts: int, random: np.random.Generator, threads: int
) -> np.ndarray:
    """Weights that the pool says nothing about stay as they are, and the others keep their L1 norm."""
    free = pool.varying_features()
    if not len(free):
        return weights
    starts = [weights[free], *random.uniform(-1, 1, (restarts, len(free)))]
    peaks = ordered_map(lambda start: _climb(pool, free, start), starts, threads)
    _, best = max(peaks, key=lambda peak: peak[0])
    if np.array_equal(best, weights[free]):
        return weights
    result = weights.copy()
    result[free] = best / np.abs(best).sum() * (np.abs(weights[free]).sum() or 1)
    return result / np.abs(result).sum()


def _climb(pool: Pool, features: np.ndarray, start: np.ndarray) -> tuple[float, np.ndarray]:
    """Search along each feature in turn, until a whole round gains nothing."""
    weights, work = start.copy(), new_workspace(pool)
    for feature, weight in zip(features, weights, strict=True):
        move(pool, feature, weight, work)
    best, idle = 0.0, 0
    for index in cycle(range(len(features))):
        step, value = line_search(pool, features[index], work)
        idle = 1 if value > best * (1 + SMALLEST_GAIN) else idle + 1
        best = value
        if step:
            move(pool, features[index], step, work)
            weights[index] += step
        if idle == len(features):
            break
    return best, weights
