"""Queuing the steps that a hypothesis can take, and choosing those that are worth a call of the LM."""

import numpy as np

from mtdisparity.jit import callee, inline, signed, unsigned
from mtdisparity.smt.decoder.graph import BINS, Frontier, Tally, recent_row
from mtdisparity.smt.decoder.model import Limits
from mtdisparity.smt.decoder.options import OptionCache
from mtdisparity.smt.decoder.spans import Spans, future_cost
from mtdisparity.smt.hints import one_if
from mtdisparity.smt.phrases.orientations import DISCONTINUOUS, MONOTONE, SWAP


@inline
def queue_steps(
    limits: Limits,
    jump_cost: float,
    cache: OptionCache,
    found: Spans,
    frontier: Frontier,
    tally: Tally,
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
                # The step is always written down, and counted only if it reaches the floor.
                step = frontier.steps[number, unsigned(queue.length)]
                step.base, step.best, step.previous, step.span = base, best, index, place
                step.gap, step.orientation = gap, orientation
                queue.length += one_if(best >= queue.floor)
                if queue.length == frontier.steps.shape[1]:
                    raise_floor(limits.beam, cache.choices, found.spans, queue, frontier.steps[number], tally)


@callee
def raise_floor(
    beam: float, choices: np.ndarray, spans: np.ndarray, queue: np.record, steps: np.ndarray, tally: Tally
) -> None:
    """Lift a queue's floor until the extensions above it fit the budget, and drop the steps below it.

    All steps' first options are counted, then their second ones, and so on. Going step by step would end
    each in a branch that the processor cannot guess.
    """
    budget, top, lowest = len(steps) // 2, -np.inf, np.inf
    histogram, cursors, ranked = tally.histogram, tally.cursors, choices.flat
    for index in range(queue.length):
        step, cursor = steps[index], cursors[index]
        span, row = spans[step.span], unsigned(step.orientation * choices.shape[1])
        cursor.place, cursor.last = row + span.first_option, row + span.last_option - 1
        cursor.base = step.base
        top, lowest = max(top, step.best), min(lowest, step.base + ranked[cursor.last].estimate)
    bottom = max(queue.floor, top - beam)
    bins_per_point = BINS / (top - max(bottom, lowest) + 1e-9)
    for index in range(BINS + 1):
        histogram[index] = 0
    count, last_bin, waiting = 0, BINS, queue.length
    while waiting:
        left = 0
        for index in range(waiting):
            base, place, last = cursors[index].base, cursors[index].place, cursors[index].last
            estimate = base + ranked[place].estimate
            is_above = one_if(estimate >= bottom)
            histogram[min(unsigned((top - estimate) * bins_per_point), BINS)] += is_above
            cursor = cursors[unsigned(left)]
            cursor.base, cursor.place, cursor.last = base, place + 1, last
            count, left = count + is_above, left + (is_above & one_if(place < last))
        waiting = left
        while count > budget and last_bin > 0:
            count -= histogram[last_bin]
            bottom = max(bottom, top - last_bin / bins_per_point)
            last_bin -= 1
    kept = 0
    for index in range(queue.length):
        steps[unsigned(kept)] = steps[index]
        kept += steps[index].best >= bottom
    queue.length, queue.floor = min(kept, budget), bottom
