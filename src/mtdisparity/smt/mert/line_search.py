"""Och's (2003) exact line search: the change of one weight that gives the pool its highest BLEU."""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import bare_kernel, callee, inline, unsigned
from mtdisparity.smt.mert.bleu import COUNTS, fourth_power
from mtdisparity.smt.mert.pool import Pool
from mtdisparity.smt.primitives import HEAP_ITEM, heap_pop, heap_push

# How far to go past the last crossing, if the best interval has no end.
OUTER_STEP = 0.1
# A narrower interval is rounding error: no decoder would land in it.
NARROWEST_INTERVAL = 1e-5
LINE = np.dtype([("start", "f8"), ("candidate", "i8")])


class Workspace(NamedTuple):
    """`scores` are the candidates' model scores. `lines` holds each sentence's upper envelope in turn."""

    scores: np.ndarray
    lines: np.ndarray
    rising: np.ndarray
    crossings: np.ndarray
    counts: np.ndarray


def new_workspace(pool: Pool, scores: np.ndarray) -> Workspace:
    candidates, sentences = len(pool.counts), len(pool.starts) - 1
    return Workspace(
        scores,
        np.empty(candidates + sentences, LINE),
        np.empty(np.diff(pool.starts).max(), np.uint32),
        np.empty(sentences, HEAP_ITEM),
        np.empty(COUNTS, np.int64),
    )


@bare_kernel
def line_search(pool: Pool, feature: int, work: Workspace) -> tuple[float, float]:
    """The best step for a weight, and the `fourth_power` of BLEU there. It is 0 if no other is better."""
    lines, counts = work.lines, work.counts
    used = waiting = 0
    for column in range(COUNTS):
        counts[column] = 0
    for sentence in range(len(pool.starts) - 1):
        order = pool.orders[feature, pool.starts[sentence] : pool.starts[sentence + 1]]
        size = _envelope(pool.features[feature], work.scores, order, work.rising, lines[used:])
        lines[used + size].start = np.inf
        for column in range(COUNTS):
            counts[column] += pool.counts[lines[used].candidate, column]
        if size > 1:
            waiting = heap_push(work.crossings, waiting, lines[used + 1].start, used + 1)
        used += size + 1
    left, best_step, best = -np.inf, 0.0, -1.0
    while True:
        right = work.crossings[0].priority if waiting else np.inf
        if right - left > NARROWEST_INTERVAL:
            value, step = fourth_power(counts), _inside(left, right)
            if value > best or (value == best and abs(step) < abs(best_step)):
                best_step, best = step, value
        if not waiting:
            return best_step, best
        line, left = work.crossings[0].value, right
        for column in range(COUNTS):
            counts[column] += (
                pool.counts[lines[line].candidate, column] - pool.counts[lines[line - 1].candidate, column]
            )
        waiting = heap_pop(work.crossings, waiting)
        if lines[line + 1].start < np.inf:
            waiting = heap_push(work.crossings, waiting, lines[line + 1].start, line + 1)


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


@callee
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
            rising[count], count, highest = candidate, count + 1, scores[candidate]
    for place in range(count - 1, -1, -1):
        size = _add_line(slopes, scores, rising[place], lines, size)
    return size


@inline
def _add_line(slopes: np.ndarray, scores: np.ndarray, candidate: int, lines: np.ndarray, size: int) -> int:
    """Add a line that is at least as steep as all before it, and return the envelope's new size."""
    start = -np.inf
    while size:
        last = lines[size - 1]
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
    lines[size].start, lines[size].candidate = start, candidate
    return size + 1
