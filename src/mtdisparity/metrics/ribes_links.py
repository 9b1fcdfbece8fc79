"""RIBES (Isozaki et al., 2010), as NTT's scorer computes it for WAT: cased, on given tokens.

RIBES = NKT x P^0.25 x BP^0.10. A hypothesis token is linked to the reference through the narrowest context,
left before right, that occurs exactly once on each side. P is the share of tokens linked, and NKT the share
of pairs of links in ascending order. Against `a b c d`, `c b a d` has three of six pairs in order: 50.
"""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mtdisparity.metrics.blocks import Block, Integers, by_block
from mtdisparity.metrics.ngrams import look_up

ALPHA = 0.25
BETA = 0.10
NO_LINK = 1 << 30


def segment_ribes(words: Iterable[Block], outputs: int) -> NDArray[np.float64]:
    """By segment and output, the best score over the references, 0 to 100. The outputs come first."""

    def best(block: Block) -> NDArray[np.float64]:
        references = range(outputs, block.texts)
        return np.max([_scores(block.select([one, *range(outputs)])) for one in references], axis=0)

    return by_block(best, words)


def _scores(block: Block) -> NDArray[np.float64]:
    """By segment and output. The block's first text is the reference."""
    lengths = block.lengths
    line_of = block.spread(np.arange(lengths.size))
    links, widths = np.full((2, len(line_of)), NO_LINK)
    for step in (-1, 1):
        _link_by_context(block, line_of, step, links, widths)
    is_linked = widths != NO_LINK
    linked = np.bincount(line_of[is_linked], minlength=lengths.size)
    ascending = _count_ascending(links[is_linked], linked)
    counts = (ascending, linked, lengths.ravel(), np.repeat(lengths[:, 0], block.texts))
    # NumPy's powers would differ in the last digit from one processor to another.
    scores = list(map(_score, *(column.tolist() for column in counts)))
    return np.reshape(scores, lengths.shape)[:, 1:]


def _link_by_context(block: Block, line_of: Integers, step: int, links: Integers, widths: Integers) -> None:
    """Link by left (`step` -1) or right (1) context, wherever that is narrower than the link so far.

    Each round widens by one token the contexts that the reference has, but that either side repeats.
    """
    places, (ngrams, texts) = np.arange(len(line_of)), np.divmod(line_of, block.texts)
    room = block.spread(block.starts[1:]) - 1 - places if step == 1 else places - block.starts[line_of]
    base, width = int(block.symbols.max(initial=0)) + 1, 0
    while len(places):
        keys, wanted = ngrams * base + block.symbols[places + step * width], np.flatnonzero(texts == 0)
        ngrams = look_up(keys, keys[wanted])
        cells = ngrams * block.texts
        counts = np.bincount(cells + texts)
        is_shared = (ngrams > 0) & (texts > 0)
        is_unique = is_shared & (counts[cells + texts] == 1) & (counts[cells] == 1)
        found = np.flatnonzero(is_unique & (width < widths[places]))
        widths[places[found]], links[places[found]] = width, places[wanted[ngrams[found] - 1]]
        is_open = is_shared & ~is_unique
        is_open[wanted] = np.bincount(ngrams.compress(is_open), minlength=len(wanted) + 1)[ngrams[wanted]] > 0
        kept = np.flatnonzero(is_open & (room[places] > width))
        places, ngrams, texts, width = places[kept], ngrams[kept], texts[kept], width + 1


def _count_ascending(links: Integers, linked: Integers) -> Integers:
    """Each line's pairs of links in ascending order, counted as in a merge sort. `linked` is by line."""
    starts = np.cumsum(linked) - linked
    first = np.repeat(starts, linked)
    ranks, bits = np.arange(len(links)) - first, int(links.max(initial=0)).bit_length() + 1
    smaller = np.zeros(len(links), np.int64)
    for level in range(int(ranks.max(initial=0)).bit_length()):
        # A run has two halves. The last bit marks the earlier one, so that equal links do not count.
        runs = first + (ranks & -(2 << level))
        is_early = np.sort((runs << bits) | (links << 1) | (~ranks >> level & 1)) & 1
        before = np.cumsum(is_early) - is_early
        smaller += (before - before[runs]) * (1 - is_early)
    sums = np.append(0, np.cumsum(smaller))
    return sums[starts + linked] - sums[starts]


def _score(ascending: int, linked: int, length: int, reference_length: int) -> float:
    if linked < 2 and not (linked == 1 and reference_length == 1):
        return 0.0
    in_order = ascending / (linked * (linked - 1) / 2) if linked > 1 else 1.0
    brevity = min(1.0, math.exp(1 - reference_length / length))
    return 100 * in_order * (linked / length) ** ALPHA * brevity**BETA
