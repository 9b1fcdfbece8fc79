"""Translation options: the best entries of a source phrase, weighted and ranked once, then cached."""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import callee, inline, signed
from mtdisparity.smt.decoder.model import DAMAGED, NO_ROOM, UNKNOWN_WORD_COST, Limits, Model
from mtdisparity.smt.formats.weights import LM, PHRASE_PENALTY, REORDERING, TRANSLATION, UNKNOWN, WORD_PENALTY
from mtdisparity.smt.lm.automaton import EMPTY_CONTEXT, advance
from mtdisparity.smt.phrases.orientations import MONOTONE, ORIENTATIONS
from mtdisparity.smt.primitives import HEAP_ITEM, heap_pop, heap_push

COPIED = -1
WORDS_PER_OPTION = 4
LARGEST_SCORE = 1e30
# `score` weighs the features that need no context; `estimate` adds the LM's view of the phrase alone.
OPTION = np.dtype(
    [
        ("score", "f8"),
        ("entry", "i8"),
        ("estimate", "f4"),
        ("backward", "f4", ORIENTATIONS),
        ("forward", "f4", ORIENTATIONS),
        ("reordering_id", "u4"),
        ("first_word", "u4"),
        ("last_word", "u4"),
    ]
)
# Scoring the phrase alone, the LM is in `state` after this word, and gives the later words `rest`.
WORD = np.dtype([("word", "u4"), ("lm_word", "u4"), ("state", "u4"), ("rest", "f4")])
CHOICE = np.dtype([("estimate", "f4"), ("option", "u4")])
USED = np.dtype([("options", "i8"), ("words", "i8")])


class OptionCache(NamedTuple):
    """The source phrase with the hash `keys[n]` has `runs[n, 1]` options, from `runs[n, 0]` on.

    The same places of `choices[orientation]` rank them, best first, for that way to follow a phrase.
    Option 0 is the start of the sentence.
    """

    keys: np.ndarray
    runs: np.ndarray
    options: np.ndarray
    choices: np.ndarray
    words: np.ndarray
    heap: np.ndarray
    used: np.ndarray


def new_option_cache(room: int) -> OptionCache:
    """`room` is a power of two."""
    return OptionCache(
        np.zeros(2 * room, np.int64),
        np.empty((2 * room, 2), np.int32),
        np.zeros(room, OPTION),
        np.empty((ORIENTATIONS, room), CHOICE),
        np.empty(WORDS_PER_OPTION * room, WORD),
        np.empty(room, HEAP_ITEM),
        np.array([(1, 0)], USED),
    )


@callee
def add_entries(model: Model, limits: Limits, cache: OptionCache, first: int, last: int) -> int:
    """Add the best of a source phrase's entries as options, and return how many."""
    table, used = model.table, cache.used[0]
    if not first < last <= len(table.translation):
        return DAMAGED
    if used.options + min(last - first, limits.options) >= len(cache.options):
        return NO_ROOM
    kept = 0
    for entry in range(first, last):
        start, end = signed(table.target_starts[entry]), signed(table.target_starts[entry + 1])
        if not start <= end <= len(table.target_words) or table.reordering_ids[entry] >= len(
            table.reordering
        ):
            return DAMAGED
        estimate = _context_free_score(model, entry, end - start)
        # With a positive weight, the LM can only lower the estimate.
        hopeless = cache.heap[0].priority if kept == limits.options and model.weights[LM] >= 0 else -np.inf
        if estimate <= hopeless:
            continue
        state = EMPTY_CONTEXT
        for place in range(start, end):
            if table.target_words[place] >= len(model.lm_words):
                return DAMAGED
            score, state = advance(model.lm, state, model.lm_words[table.target_words[place]])
            estimate += model.weights[LM] * score
            if estimate <= hopeless:
                break
        if not abs(estimate) < LARGEST_SCORE:
            return DAMAGED
        if kept == limits.options and estimate > cache.heap[0].priority:
            kept = heap_pop(cache.heap, kept)
        if kept < limits.options:
            kept = heap_push(cache.heap, kept, estimate, entry)
    for index in range(kept):
        entry = cache.heap[index].value
        start, end = signed(table.target_starts[entry]), signed(table.target_starts[entry + 1])
        if used.words + end - start > len(cache.words):
            return NO_ROOM
        for place in range(start, end):
            word = cache.words[used.words + place - start]
            word.word, word.lm_word = table.target_words[place], model.lm_words[table.target_words[place]]
        _add_option(model, cache, entry, end - start)
    _rank(cache, used.options - kept, used.options)
    return kept


@callee
def add_copy(model: Model, cache: OptionCache, word: int, lm_word: int) -> int:
    """Add the option of copying an unknown word."""
    used = cache.used[0]
    if used.options == len(cache.options) or used.words == len(cache.words):
        return NO_ROOM
    cache.words[used.words].word, cache.words[used.words].lm_word = word, lm_word
    _add_option(model, cache, COPIED, 1)
    _rank(cache, used.options - 1, used.options)
    return 1


@inline
def _context_free_score(model: Model, entry: int, length: int) -> float:
    score = model.weights[PHRASE_PENALTY] - length * model.weights[WORD_PENALTY]
    if entry == COPIED:
        return score + UNKNOWN_WORD_COST * model.weights[UNKNOWN]
    for column in range(UNKNOWN - TRANSLATION):
        score += model.weights[TRANSLATION + column] * model.table.translation[entry, column]
    return score


@callee
def _add_option(model: Model, cache: OptionCache, entry: int, length: int) -> None:
    """The option's words are in place already, just past the used ones."""
    used = cache.used[0]
    option = cache.options[used.options]
    option.entry, option.first_word, option.last_word = entry, used.words, used.words + length
    used.options, used.words = used.options + 1, used.words + length
    state = EMPTY_CONTEXT
    for place in range(option.first_word, option.last_word):
        cache.words[place].rest, state = advance(model.lm, state, cache.words[place].lm_word)
        cache.words[place].state = state
    alone = 0.0
    for place in range(used.words - 1, used.words - length - 1, -1):
        cache.words[place].rest, alone = alone, alone + cache.words[place].rest
    option.score = _context_free_score(model, entry, length)
    option.estimate = option.score + model.weights[LM] * alone
    option.reordering_id = 0 if entry == COPIED else model.table.reordering_ids[entry]
    for back in range(ORIENTATIONS):
        ahead = ORIENTATIONS + back
        option.backward[back] = (
            model.weights[REORDERING + back] * model.table.reordering[option.reordering_id, back]
        )
        option.forward[back] = (
            model.weights[REORDERING + ahead] * model.table.reordering[option.reordering_id, ahead]
        )


@callee
def _rank(cache: OptionCache, first: int, last: int) -> None:
    choices = cache.choices
    for orientation in range(ORIENTATIONS):
        for index in range(first, last):
            option = cache.options[index]
            estimate = option.estimate + option.backward[orientation] + option.forward[MONOTONE]
            place = index
            while place > first and choices[orientation, place - 1].estimate < estimate:
                choices[orientation, place] = choices[orientation, place - 1]
                place -= 1
            choices[orientation, place].estimate, choices[orientation, place].option = estimate, index
