"""Turning the n-grams of an ARPA file, in any order and perhaps pruned, into an automaton."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.jit import bare_kernel
from mtdisparity.smt.lm.arpa_reader import ArpaOrder
from mtdisparity.smt.lm.automaton import (
    ARC,
    EMPTY_CONTEXT,
    LN_10,
    NO_ARC,
    STATE,
    filter_bit,
    find_arc,
    free_arcs,
    make_room,
    probe,
)


def build_automaton(
    vocabulary: Sequence[str], orders: Sequence[ArpaOrder], path: Path
) -> tuple[np.ndarray, ...]:
    """States, arcs, the arcs' scores and the states' back-offs.

    Every n-gram below the highest order is a state, numbered from 1 in the order given.
    """
    backoffs = np.concatenate([np.zeros(1, np.float32), *(order.backoff for order in orders[:-1])]) * LN_10
    states = np.zeros(len(backoffs), STATE)
    arcs = np.zeros(len(vocabulary), ARC)
    arcs["word"] = np.arange(len(arcs))
    arcs["state"] = arcs["word"] + 1 if len(orders) > 1 else EMPTY_CONTEXT
    probabilities = orders[0].probability * LN_10
    first_state = 1
    for lower, ngrams in pairwise(orders):
        contexts = np.empty(len(ngrams.words), np.int64)
        if (row := _find_contexts(states, arcs, ngrams.words, contexts)) >= 0:
            ngram = " ".join(vocabulary[word] for word in ngrams.words[row])
            raise InputError(f"the n-gram '{ngram}' is listed without its context; rebuild the model", path)
        owners = states[first_state : first_state + len(lower.words)]
        new_arcs = free_arcs(make_room(owners, contexts - first_state, len(arcs)))
        arcs = np.concatenate([arcs, new_arcs])
        probabilities = np.concatenate([probabilities, np.zeros(len(new_arcs), np.float32)])
        first_state += len(owners)
        if (row := _add_arcs(states, arcs, probabilities, ngrams, contexts, first_state)) >= 0:
            ngram = " ".join(vocabulary[word] for word in ngrams.words[row])
            raise InputError(f"the n-gram '{ngram}' is listed twice; rebuild the model", path)
    _skip_idle_states(states, arcs, backoffs)
    return states, arcs, probabilities, backoffs


@bare_kernel
def _find_contexts(states: np.ndarray, arcs: np.ndarray, words: np.ndarray, contexts: np.ndarray) -> int:
    """Find the state of each n-gram's first n - 1 words; return the first row that has none, or -1."""
    for row in range(len(words)):
        state = arcs[words[row, 0]].state
        for column in range(1, words.shape[1] - 1):
            arc = find_arc(states, arcs, state, words[row, column])
            if arc == NO_ARC:
                return row
            state = arcs[arc].state
        contexts[row] = state
    return -1


@bare_kernel
def _add_arcs(
    states: np.ndarray,
    arcs: np.ndarray,
    probabilities: np.ndarray,
    ngrams: ArpaOrder,
    contexts: np.ndarray,
    first_state: int,
) -> int:
    """Add the n-grams of one order; return the first repeated row, or -1."""
    for row, context in enumerate(contexts):
        word = ngrams.words[row, -1]
        arc = probe(states, arcs, context, word)
        if arcs[arc].word == word:
            return row
        suffix, suffix_arc = states[context].shorter, NO_ARC
        while suffix != EMPTY_CONTEXT and suffix_arc == NO_ARC:
            suffix_arc = find_arc(states, arcs, suffix, word)
            suffix = states[suffix].shorter
        shorter = arcs[word if suffix_arc == NO_ARC else suffix_arc].state
        states[context].filter |= filter_bit(word)
        probabilities[arc] = ngrams.probability[row] * LN_10
        arcs[arc].word = word
        arcs[arc].state = shorter
        if first_state < len(states):
            arcs[arc].state = first_state + row
            states[first_state + row].shorter = shorter
    return -1


@bare_kernel
def _skip_idle_states(states: np.ndarray, arcs: np.ndarray, backoffs: np.ndarray) -> None:
    """Lead past contexts that cannot change any score, so that more hypotheses recombine."""
    for arc in arcs:
        while arc.state != EMPTY_CONTEXT and states[arc.state].arc_count == 0 and backoffs[arc.state] == 0:
            arc.state = states[arc.state].shorter
