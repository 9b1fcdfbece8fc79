"""Clipped n-gram matches, as BLEU and chrF count them. References are indexed once for all outputs."""

from collections.abc import Sequence

import numpy as np

from mtdisparity.jit import bare_kernel
from mtdisparity.metrics.blocks import Block, Integers, table_size

EMPTY = -1
GOLDEN_RATIO = 0x61C8864680B583EB  # In fixed point: its multiples spread evenly.


def count_matches(block: Block, outputs: int, references: Sequence[int], order: int) -> Integers:
    """By segment, output and n. The outputs are the block's first texts.

    An n-gram matches as often as it occurs in the reference that has it most often.
    """
    lengths = block.lengths
    matches = np.zeros((len(lengths), outputs, order), np.int64)
    ngrams = order * lengths[:, references].sum(axis=1)
    keys, allowed, seen, seen_in = np.empty((4, table_size(ngrams.max())), np.int64)
    visits = np.array([*references, *range(outputs)])
    _match(block.symbols, block.starts, block.texts, visits, ngrams, keys, allowed, seen, seen_in, matches)
    return matches


def count_totals(lengths: Integers, order: int) -> Integers:
    """How many n-grams lines of these lengths have, with n on a new last axis."""
    return np.maximum(0, lengths[..., None] - np.arange(order))


@bare_kernel
def _match(
    symbols: Integers,
    starts: Integers,
    texts: int,
    visits: Integers,
    ngrams: Integers,
    keys: Integers,
    allowed: Integers,
    seen: Integers,
    seen_in: Integers,
    matches: Integers,
) -> None:
    """The references' n-grams form a trie in a hash table: a key is a prefix's slot, and one more symbol.

    `visits` lists the references, which add to the trie, and then the outputs, which look it up.
    """
    segments, outputs, order = matches.shape
    references = len(visits) - outputs
    for segment in range(segments):
        size = 2
        while size < 2 * ngrams[segment]:
            size *= 2
        for slot in range(size):
            keys[slot] = EMPTY
        for visit in range(len(visits)):
            line = segment * texts + visits[visit]
            for start in range(starts[line], starts[line + 1]):
                slot = size
                for n in range(min(order, starts[line + 1] - start)):
                    key = (slot << 32) | symbols[start + n]
                    slot = ((key * GOLDEN_RATIO) >> 38) & (size - 1)
                    while keys[slot] != key and keys[slot] != EMPTY:
                        slot = (slot + 1) & (size - 1)
                    if keys[slot] == EMPTY:
                        if visit >= references:
                            break
                        keys[slot], allowed[slot], seen_in[slot] = key, 0, EMPTY
                    seen[slot] = seen[slot] + 1 if seen_in[slot] == visit else 1
                    seen_in[slot] = visit
                    if visit < references:
                        allowed[slot] = max(allowed[slot], seen[slot])
                    else:
                        matches[segment, visit - references, n] += seen[slot] <= allowed[slot]
