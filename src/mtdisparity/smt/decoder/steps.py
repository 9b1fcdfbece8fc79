"""Queuing the steps that a hypothesis can take, and choosing those that are worth a call of the LM."""

import numpy as np

from mtdisparity.jit import callee, inline, signed, unsigned
from mtdisparity.smt.decoder.graph import BINS, Frontier, recent_row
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
    row, future = recent_row(frontier, index), found.future
    remainder, edges = frontier.remainders[row], frontier.edges
    last_span = found.spans[hypothesis.span]
    last_start, last_end = signed(last_span.start), signed(last_span.end)
    forward = cache.options[hypothesis.option].forward
    first_gap, own_queue = signed(edges[row, 0]), covered % ring
    end_is_open = edges[row, remainder.edge_count - 1] == words
    # A phrase must be near the last one, and leave the first gap within reach of a jump back.
    past_last_start = min(first_gap + max(limits.distortion, 1), last_end + limits.distortion + 1)
    for gap in range(0, remainder.edge_count, 2):
        gap_start, gap_end = signed(edges[row, gap]), signed(edges[row, gap + 1])
        others = hypothesis.score + remainder.future - future_cost(future, gap_start, gap_end, words)
        for start in range(max(gap_start, last_end - limits.distortion), min(gap_end, past_last_start)):
            before = others + future_cost(future, gap_start, start, words) - jump_cost * abs(start - last_end)
            reach = gap_end if start == first_gap else min(gap_end, first_gap + limits.distortion)
            for place in range(found.starts[unsigned(start)], found.starts[unsigned(start + 1)]):
                span = found.spans[place]
                end = signed(span.end)
                if end > reach:
                    break
                orientation = MONOTONE if start == last_end else SWAP if end == last_start else DISCONTINUOUS
                # A gap that is left behind must be jumped back to, and what is covered must be jumped over.
                jumps = covered - first_gap if end_is_open and end < words else 0
                if start != first_gap:
                    jumps += end - first_gap + (end - start if end_is_open and end < words else 0)
                outlook = future_cost(future, end, gap_end, words) - jump_cost * jumps
                base = before + forward[orientation] + outlook
                best = base + span.best[orientation]
                number = own_queue + end - start
                number = unsigned(number - ring if number >= ring else number)
                queue = frontier.queues[number]
                if best >= queue.floor:
                    step = frontier.steps[number, queue.length]
                    step.base, step.best, step.previous, step.span = base, best, index, place
                    step.gap, step.orientation = gap, orientation
                    queue.length += 1
                    if queue.length == frontier.steps.shape[1]:
                        full = frontier.steps[number]
                        raise_floor(limits.beam, cache.choices, found.spans, queue, full, histogram)


@callee
def raise_floor(
    beam: float,
    choices: np.ndarray,
    spans: np.ndarray,
    queue: np.record,
    steps: np.ndarray,
    histogram: np.ndarray,
) -> None:
    """Lift a queue's floor until the extensions above it fit the budget, and drop the steps below it."""
    budget, top, lowest = len(steps) // 2, -np.inf, np.inf
    for index in range(queue.length):
        step = steps[index]
        top = max(top, step.best)
        lowest = min(lowest, step.base + choices[step.orientation, spans[step.span].last_option - 1].estimate)
    bottom = max(queue.floor, top - beam)
    bins_per_point = BINS / (top - max(bottom, lowest) + 1e-9)
    for index in range(BINS + 1):
        histogram[index] = 0
    count, last_bin = 0, BINS
    for index in range(queue.length):
        step = steps[index]
        if step.best < bottom:
            continue
        for place in range(spans[step.span].first_option, spans[step.span].last_option):
            estimate = step.base + choices[step.orientation, place].estimate
            if not estimate >= bottom:
                break
            histogram[min(unsigned((top - estimate) * bins_per_point), BINS)] += 1
            count += 1
        while count > budget and last_bin > 0:
            count -= histogram[last_bin]
            bottom = max(bottom, top - last_bin / bins_per_point)
            last_bin -= 1
    kept = 0
    for index in range(queue.length):
        steps[kept] = steps[index]
        kept += steps[index].best >= bottom
    queue.length, queue.floor = min(kept, budget), bottom
