"""The language model's score of an option in context, which is most of a search's work."""

import numpy as np

from mtdisparity.jit import inline, signed, unsigned
from mtdisparity.smt.lm.automaton import EMPTY_CONTEXT, Automaton, Scores, advance, filter_bit, score_at
from mtdisparity.smt.prefetching import prefetch

# What `advance` said about a state and a word. A stack asks the same question many times.
ANSWER = np.dtype([("state", "u4"), ("word", "u4"), ("score", "f8"), ("next_state", "u4")], align=True)
NO_STATE = 0xFFFFFFFF
# More would crowd the model out of the processor's cache.
ANSWER_BITS = 12
SPREAD = 0x1E3779B97F4A7C15


def new_answers() -> np.ndarray:
    answers = np.zeros(1 << ANSWER_BITS, ANSWER)
    answers["state"] = NO_STATE
    return answers


@inline
def score_in_context(
    lm: Automaton, answers: np.ndarray, words: np.ndarray, option: np.record, state: int
) -> tuple[float, int]:
    """An option's LM score and the state after it. Once the context stops mattering, both are known."""
    total = 0.0
    for place in range(option.first_word, option.last_word):
        score, state = _advance(lm, answers, state, words[place].lm_word)
        total += score
        if state == words[place].state:
            return total + words[place].rest, words[unsigned(option.last_word - 1)].state
    return total, state


@inline
def _advance(lm: Automaton, answers: np.ndarray, state: int, word: int) -> tuple[float, int]:
    """Back off from the states that surely lack the word first, since hypotheses share the shorter ones."""
    backoffs = 0.0
    while state != EMPTY_CONTEXT and not lm.states[state].filter & filter_bit(word):
        backoffs += score_at(lm.backoffs, state)
        state = _shorter(lm, state)
    answer = answers[_slot(state, word)]
    if (answer.state != state) | (answer.word != word):
        answer.state, answer.word = state, word
        answer.score, answer.next_state = advance(lm, state, word)
    return backoffs + answer.score, answer.next_state


@inline
def _shorter(lm: Automaton, state: int) -> int:
    """The `min` changes nothing in a sound file, and keeps a damaged one from looping."""
    return min(lm.states[state].shorter, unsigned(max(signed(state) - 1, EMPTY_CONTEXT)))


@inline
def _slot(state: int, word: int) -> int:
    mixed = ((signed(state) << 32) | word) * SPREAD
    return unsigned((mixed >> (64 - ANSWER_BITS)) & ((1 << ANSWER_BITS) - 1))


@inline
def prefetch_contexts(lm: Automaton, hypotheses: np.ndarray) -> None:
    """Have the processor load what extending these hypotheses will read, all at once and not in turn."""
    for index in range(len(hypotheses)):
        _prefetch_state(lm, hypotheses[index].state)
    for index in range(len(hypotheses)):
        _prefetch_arcs(lm, hypotheses[index].state)
        _prefetch_state(lm, _shorter(lm, hypotheses[index].state))
    for index in range(len(hypotheses)):
        _prefetch_arcs(lm, _shorter(lm, hypotheses[index].state))


@inline
def _prefetch_state(lm: Automaton, state: int) -> None:
    prefetch(lm.states, state)
    _prefetch_score(lm.backoffs, state)


@inline
def _prefetch_arcs(lm: Automaton, state: int) -> None:
    prefetch(lm.arcs, lm.states[state].first_arc)
    _prefetch_score(lm.probabilities, lm.states[state].first_arc)


@inline
def _prefetch_score(scores: Scores, index: int) -> None:
    if len(scores.codes):
        prefetch(scores.codes, index)
    else:
        prefetch(scores.levels, index)
