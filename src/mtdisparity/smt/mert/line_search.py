"""Och's (2003) exact line search: the change of one weight that gives the pool its highest BLEU."""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import bare_kernel, inline, unsigned
from mtdisparity.smt.mert.bleu import COUNTS, fourth_power
from mtdisparity.smt.mert.pool import Pool
from mtdisparity.smt.prefetching import prefetch

# How far to go past the last crossing, if the best interval has no end.
OUTER_STEP = 0.1
# A narrower interval is rounding error: no decoder would land in it.
NARROWEST_INTERVAL = 1e-5
# The candidate is its sentence's best from the step `start` on. A sentence's first line starts at -inf.
LINE = np.dtype([("start", "f8"), ("candidate", "u4")], align=True)
SLOPES_PER_CACHE_LINE = 16
LINES_AHEAD = 16


class Workspace(NamedTuple):
    """`scores` are the candidates' model scores. `lines` holds each sentence's upper envelope in turn."""

    scores: np.ndarray
    lines: np.ndarray
    rising: np.ndarray
    changes: np.ndarray
    counts: np.ndarray


def new_workspace(pool: Pool, scores: np.ndarray) -> Workspace:
    return Workspace(
        scores,
        np.empty(len(pool.counts), LINE),
        np.empty(np.diff(pool.starts).max(), np.uint32),
        np.empty(pool.counts.shape, np.int32),
        np.empty(COUNTS, np.int64),
    )


def line_search(pool: Pool, feature: int, work: Workspace) -> tuple[float, float]:
    """The best step for a weight, and the `fourth_power` of BLEU there. It is 0 if no other is better."""
    used = _find_envelopes(pool, feature, work)
    return _sweep(pool.counts, np.argsort(work.lines["start"][:used]), work)


@bare_kernel
def _find_envelopes(pool: Pool, feature: int, work: Workspace) -> int:
    """Fill `lines`, and return their number."""
    slopes, used = pool.features[feature], 0
    for sentence in range(len(pool.starts) - 1):
        first, last = pool.starts[sentence], pool.starts[sentence + 1]
        for candidate in range(first, last, SLOPES_PER_CACHE_LINE):
            prefetch(slopes, candidate)
        order = pool.orders[feature, first:last]
        used += _envelope(slopes, work.scores, order, work.rising, work.lines[used:])
    return used


@inline
def _envelope(
    slopes: np.ndarray, scores: np.ndarray, order: np.ndarray, rising: np.ndarray, lines: np.ndarray
) -> int:
    """Fill `lines` with the candidates that are the best for some step, and return their number.

    To win left of 0, a candidate must outscore all with a lower slope, and to win right of it, all with a
    higher one. One cheap scan from each side leaves only these few for the convex hull.
    """
    size, peak, highest = 0, 0, -np.inf
    for place in range(len(order)):
        if scores[order[place]] > highest:
            peak, highest = place, scores[order[place]]
            size = _add_line(slopes, scores, order[place], lines, size)
    count, highest = 0, -np.inf
    for place in range(len(order) - 1, peak, -1):
        candidate = order[unsigned(place)]
        if scores[candidate] > highest:
            rising[unsigned(count)], count, highest = candidate, count + 1, scores[candidate]
    for place in range(count - 1, -1, -1):
        size = _add_line(slopes, scores, rising[unsigned(place)], lines, size)
    return size


@inline
def _add_line(slopes: np.ndarray, scores: np.ndarray, candidate: int, lines: np.ndarray, size: int) -> int:
    """Add a line that is at least as steep as all before it, and return the envelope's new size."""
    start = -np.inf
    while size:
        last = lines[unsigned(size - 1)]
        lead, steeper = (
            scores[last.candidate] - scores[candidate],
            np.float64(slopes[candidate]) - slopes[last.candidate],
        )
        if steeper == 0 and lead >= 0:
            return size
        if steeper > 0 and lead / steeper > last.start:
            start = lead / steeper
            break
        size -= 1
    line = lines[unsigned(size)]
    line.start, line.candidate = start, candidate
    return size + 1


@bare_kernel
def _sweep(candidate_counts: np.ndarray, order: np.ndarray, work: Workspace) -> tuple[float, float]:
    """Go through the lines in the `order` of their starts, with the counts of each sentence's best."""
    lines, changes, counts = work.lines, work.changes, work.counts
    _find_changes(candidate_counts, lines[: len(order)], changes)
    for column in range(COUNTS):
        counts[column] = 0
    best_step, best = 0.0, -1.0
    for place in range(len(order)):
        line = unsigned(order[place])
        for column in range(COUNTS):
            counts[column] += changes[line, column]
        left = lines[line].start
        right = lines[order[place + 1]].start if place + 1 < len(order) else np.inf
        if right - left > NARROWEST_INTERVAL:
            value, step = fourth_power(counts), _inside(left, right)
            if value > best or (value == best and abs(step) < abs(best_step)):
                best_step, best = step, value
    return best_step, best


@inline
def _find_changes(counts: np.ndarray, lines: np.ndarray, changes: np.ndarray) -> None:
    """What each line adds to the corpus' counts when it replaces the line before it in its sentence."""
    for line in range(len(lines)):
        prefetch(counts, lines[min(line + LINES_AHEAD, len(lines) - 1)].candidate * COUNTS + COUNTS // 2)
        new, replaces = lines[line].candidate, lines[line].start > -np.inf
        old = lines[line - replaces].candidate
        for column in range(COUNTS):
            changes[line, column] = counts[new, column] - counts[old, column] * replaces


@inline
def _inside(left: float, right: float) -> float:
    if left < 0 < right:
        return 0.0
    return (
        right - OUTER_STEP
        if left == -np.inf
        else left + OUTER_STEP
        if right == np.inf
        else (left + right) / 2
    )
