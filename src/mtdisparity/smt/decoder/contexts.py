"""Backing off from the states whose filters rule a word out, without a look at their arcs."""

import numpy as np

from mtdisparity.jit import inline, signed, unsigned
from mtdisparity.smt.lm.automaton import EMPTY_CONTEXT, Automaton, filter_bit, score_at

# Enough for a 5-gram model. A longer one is right too, and backs off further when the word is looked up.
DEPTH = 4
EVERY_WORD = 0xFFFFFFFF
# A hypothesis' state and the shorter ones, with the cost of backing off to each. A filter holds those before
# it, so the number of filters that lack a word is the place of the first state that may have it.
CONTEXT = np.dtype(
    [("filters", "u4", DEPTH), ("states", "u4", DEPTH + 1), ("costs", "f8", DEPTH + 1)], align=True
)


@inline
def fill_context(lm: Automaton, state: int, context: np.record) -> None:
    words, cost = 0, 0.0
    for level in range(DEPTH):
        words |= EVERY_WORD if state == EMPTY_CONTEXT else lm.states[state].filter
        context.filters[level], context.states[level], context.costs[level] = words, state, cost
        cost, state = cost + score_at(lm.backoffs, state), shorter(lm, state)
    context.states[DEPTH], context.costs[DEPTH] = state, cost


@inline
def back_off_context(context: np.record, word: int) -> tuple[float, int]:
    """What `back_off` gives, with no branch for the processor to guess."""
    lacking = 0
    for level in range(DEPTH):
        lacking += (context.filters[level] & filter_bit(word)) == 0
    return context.costs[unsigned(lacking)], context.states[unsigned(lacking)]


@inline
def back_off(lm: Automaton, state: int, word: int) -> tuple[float, int]:
    """The cost of going to the longest context that may have the word, and that context."""
    cost = 0.0
    while state != EMPTY_CONTEXT and not lm.states[state].filter & filter_bit(word):
        cost, state = cost + score_at(lm.backoffs, state), shorter(lm, state)
    return cost, state


@inline
def shorter(lm: Automaton, state: int) -> int:
    """The `min` changes nothing in a sound file, and keeps a damaged one from looping."""
    return min(lm.states[state].shorter, unsigned(max(signed(state) - 1, EMPTY_CONTEXT)))
