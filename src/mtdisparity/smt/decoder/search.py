"""Beam search over stacks of hypotheses that cover the same number of source words (Koehn, 2004)."""

import numpy as np

from mtdisparity.jit import bare_kernel, inline, signed, unsigned
from mtdisparity.smt.decoder.graph import BINS, NO_ARC, Frontier, Graph, Stack
from mtdisparity.smt.decoder.model import DAMAGED, Limits, Model
from mtdisparity.smt.decoder.options import OptionCache, score_in_context
from mtdisparity.smt.decoder.spans import Spans, future_cost
from mtdisparity.smt.decoder.steps import queue_steps, raise_floor
from mtdisparity.smt.formats.weights import DISTORTION, LM
from mtdisparity.smt.lm.automaton import advance
from mtdisparity.smt.phrases.orientations import DISCONTINUOUS, MONOTONE, SWAP
from mtdisparity.smt.primitives import mix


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
            queue_steps(
                limits,
                model.weights[DISTORTION],
                cache,
                found,
                frontier,
                stack.histogram,
                graph.hypotheses[index],
                index,
                covered,
                words,
                ring,
            )
        queue, steps = frontier.queues[(covered + 1) % ring], frontier.steps[(covered + 1) % ring]
        raise_floor(limits.beam, cache.choices, found.spans, queue, steps, stack.histogram)
        complete = covered + 1 == words
        count = _extend(model, limits, cache, found, graph, frontier, stack, queue, steps, complete)
        first = used.hypotheses
        _keep_best(limits, graph, stack, count)
        if used.hypotheses == first:
            return DAMAGED
        for index in range(first, used.hypotheses):
            _cover(found, frontier, steps[graph.hypotheses[index].step], index, words)
        queue.length, queue.floor = 0, -np.inf
    return used.hypotheses - 1


@inline
def _extend(
    model: Model,
    limits: Limits,
    cache: OptionCache,
    found: Spans,
    graph: Graph,
    frontier: Frontier,
    stack: Stack,
    queue: np.record,
    steps: np.ndarray,
    complete: bool,
) -> int:
    """Score a queue's extensions in full and recombine them; return the number of candidates."""
    for slot in range(len(stack.slots)):
        stack.slots[slot] = 0
    count, budget = 0, len(stack.candidates)
    for index in range(queue.length):
        step = steps[index]
        previous, span = graph.hypotheses[step.previous], found.spans[step.span]
        row = step.previous & (len(frontier.remainders) - 1)
        jump = abs(signed(span.start) - signed(found.spans[previous.span].end))
        so_far = previous.score + cache.options[previous.option].forward[step.orientation]
        so_far -= model.weights[DISTORTION] * jump
        can_swap = span.start > frontier.edges[row, step.gap]
        can_continue = span.end < frontier.edges[row, step.gap + 1]
        # Hypotheses recombine if nothing that can still happen tells them apart.
        coverage = frontier.remainders[row].coverage + span.coverage
        position = mix(coverage, span.end << 32 | span.start * can_swap)
        open_orientation = limits.distortion > 0 and (can_swap or can_continue)
        for place in range(span.first_option, span.last_option):
            choice = cache.choices[step.orientation, place]
            if not step.base + choice.estimate >= queue.floor or budget == 0:
                break
            budget -= 1
            option = cache.options[choice.option]
            lm_score, state = score_in_context(model.lm, cache.words, option, signed(previous.state))
            gain = option.score + option.backward[step.orientation] + model.weights[LM] * lm_score
            if complete:
                gain += model.weights[LM] * advance(model.lm, state, model.lm.end_word)[0]
                key, rank = 0, so_far + gain
            else:
                key = mix(position, state | signed(option.reordering_id * open_orientation) << 32)
                likeliest = MONOTONE if can_continue else SWAP if can_swap else DISCONTINUOUS
                rank = step.base + gain + option.forward[likeliest]
            slot = unsigned(key >> 8 & len(stack.slots) - 1)
            while stack.slots[slot] and stack.candidates[stack.slots[slot] - 1].key != key:
                slot = unsigned(slot + 1 & len(stack.slots) - 1)
            if not stack.slots[slot]:
                candidate = stack.candidates[count]
                candidate.key, candidate.rank = key, -np.inf
                candidate.arcs, candidate.arcs_sorted = NO_ARC, False
                count = stack.slots[slot] = count + 1
            candidate = stack.candidates[stack.slots[slot] - 1]
            if rank > candidate.rank:
                candidate.rank, candidate.score, candidate.state = rank, so_far + gain, state
                candidate.previous, candidate.span, candidate.option = step.previous, step.span, choice.option
                candidate.step = index
            if len(graph.arcs):
                arc = graph.arcs[graph.used[0].arcs]
                arc.rank, arc.previous, arc.span, arc.option = rank, step.previous, step.span, choice.option
                arc.next, candidate.arcs = candidate.arcs, graph.used[0].arcs
                graph.used[0].arcs += 1
    return count


@inline
def _keep_best(limits: Limits, graph: Graph, stack: Stack, count: int) -> None:
    """Move the best candidates to the graph, in the order of a counting sort by rank."""
    top, bottom, places = -np.inf, np.inf, stack.histogram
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
    row, old_row = index & (len(frontier.remainders) - 1), step.previous & (len(frontier.remainders) - 1)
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
