"""Each sentence's upper envelope: the candidates that are its best for some step along a direction.

Along a direction, a candidate's model score is a line. The exact algorithm takes branches that the processor
cannot guess, so two sieves without branches first remove nearly all lines that cannot win.
"""

import numpy as np

from mtdisparity.jit import bare_kernel, inline, unsigned
from mtdisparity.smt.hints import prefetch

# A candidate's score at the step 0, and its slope. A line with no score, NaN, ends each sentence's.
LINE = np.dtype([("score", "f8"), ("slope", "f4"), ("candidate", "u4")])
SLOPES_PER_CACHE_LINE = 16
# A sentence's data is read out of order, so the processor is told to fetch this many candidates ahead.
AHEAD = 512
THINNINGS = 2


@bare_kernel
def find_envelopes(
    starts: np.ndarray,
    slopes: np.ndarray,
    order: np.ndarray,
    scores: np.ndarray,
    records: np.ndarray,
    lines: np.ndarray,
    corners: np.ndarray,
) -> int:
    """Fill `lines` with each sentence's envelope in turn, and return their number.

    A line is the best from the step in `corners` on, which is -inf for a sentence's first.
    """
    count = 0
    for sentence in range(len(starts) - 1):
        first, last = starts[sentence], starts[sentence + 1]
        for candidate in range(first + AHEAD, last + AHEAD, SLOPES_PER_CACHE_LINE):
            prefetch(slopes, candidate)
            prefetch(order, candidate)
            prefetch(scores, candidate)
            prefetch(scores, candidate + SLOPES_PER_CACHE_LINE // 2)
        left, right = _find_records(scores, order[first:last], records[0], records[1])
        for place in range(left + right):
            is_right = place >= left
            candidate = records[unsigned(is_right), unsigned(left + right - 1 - place if is_right else place)]
            line = lines[unsigned(count + place)]
            line.score, line.slope, line.candidate = scores[candidate], slopes[candidate], candidate
        count += left + right + 1
        lines[count - 1].score = np.nan
    for _ in range(THINNINGS):
        count = _thin(lines, count)
    first = used = 0
    for place in range(count):
        if np.isnan(lines[place].score):
            first = used
        else:
            used = _add_line(lines, corners, place, first, used)
    return used


@inline
def _find_records(
    scores: np.ndarray, order: np.ndarray, from_left: np.ndarray, from_right: np.ndarray
) -> tuple[int, int]:
    """List and count the candidates that outscore all with a lower slope, and all with a higher one.

    No other can win left of the step 0, or right of it.
    """
    left = right = 0
    left_best = right_best = -np.inf
    last, place = len(order) - 1, (len(order) + 1) // 2
    for near in range(place):
        left, left_best = _note(scores, order[near], from_left, left, left_best)
        right, right_best = _note(scores, order[np.uint64(last - near)], from_right, right, right_best)
    # The side that has not met the best of all yet goes on until it does.
    while left_best < right_best:
        left, left_best = _note(scores, order[np.uint64(place)], from_left, left, left_best)
        place += 1
    while right_best < left_best:
        right, right_best = _note(scores, order[np.uint64(last - place)], from_right, right, right_best)
        place += 1
    return left, right


@inline
def _note(
    scores: np.ndarray, candidate: int, records: np.ndarray, count: int, best: float
) -> tuple[int, float]:
    """The candidate is always written down, and counted only if it beats `best`."""
    score, records[np.uint64(count)] = scores[candidate], candidate
    return count + (score > best), score if score > best else best


@inline
def _thin(lines: np.ndarray, count: int) -> int:
    """Drop each line that lies wholly below its two neighbours' envelope, and return how many stay."""
    kept, lead, steeper = 0, np.nan, np.nan
    for place in range(count - 1):
        line, after = lines[place], lines[place + 1]
        next_lead, next_steeper = line.score - after.score, np.float64(after.slope) - line.slope
        lines[unsigned(kept)] = line
        kept += not lead * next_steeper > next_lead * steeper
        lead, steeper = next_lead, next_steeper
    lines[kept] = lines[count - 1]
    return kept + 1


@inline
def _add_line(lines: np.ndarray, corners: np.ndarray, place: int, first: int, end: int) -> int:
    """Add a line to the envelope `lines[first:end]`, which has no steeper one, and return the new end."""
    line, corner = lines[place], -np.inf
    while end > first:
        last = lines[unsigned(end - 1)]
        lead, steeper = last.score - line.score, np.float64(line.slope) - last.slope
        if steeper == 0 and lead >= 0:
            return end
        if steeper > 0 and lead / steeper > corners[unsigned(end - 1)]:
            corner = lead / steeper
            break
        end -= 1
    lines[unsigned(end)], corners[unsigned(end)] = line, corner
    return end + 1
