"""Queuing the steps that a hypothesis can take, and choosing those that are worth a call of the LM."""

import numpy as np

from mtdisparity.jit import callee, inline
from mtdisparity.smt.decoder.graph import BINS, Frontier
from mtdisparity.smt.decoder.model import Limits
from mtdisparity.smt.decoder.options import OptionCache
from mtdisparity.smt.decoder.spans import Spans, future_cost
from mtdisparity.smt.phrases.orientations import DISCONTINUOUS, MONOTONE, SWAP


@inline
def queue_steps(
    limits: Limits,
    jump_cost: float,
    cache: OptionCache,
    found: Spans,
    frontier: Frontier,
    histogram: np.ndarray,
    hypothesis: np.record,
    index: int,
    covered: int,
    words: int,
    ring: int,
) -> None:
    """Put each span that may follow a hypothesis in the queue of the stack that it leads to."""
    row, future = index & (len(frontier.remainders) - 1), found.future
    remainder, edges = frontier.remainders[row], frontier.edges
    last_start, last_end = (
        np.int64(found.spans[hypothesis.span].start),
        np.int64(found.spans[hypothesis.span].end),
    )
    forward = cache.options[hypothesis.option].forward
    first_gap, own_queue = np.int64(edges[row, 0]), covered % ring
    for gap in range(0, remainder.edge_count, 2):
        gap_start, gap_end = np.int64(edges[row, gap]), np.int64(edges[row, gap + 1])
        others = hypothesis.score + remainder.future - future_cost(future, gap_start, gap_end, words)
        last = min(
            gap_end, max(first_gap + limits.distortion, first_gap + 1), last_end + limits.distortion + 1
        )
        for start in range(max(gap_start, last_end - limits.distortion), last):
            before = others + future_cost(future, gap_start, start, words) - jump_cost * abs(start - last_end)
            reach = gap_end if start == first_gap else min(gap_end, first_gap + limits.distortion)
            for place in range(found.starts[np.uint32(start)], found.starts[np.uint32(start + 1)]):
                span = found.spans[place]
                end = np.int64(span.end)
                if end > reach:
                    break
                orientation = MONOTONE if start == last_end else SWAP if end == last_start else DISCONTINUOUS
                # A gap that is left behind must be jumped back to, and what is covered must be jumped over.
                if start != first_gap:
                    jumps = end - first_gap + (covered + end - start - first_gap if end < words else 0)
                else:
                    jumps = covered - first_gap if edges[row, remainder.edge_count - 1] == words else 0
                    if end == gap_end and remainder.edge_count == 2:
                        jumps = 0
                base = (
                    before
                    + forward[orientation]
                    + future_cost(future, end, gap_end, words)
                    - jump_cost * jumps
                )
                best = base + span.best[orientation]
                number = own_queue + end - start
                number = np.uint32(number - ring if number >= ring else number)
                queue = frontier.queues[number]
                if best >= queue.floor:
                    step = frontier.steps[number, queue.size]
                    step.base, step.best, step.previous, step.span = base, best, index, place
                    step.gap, step.orientation = gap, orientation
                    queue.size += 1
                    if queue.size == frontier.steps.shape[1]:
                        raise_floor(
                            limits.beam, cache.choices, found.spans, queue, frontier.steps[number], histogram
                        )


@callee
def raise_floor(
    beam: float,
    choices: np.ndarray,
    spans: np.ndarray,
    queue: np.record,
    steps: np.ndarray,
    histogram: np.ndarray,
) -> None:
    """Lift a queue's floor until the extensions above it fit the budget, and drop the steps that fall below."""
    budget, top, bottom = len(steps) // 2, -np.inf, np.inf
    for index in range(queue.size):
        top = max(top, steps[index].best)
    bottom = max(queue.floor, top - beam)
    bins_per_point = BINS / (top - bottom + 1e-9)
    for index in range(BINS + 1):
        histogram[index] = 0
    count, last_bin = 0, BINS
    for index in range(queue.size):
        step = steps[index]
        if step.best < bottom:
            continue
        for place in range(spans[step.span].first_option, spans[step.span].last_option):
            estimate = step.base + choices[step.orientation, place].estimate
            if not estimate >= bottom:
                break
            histogram[min(np.uint32((top - estimate) * bins_per_point), BINS)] += 1
            count += 1
        while count > budget and last_bin > 0:
            count -= histogram[last_bin]
            bottom = max(bottom, top - last_bin / bins_per_point)
            last_bin -= 1
    kept = 0
    for index in range(queue.size):
        steps[kept] = steps[index]
        kept += steps[index].best >= bottom
    queue.size, queue.floor = min(kept, budget), bottom
