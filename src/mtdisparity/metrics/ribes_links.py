"""RIBES (Isozaki et al., 2010), as NTT's scorer computes it for WAT: cased, on given tokens.

RIBES = NKT x P^0.25 x BP^0.10. A hypothesis token is linked to the reference through the narrowest context,
left before right, that occurs exactly once on each side. P is the share of tokens linked, and NKT the share
of pairs of links in ascending order. Against `a b c d`, `c b a d` has three of six pairs in order: 50.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mtdisparity.jit import inline, kernel

ALPHA = 0.25
BETA = 0.10
SPACE, NEWLINE = b" \n"
NO_LINK = 1 << 30
SEGMENTS_PER_CALL = 4096

Bytes = NDArray[np.uint8]
Integers = NDArray[np.int64]


def segment_ribes(hypotheses: Sequence[str], references: Sequence[Sequence[str]]) -> NDArray[np.float64]:
    """Each segment's best score over the references, 0 to 100. Tokens are separated by spaces."""
    scores = np.zeros(len(hypotheses))
    for reference in references:
        for start in range(0, len(hypotheses), SEGMENTS_PER_CALL):
            part = slice(start, start + SEGMENTS_PER_CALL)
            lines = [line for pair in zip(hypotheses[part], reference[part], strict=True) for line in pair]
            text = "\n".join([*lines, ""]).encode(errors="surrogatepass")
            if text.count(b"\n") != len(lines):
                raise ValueError("a segment holds a line break")
            _keep_best_scores(np.frombuffer(text, np.uint8), max(map(len, lines)) + 1, scores[part])
    return scores


@kernel
def _keep_best_scores(text: Bytes, capacity: int, scores: NDArray[np.float64]) -> None:
    """`text` alternates hypothesis and reference lines, with at most `capacity` tokens in a pair."""
    starts, ends = np.empty(capacity, np.int64), np.empty(capacity, np.int64)
    words, links, widths = np.empty_like(starts), np.empty_like(starts), np.empty_like(starts)
    latest, earlier, shared = np.empty_like(starts), np.empty_like(starts), np.empty_like(starts)
    slots = np.empty(4 * capacity, np.int64)
    cursor = 0
    for segment in range(len(scores)):
        cursor, length = _find_tokens(text, cursor, starts, ends, 0)
        cursor, total = _find_tokens(text, cursor, starts, ends, length)
        _number_tokens(text, starts, ends, total, slots, words)
        for i in range(length):
            widths[i] = NO_LINK
        for step in (1, -1):
            _link_by_context(words, length, total, step, latest, earlier, shared, widths, links)
        scores[segment] = max(scores[segment], _score_links(links, widths, length, total - length))


@inline
def _find_tokens(text: Bytes, cursor: int, starts: Integers, ends: Integers, count: int) -> tuple[int, int]:
    """Append the tokens of the line at `cursor`; return the next line's start and the new count."""
    while text[cursor] != NEWLINE:
        if text[cursor] == SPACE:
            cursor += 1
            continue
        starts[count] = cursor
        while text[cursor] != SPACE and text[cursor] != NEWLINE:
            cursor += 1
        ends[count] = cursor
        count += 1
    return cursor + 1, count


@inline
def _number_tokens(
    text: Bytes, starts: Integers, ends: Integers, total: int, slots: Integers, words: Integers
) -> None:
    """Name each token by the position of its first occurrence, through a small hash table."""
    size = 1
    while size < 2 * total:
        size *= 2
    for slot in range(size):
        slots[slot] = -1
    for i in range(total):
        slot = 0
        for position in range(starts[i], ends[i]):
            slot = (slot * 1000003 + text[position]) & 0xFFFFFFFF
        slot &= size - 1
        while slots[slot] >= 0 and not _same_bytes(text, starts, ends, slots[slot], i):
            slot = (slot + 1) & (size - 1)
        if slots[slot] < 0:
            slots[slot] = i
        words[i] = slots[slot]


@inline
def _same_bytes(text: Bytes, starts: Integers, ends: Integers, a: int, b: int) -> bool:
    size, offset = ends[a] - starts[a], 0
    if size != ends[b] - starts[b]:
        return False
    while offset < size and text[starts[a] + offset] == text[starts[b] + offset]:
        offset += 1
    return offset == size


@inline
def _link_by_context(
    words: Integers,
    length: int,
    total: int,
    step: int,
    latest: Integers,
    earlier: Integers,
    shared: Integers,
    widths: Integers,
    links: Integers,
) -> None:
    """Link by left (`step` 1) or right (-1) context, wherever that is narrower than the link so far.

    `words` is the hypothesis, then the reference. shared[j] is the length of the longest n-gram that ends
    both at the current token and at j. One token more than the second longest tells the longest apart,
    so no n-gram is ever searched for.
    """
    for j in range(total):
        latest[j] = -1
    for k in range(total):
        j = k if step == 1 else total - 1 - k
        earlier[j] = latest[words[j]]
        latest[words[j]] = j
    for k in range(length):
        i = k if step == 1 else length - 1 - k
        longest, runner_up, target = 0, 0, -1
        j = latest[words[i]]
        while j >= 0:
            before = j - step
            continues = k > 0 and 0 <= before < total and (before < length) == (j < length)
            shared[j] = shared[before] + 1 if continues and words[before] == words[i - step] else 1
            if j >= length and shared[j] > longest:
                longest, runner_up, target = shared[j], max(runner_up, longest), j
            elif j != i:
                runner_up = max(runner_up, shared[j])
            j = earlier[j]
        if longest > runner_up and runner_up < widths[i]:
            widths[i], links[i] = runner_up, target


@inline
def _score_links(links: Integers, widths: Integers, length: int, reference_length: int) -> float:
    linked = ascending = 0
    for i in range(length):
        if widths[i] != NO_LINK:
            for j in range(linked):
                ascending += links[j] < links[i]
            links[linked] = links[i]
            linked += 1
    if linked < 2 and not (linked == 1 and reference_length == 1):
        return 0.0
    in_order = ascending / (linked * (linked - 1) / 2) if linked > 1 else 1.0
    brevity = min(1.0, np.exp(1 - reference_length / length))
    return 100 * in_order * (linked / length) ** ALPHA * brevity**BETA
