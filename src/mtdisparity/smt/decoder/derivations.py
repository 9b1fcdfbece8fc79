"""Reading the best translations, with their feature values, out of the search graph."""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import bare_kernel, callee, signed
from mtdisparity.smt.decoder.graph import NO_ARC, Graph
from mtdisparity.smt.decoder.model import NO_ROOM, UNKNOWN_WORD_COST, Model
from mtdisparity.smt.decoder.options import COPIED, OptionCache
from mtdisparity.smt.formats.weights import (
    DISTORTION,
    FEATURE_COUNT,
    LM,
    PHRASE_PENALTY,
    REORDERING,
    TRANSLATION,
    UNKNOWN,
    WORD_PENALTY,
)
from mtdisparity.smt.lm.automaton import advance
from mtdisparity.smt.phrases.orientations import DISCONTINUOUS, MONOTONE, ORIENTATIONS, SWAP
from mtdisparity.smt.primitives import HEAP_ITEM, find_slot, heap_pop, heap_push, mix

# A phrase of a derivation, and through `later` all that follows it. `loss` is the best such derivation's
# distance from the best of all, and `key` is a hash of the words from this phrase on.
TAIL = np.dtype(
    [("loss", "f8"), ("key", "i8"), ("later", "i4"), ("arc", "i4"), ("span", "u4"), ("option", "u4")]
)
# A phrase of the best translation: its source span, and that translation's totals up to the phrase's end.
PHRASE = np.dtype(
    [("start", "i8"), ("end", "i8"), ("words_so_far", "i8"), ("features_so_far", "f8", FEATURE_COUNT)]
)
NO_TAIL = -1
NO_ROOM_FOR_WORDS = -3


class Translations(NamedTuple):
    """Translation n has `features[n]` and the words `words[starts[n]:starts[n + 1]]`.

    `phrases` are those of translation 0, in its order.
    """

    words: np.ndarray
    starts: np.ndarray
    features: np.ndarray
    phrases: np.ndarray


class Paths(NamedTuple):
    tails: np.ndarray
    heap: np.ndarray
    seen: np.ndarray
    sorting: np.ndarray


def new_paths(room: int, most_arcs: int) -> Paths:
    """`room` is a power of two."""
    return Paths(
        np.empty(room, TAIL),
        np.empty(room, HEAP_ITEM),
        np.empty(2 * room, np.int64),
        np.empty(most_arcs, HEAP_ITEM),
    )


def new_translations(count: int, words: int, phrases: int) -> Translations:
    return Translations(
        np.empty(words, np.int32),
        np.zeros(count + 1, np.int64),
        np.zeros((count, FEATURE_COUNT)),
        np.empty(phrases, PHRASE),
    )


@bare_kernel
def read_translations(
    model: Model,
    cache: OptionCache,
    spans: np.ndarray,
    graph: Graph,
    last: int,
    paths: Paths,
    out: Translations,
) -> int:
    """Fill `out` with the best distinct translations that end in `last`; return their number if all fit.

    This is A* from the end: a hypothesis knows its best past exactly. Two tails that reach one hypothesis
    with the same words can only give the same strings, so the later is dropped.
    """
    tails, keep_arcs = paths.tails, len(graph.arcs) > 0
    for slot in range(len(paths.seen) * keep_arcs):
        paths.seen[slot] = 0
    found = used = waiting = 0
    index, tail, loss, key = last, NO_TAIL, 0.0, 0
    while True:
        is_new = True
        while is_new and index != 0:
            if used + 2 > len(tails):
                return NO_ROOM
            hypothesis, new = graph.hypotheses[index], tails[used]
            new.later, new.span, new.option = tail, hypothesis.span, hypothesis.option
            if keep_arcs:
                _sort_arcs(graph.arcs, hypothesis, paths.sorting)
                new.loss, new.arc = loss, hypothesis.arcs
                waiting = _offer_next_arc(graph.arcs, paths, used, used + 1, waiting)
            key = new.key = _fold_words(cache, new.option, key)
            index, tail, used = signed(hypothesis.previous), used, used + 1 + keep_arcs
            is_new = not keep_arcs or _is_new(paths.seen, mix(key, index))
        if is_new:
            if not _describe(model, cache, spans, tails, tail, out, found):
                return NO_ROOM_FOR_WORDS
            found += 1
        is_new = False
        while not is_new:
            if found == len(out.features) or waiting == 0:
                return found
            if used == len(tails):
                return NO_ROOM
            tail = paths.heap[0].value
            waiting = _offer_next_arc(graph.arcs, paths, tail, used, heap_pop(paths.heap, waiting))
            other = tails[tail]
            other.key = _fold_words(
                cache, other.option, 0 if other.later == NO_TAIL else tails[other.later].key
            )
            index, loss, key, used = signed(graph.arcs[other.arc].previous), other.loss, other.key, used + 1
            is_new = _is_new(paths.seen, mix(key, index))


