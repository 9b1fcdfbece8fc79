"""Beam search over stacks of hypotheses that cover the same number of source words (Koehn, 2004)."""

import numpy as np

from mtdisparity.jit import bare_kernel, inline, unsigned
from mtdisparity.smt.decoder.contexts import fill_context
from mtdisparity.smt.decoder.extensions import extend, recombine
from mtdisparity.smt.decoder.graph import BINS, Frontier, Graph, Stack, recent_row
from mtdisparity.smt.decoder.model import DAMAGED, Limits, Model
from mtdisparity.smt.decoder.options import OptionCache
from mtdisparity.smt.decoder.scoring import prefetch_contexts
from mtdisparity.smt.decoder.spans import Spans, future_cost
from mtdisparity.smt.decoder.steps import queue_steps, raise_floor
from mtdisparity.smt.formats.weights import DISTORTION


@bare_kernel
def search(
    model: Model,
    limits: Limits,
    cache: OptionCache,
    found: Spans,
    graph: Graph,
    frontier: Frontier,
    stack: Stack,
    words: int,
    ring: int,
) -> int:
    """Fill the graph, and return its complete hypothesis, or DAMAGED."""
    used, empty = graph.used[0], graph.hypotheses[0]
    used.hypotheses, used.arcs = 1, 0
    empty.score, empty.span, empty.option, empty.state = 0, 0, 0, model.lm.start_state
    remainder = frontier.remainders[0]
    remainder.coverage, remainder.edge_count = 0, 2
    remainder.future = future_cost(found.future, 0, words, words)
    frontier.edges[0, 0], frontier.edges[0, 1] = 0, words
    for number in range(ring):
        frontier.queues[number].length, frontier.queues[number].floor = 0, -np.inf
    first = 0
    for covered in range(words):
        for index in range(first, used.hypotheses):
            fill_context(
                model.lm, graph.hypotheses[index].state, frontier.contexts[recent_row(frontier, index)]
            )
            queue_steps(
                limits,
                model.weights[DISTORTION],
                cache,
                found,
                frontier,
                stack.tally,
                graph.hypotheses[index],
                index,
                covered,
                words,
                ring,
            )
        queue, steps = frontier.queues[(covered + 1) % ring], frontier.steps[(covered + 1) % ring]
        raise_floor(limits.beam, cache.choices, found.spans, queue, steps, stack.tally)
        steps, complete = steps[: queue.length], covered + 1 == words
        extensions = extend(model, cache, found, graph, frontier, stack, steps, queue.floor)
        count = recombine(model, limits, cache, graph, stack, steps, extensions, complete)
        first = used.hypotheses
        _keep_best(limits, graph, stack, count)
        if used.hypotheses == first:
            return DAMAGED
        prefetch_contexts(model.lm, graph.hypotheses[first : used.hypotheses])
        for index in range(first, used.hypotheses):
            _cover(found, frontier, steps[graph.hypotheses[index].step], index, words)
        queue.length, queue.floor = 0, -np.inf
    return used.hypotheses - 1


@inline
def _keep_best(limits: Limits, graph: Graph, stack: Stack, count: int) -> None:
    """Move the best candidates to the graph, in the order of a counting sort by rank."""
    top, bottom, places = -np.inf, np.inf, stack.tally.histogram
    for index in range(count):
        top, bottom = max(top, stack.candidates[index].rank), min(bottom, stack.candidates[index].rank)
    depth = min(top - bottom, limits.beam)
    bins_per_point = (BINS - 1) / (depth + 1e-9)
    for index in range(BINS + 1):
        places[index] = 0
    for index in range(count):
        behind = top - stack.candidates[index].rank
        if behind <= depth:
            places[unsigned(np.ceil(behind * bins_per_point))] += 1
    total = 0
    for index in range(BINS + 1):
        places[index], total = total, total + places[index]
    for index in range(count):
        behind = top - stack.candidates[index].rank
        if behind <= depth:
            bin_ = unsigned(np.ceil(behind * bins_per_point))
            if places[bin_] < limits.stack_size:
                graph.hypotheses[graph.used[0].hypotheses + places[bin_]] = stack.candidates[index]
                places[bin_] += 1
    graph.used[0].hypotheses += min(total, limits.stack_size)


@inline
def _cover(found: Spans, frontier: Frontier, step: np.record, index: int, words: int) -> None:
    """Work out what the hypothesis `index` has left, by cutting its span out of a gap."""
    span, edges = found.spans[step.span], frontier.edges
    row, old_row = recent_row(frontier, index), recent_row(frontier, step.previous)
    new, old = frontier.remainders[row], frontier.remainders[old_row]
    count, future = 0, 0.0
    for gap in range(0, old.edge_count, 2):
        start, end = edges[old_row, gap], edges[old_row, gap + 1]
        if gap == step.gap:
            if start < span.start:
                edges[row, count], edges[row, count + 1] = start, span.start
                count, future = count + 2, future + future_cost(found.future, start, span.start, words)
            start = span.end
        if start < end:
            edges[row, count], edges[row, count + 1] = start, end
            count, future = count + 2, future + future_cost(found.future, start, end, words)
    new.coverage, new.future, new.edge_count = old.coverage + span.coverage, future, count
