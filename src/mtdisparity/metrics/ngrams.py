"""Clipped n-gram matches, as BLEU and chrF count them. References are indexed once for all outputs.

NumPy does all of it, since importing a compiler would take longer than scoring a test set.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from mtdisparity.metrics.blocks import Block, Integers

GOLDEN_RATIO = 0x61C8864680B583EB  # In fixed point: its multiples spread evenly.
NO_KEY = -1
SLOTS_A_KEY = 64


def count_matches(block: Block, outputs: int, references: Sequence[int], order: int) -> Integers:
    """By segment, output and n. The outputs are the block's first texts."""
    sizes = block.lengths[:, references].sum(axis=1)
    firsts = (np.cumsum(sizes) - sizes)[sizes > 0]
    matches = np.zeros((len(sizes), outputs, order), np.int64)
    for n, found in enumerate(placed_matches(block, outputs, references, order)):
        matches[sizes > 0, :, n] = np.add.reduceat(found, firsts, axis=1).T
    return matches


def placed_matches(block: Block, outputs: int, references: Sequence[int], order: int) -> Iterator[Integers]:
    """For each n, by output and symbol of the references, the matches of the n-gram that starts there.

    An n-gram matches as often as it occurs in the reference that has it most often. If a segment has it in
    several places, one of them gets all its matches.
    """
    width = block.lengths[:, references].sum() + 1
    rows = block.spread(np.arange(block.lengths.size) % block.texts * width)
    for ngrams in _numbered(block, references, order):
        counts = np.bincount(rows + ngrams, minlength=block.texts * width).reshape(block.texts, width)[:, 1:]
        yield np.minimum(counts[:outputs], counts[references].max(axis=0))


def count_shared(block: Block, order: int) -> Integers:
    """By text, text and n, the matches of the whole block."""
    texts = block.spread(np.arange(block.lengths.size) % block.texts)
    shared = np.zeros((order, block.texts, block.texts))
    for matches, ngrams in zip(shared, _numbered(block, range(block.texts), order), strict=True):
        is_repeated = np.bincount(ngrams, minlength=1) > 1
        is_repeated[0] = False
        rows, height = (np.cumsum(is_repeated) * is_repeated)[ngrams], is_repeated.sum() + 1
        counts = np.bincount(rows * block.texts + texts, minlength=height * block.texts)
        left = counts.reshape(height, -1)[1:]
        while len(left):  # Each round matches one occurrence more.
            has = (left > 0).astype(float)
            matches += has.T @ has
            left = left[np.unique(np.flatnonzero(left > 1) // block.texts)] - 1
        np.fill_diagonal(matches, np.bincount(texts[ngrams > 0], minlength=block.texts))
    return np.moveaxis(shared, 0, -1).astype(np.int64)


def count_totals(lengths: Integers, order: int) -> Integers:
    """How many n-grams lines of these lengths have, with n on a new last axis."""
    return np.maximum(0, lengths[..., None] - np.arange(order))


def look_up(keys: Integers, known: Integers) -> Integers:
    """For each key, a place among the known ones that has it, counted from 1, or else 0.

    Equal keys get the same place. A hash table finds most, and a binary search those that collide there.
    """
    known = np.append(NO_KEY, known)
    bits = (4 * len(known)).bit_length()
    table = np.zeros(1 << bits, np.int64)
    homes, slots = _hash(known, bits), _hash(keys, bits)
    table[homes] = np.arange(len(known))
    places = table.take(slots)
    places *= known.take(places) == keys
    lost = np.flatnonzero(known.take(table.take(homes)) != known)
    is_crowded = np.zeros(len(table), bool)
    is_crowded[homes[lost]] = True
    again, lost = np.flatnonzero(is_crowded.take(slots)), lost[np.argsort(known[lost])]
    nearest = lost.take(np.searchsorted(known[lost], keys[again]), mode="clip")
    places[again] += nearest * (known[nearest] == keys[again])
    return places


def _hash(keys: Integers, bits: int) -> Integers:
    slots = (keys * GOLDEN_RATIO).view(np.uint64)
    slots >>= 64 - bits
    return slots.view(np.int64)


def _numbered(block: Block, references: Sequence[int], order: int) -> Iterator[Integers]:
    """For each n and symbol, where the segment's references have the n-gram that starts there, or 0."""
    segments, texts = np.divmod(np.arange(block.lengths.size), block.texts)
    wanted = np.flatnonzero(block.spread(np.isin(texts, references)))
    symbols = _ranked(block.symbols, wanted, padding=order)
    base, ngrams = int(symbols.max()) + 1, block.spread(segments + 1)
    find = _finder((max(len(wanted), len(block.lengths)) + 1) * base, len(ngrams))
    for n in range(order):
        if n:
            too_late = block.starts[1:] - n
            ngrams[too_late[too_late >= 0]] = 0
        keys = ngrams * base
        keys += symbols[n : n + len(keys)]
        ngrams = find(keys, np.where(ngrams.take(wanted), keys.take(wanted), NO_KEY))
        yield ngrams


def _ranked(symbols: np.ndarray, wanted: Integers, padding: int) -> Integers:
    """The symbols, numbered from 1 among those in the `wanted` places. Any other is 0, as is the padding."""
    ranks = np.zeros(symbols.max(initial=0) + 1, np.int64)
    ranks[symbols.take(wanted)] = 1
    known = np.flatnonzero(ranks)
    ranks[known] = np.arange(len(known)) + 1
    return np.append(ranks.take(symbols), np.zeros(padding, np.int64))


def _finder(limit: int, count: int) -> Callable[[Integers, Integers], Integers]:
    """`look_up` for `count` keys under `limit`. A slot for every key, if they fit, is twice as fast."""
    if limit > SLOTS_A_KEY * count:
        return look_up
    table = np.zeros(limit + 1, np.min_scalar_type(count))  # The last slot is that of NO_KEY.

    def find(keys: Integers, known: Integers) -> Integers:
        table[known] = np.arange(1, len(known) + 1)
        places = table.take(keys)
        table[known] = 0
        return places.astype(np.int64)

    return find
