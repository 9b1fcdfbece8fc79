"""Extending hypotheses by a phrase: scoring the extensions in full, and recombining them."""

import numpy as np

from mtdisparity.jit import inline, signed, unsigned
from mtdisparity.smt.decoder.graph import NO_ARC, Frontier, Graph, Stack, recent_row
from mtdisparity.smt.decoder.model import Limits, Model
from mtdisparity.smt.decoder.options import OptionCache
from mtdisparity.smt.decoder.scoring import finish_scoring, start_scoring
from mtdisparity.smt.decoder.spans import Spans
from mtdisparity.smt.formats.weights import DISTORTION, LM
from mtdisparity.smt.lm.automaton import advance
from mtdisparity.smt.phrases.orientations import DISCONTINUOUS, MONOTONE, SWAP
from mtdisparity.smt.primitives import mix


@inline
def extend(
    model: Model,
    cache: OptionCache,
    found: Spans,
    graph: Graph,
    frontier: Frontier,
    stack: Stack,
    steps: np.ndarray,
    floor: float,
) -> int:
    """Take each step with its options that reach the floor, and return the number of extensions."""
    batch, count, waiting = stack.batch, 0, 0
    for index in range(len(steps)):
        step, outlook = steps[index], stack.outlooks[index]
        outlook.score = _score_before(model, cache, found, graph, step)
        outlook.position, outlook.likeliest = _outlook(found, frontier, step)
        span, context = found.spans[step.span], frontier.contexts[recent_row(frontier, step.previous)]
        for place in range(span.first_option, span.last_option):
            choice = cache.choices[step.orientation, place]
            if not step.base + choice.estimate >= floor or count == len(batch.extensions):
                break
            extension = batch.extensions[unsigned(count)]
            extension.step, extension.option = index, choice.option
            batch.waiting[unsigned(waiting)] = count
            waiting += start_scoring(extension, context, cache.words, cache.options[choice.option])
            count += 1
    finish_scoring(model.lm, cache.words, batch, waiting)
    return count


@inline
def recombine(
    model: Model,
    limits: Limits,
    cache: OptionCache,
    graph: Graph,
    stack: Stack,
    steps: np.ndarray,
    extensions: int,
    complete: bool,
) -> int:
    """Make one candidate of the extensions that nothing to come can tell apart, and return how many."""
    for slot in range(len(stack.slots)):
        stack.slots[slot] = 0
    count, lm_weight = 0, model.weights[LM]
    for index in range(extensions):
        extension = stack.batch.extensions[index]
        step, outlook = steps[extension.step], stack.outlooks[extension.step]
        option, state = cache.options[extension.option], extension.state
        gain = option.score + option.backward[step.orientation] + lm_weight * extension.lm_score
        if complete:
            gain += lm_weight * advance(model.lm, state, model.lm.end_word)[0]
            key, rank = 0, outlook.score + gain
        else:
            # With no gap beside the phrase, or no reordering, the next phrase's orientation is certain.
            orientation_is_open = limits.distortion > 0 and outlook.likeliest != DISCONTINUOUS
            key = mix(outlook.position, _pair(option.reordering_id * orientation_is_open, state))
            rank = step.base + gain + option.forward[outlook.likeliest]
        number = _find_candidate(stack, key, count)
        candidate, count = stack.candidates[number], max(count, number + 1)
        if rank > candidate.rank:
            candidate.rank, candidate.score, candidate.state = rank, outlook.score + gain, state
            candidate.step, candidate.previous, candidate.span = extension.step, step.previous, step.span
            candidate.option = extension.option
        if len(graph.arcs):
            _add_arc(graph, candidate, step, extension.option, rank)
    return count


@inline
def _score_before(model: Model, cache: OptionCache, found: Spans, graph: Graph, step: np.record) -> float:
    """The previous hypothesis' score, with what it pays for going on to the step's span."""
    previous = graph.hypotheses[step.previous]
    jump = abs(signed(found.spans[step.span].start) - signed(found.spans[previous.span].end))
    turn = cache.options[previous.option].forward[step.orientation]
    return previous.score + turn - model.weights[DISTORTION] * jump


@inline
def _outlook(found: Spans, frontier: Frontier, step: np.record) -> tuple[int, int]:
    span, row = found.spans[step.span], recent_row(frontier, step.previous)
    can_swap = span.start > frontier.edges[row, step.gap]
    can_continue = span.end < frontier.edges[row, step.gap + 1]
    coverage = frontier.remainders[row].coverage + span.coverage
    likeliest = MONOTONE if can_continue else SWAP if can_swap else DISCONTINUOUS
    return mix(coverage, _pair(span.end, span.start * can_swap)), likeliest


@inline
def _pair(high: int, low: int) -> int:
    return (signed(high) << 32) | signed(low)


@inline
def _find_candidate(stack: Stack, key: int, count: int) -> int:
    """The place of the candidate with this key. A new one is added after the `count` there are."""
    mask = len(stack.slots) - 1
    slot = unsigned((key >> 8) & mask)
    while stack.slots[slot]:
        number = unsigned(stack.slots[slot] - 1)
        if stack.candidates[number].key == key:
            return number
        slot = unsigned((slot + 1) & mask)
    candidate, stack.slots[slot] = stack.candidates[unsigned(count)], count + 1
    candidate.key, candidate.rank, candidate.arcs, candidate.arcs_sorted = key, -np.inf, NO_ARC, False
    return unsigned(count)


@inline
def _add_arc(graph: Graph, candidate: np.record, step: np.record, option: int, rank: float) -> None:
    used = graph.used[0]
    arc = graph.arcs[unsigned(used.arcs)]
    arc.rank, arc.previous, arc.span, arc.option = rank, step.previous, step.span, option
    arc.next, candidate.arcs = candidate.arcs, used.arcs
    used.arcs += 1