@callee
def _sort_arcs(arcs: np.ndarray, hypothesis: np.record, heap: np.ndarray) -> None:
    """Relink a hypothesis' arcs from best to worst, its own first, unless that is done."""
    if hypothesis.arcs_sorted:
        return
    size, arc = 0, hypothesis.arcs
    while arc != NO_ARC:
        is_own = arcs[arc].previous == hypothesis.previous and arcs[arc].option == hypothesis.option
        is_own = is_own and arcs[arc].span == hypothesis.span
        size = heap_push(heap, size, np.inf if is_own else arcs[arc].rank, arc)
        arc = arcs[arc].next
    hypothesis.arcs, hypothesis.arcs_sorted = NO_ARC, True
    while size:
        arcs[heap[0].value].next, hypothesis.arcs = hypothesis.arcs, heap[0].value
        size = heap_pop(heap, size)


@callee
def _offer_next_arc(arcs: np.ndarray, paths: Paths, tail: int, free: int, waiting: int) -> int:
    """Queue the tail that has the next best arc in place of this one's; return the queue's size."""
    old, new = paths.tails[tail], paths.tails[free]
    new.arc = arcs[old.arc].next
    if new.arc == NO_ARC:
        return waiting
    arc = arcs[new.arc]
    new.loss, new.later, new.span, new.option = (
        old.loss + (arcs[old.arc].rank - arc.rank),
        old.later,
        arc.span,
        arc.option,
    )
    return heap_push(paths.heap, waiting, new.loss, free)


@callee
def _fold_words(cache: OptionCache, option: int, key: int) -> int:
    first, last = signed(cache.options[option].first_word), signed(cache.options[option].last_word)
    for place in range(last - 1, first - 1, -1):
        key = mix(key, cache.words[place].word)
    return key


@callee
def _is_new(seen: np.ndarray, key: int) -> bool:
    slot = find_slot(seen, key | 1)
    is_new = seen[slot] == 0
    seen[slot] = key | 1
    return is_new


@callee
def _describe(
    model: Model,
    cache: OptionCache,
    spans: np.ndarray,
    tails: np.ndarray,
    tail: int,
    out: Translations,
    row: int,
) -> bool:
    """Write a derivation's words and features, if there is room."""
    features, reordering = out.features[row], model.table.reordering
    length, state, last_span, last_option = out.starts[row], model.lm.start_state, spans[0], cache.options[0]
    while tail != NO_TAIL:
        span, option = spans[tails[tail].span], cache.options[tails[tail].option]
        turn = (
            MONOTONE
            if span.start == last_span.end
            else SWAP
            if span.end == last_span.start
            else DISCONTINUOUS
        )
        features[REORDERING + turn] += reordering[option.reordering_id, turn]
        features[REORDERING + ORIENTATIONS + turn] += reordering[
            last_option.reordering_id, ORIENTATIONS + turn
        ]
        features[DISTORTION] -= abs(signed(span.start) - signed(last_span.end))
        features[PHRASE_PENALTY] += 1
        if option.entry == COPIED:
            features[UNKNOWN] += UNKNOWN_WORD_COST
        else:
            for column in range(UNKNOWN - TRANSLATION):
                features[TRANSLATION + column] += model.table.translation[option.entry, column]
        for place in range(option.first_word, option.last_word):
            if length == len(out.words):
                return False
            out.words[length] = cache.words[place].word
            score, state = advance(model.lm, state, cache.words[place].lm_word)
            length += 1
            features[LM] += score
            features[WORD_PENALTY] -= 1
        tail, last_span, last_option = tails[tail].later, span, option
        if tail == NO_TAIL:
            features[LM] += advance(model.lm, state, model.lm.end_word)[0]
        if row == 0:
            phrase = out.phrases[signed(features[PHRASE_PENALTY]) - 1]
            phrase.start, phrase.end, phrase.words_so_far = span.start, span.end, length
            for feature in range(FEATURE_COUNT):
                phrase.features_so_far[feature] = features[feature]
    if features[PHRASE_PENALTY] == 0:
        features[LM] += advance(model.lm, state, model.lm.end_word)[0]
    out.starts[row + 1] = length
    return True
