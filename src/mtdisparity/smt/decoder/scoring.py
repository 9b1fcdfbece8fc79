"""The language model's scores of a stack's extensions, which are most of a search's work.

A lookup mostly waits for memory. So all extensions go on together, a word at a time, in passes that let the
processor load many lookups' data at once. A list is filtered by writing every item, and counting those kept.
"""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import inline, signed, unsigned
from mtdisparity.smt.decoder.contexts import back_off, back_off_context, shorter
from mtdisparity.smt.lm.automaton import Automaton, Scores, advance, home_arc
from mtdisparity.smt.prefetching import prefetch

# A step taken with one option, whose words end at `last`. With `lm_score` so far, the LM is in `state` before
# the `word` at `place`; in the end, after the option. `word_score` and `next_state` are its latest answer.
EXTENSION = np.dtype(
    [("lm_score", "f8"), ("word_score", "f8")]
    + [(name, "u4") for name in ("state", "word", "next_state", "place", "last", "step", "option")],
    align=True,
)
# What `advance` said about a state and a word. A stack asks the same question many times.
ANSWER = np.dtype([("question", "i8"), ("score", "f8"), ("next_state", "u4")], align=True)
NO_QUESTION = -1
# More would crowd the model out of the processor's cache.
ANSWER_BITS = 12
SPREAD = 0x1E3779B97F4A7C15


class Batch(NamedTuple):
    """`waiting` and `unanswered` list places in `extensions`. `answers` stay true from stack to stack."""

    extensions: np.ndarray
    waiting: np.ndarray
    unanswered: np.ndarray
    answers: np.ndarray


def new_batch(size: int) -> Batch:
    answers = np.zeros(1 << ANSWER_BITS, ANSWER)
    answers["question"] = NO_QUESTION
    return Batch(np.empty(size, EXTENSION), np.empty(size, np.uint32), np.empty(size, np.uint32), answers)


@inline
def start_scoring(extension: np.record, context: np.record, words: np.ndarray, option: np.record) -> bool:
    """Returns whether the option has any word to score."""
    if option.first_word == option.last_word:
        extension.lm_score, extension.state = 0, context.states[0]
        return False
    extension.place, extension.last = option.first_word, option.last_word - 1
    extension.word = words[option.first_word].lm_word
    extension.lm_score, extension.state = back_off_context(context, extension.word)
    return True


@inline
def finish_scoring(lm: Automaton, words: np.ndarray, batch: Batch, count: int) -> None:
    """Score the rest of the `count` waiting extensions."""
    while count:
        _look_up(lm, batch, _recall(batch, count))
        left = 0
        for index in range(count):
            batch.waiting[unsigned(left)] = batch.waiting[index]
            left += _take_answer(words, batch.extensions[batch.waiting[index]])
        for index in range(left):
            _go_to_next_word(lm, words, batch.extensions[batch.waiting[index]])
        count = left


@inline
def _recall(batch: Batch, count: int) -> int:
    """Give each waiting extension the answer in its slot. List and count those for which it is wrong."""
    unanswered = 0
    for index in range(count):
        extension = batch.extensions[batch.waiting[index]]
        question = _question(extension)
        answer = batch.answers[_slot(question)]
        extension.word_score, extension.next_state = answer.score, answer.next_state
        batch.unanswered[unsigned(unanswered)] = batch.waiting[index]
        unanswered += answer.question != question
    return unanswered


@inline
def _look_up(lm: Automaton, batch: Batch, count: int) -> None:
    for index in range(count):
        extension = batch.extensions[batch.unanswered[index]]
        arc = home_arc(lm.states, extension.state, extension.word)
        prefetch(lm.arcs, arc)
        _prefetch_score(lm.probabilities, arc)
    for index in range(count):
        extension = batch.extensions[batch.unanswered[index]]
        question = _question(extension)
        answer = batch.answers[_slot(question)]
        if answer.question != question:
            answer.question = question
            answer.score, answer.next_state = advance(lm, extension.state, extension.word)
            _prefetch_state(lm, answer.next_state)
        extension.word_score, extension.next_state = answer.score, answer.next_state


@inline
def _take_answer(words: np.ndarray, extension: np.record) -> bool:
    """Returns whether words are left. Once the context stops mattering, the option knows the rest."""
    word, state = words[extension.place], extension.next_state
    rest_is_known = state == word.state
    extension.lm_score += extension.word_score + word.rest * rest_is_known
    extension.state = state + (words[extension.last].state - state) * rest_is_known
    return (extension.place < extension.last) & (not rest_is_known)


@inline
def _go_to_next_word(lm: Automaton, words: np.ndarray, extension: np.record) -> None:
    extension.place += 1
    extension.word = words[extension.place].lm_word
    cost, extension.state = back_off(lm, extension.state, extension.word)
    extension.lm_score += cost


@inline
def _question(extension: np.record) -> int:
    return (signed(extension.state) << 32) | extension.word


@inline
def _slot(question: int) -> int:
    return unsigned(((question * SPREAD) >> (64 - ANSWER_BITS)) & ((1 << ANSWER_BITS) - 1))


@inline
def prefetch_contexts(lm: Automaton, hypotheses: np.ndarray) -> None:
    for index in range(len(hypotheses)):
        _prefetch_state(lm, hypotheses[index].state)
    for index in range(len(hypotheses)):
        _prefetch_state(lm, shorter(lm, hypotheses[index].state))


@inline
def _prefetch_state(lm: Automaton, state: int) -> None:
    prefetch(lm.states, state)
    _prefetch_score(lm.backoffs, state)


@inline
def _prefetch_score(scores: Scores, index: int) -> None:
    if len(scores.codes):
        prefetch(scores.codes, index)
    else:
        prefetch(scores.levels, index)
