"""Finding every phrase pair that is consistent with the word alignment (Koehn, Och and Marcu, 2003)."""

import numpy as np

from mtdisparity.jit import bare_kernel, inline
from mtdisparity.smt.phrases.corpus import AlignedCorpus
from mtdisparity.smt.phrases.orientations import DISCONTINUOUS, MONOTONE, SWAP
from mtdisparity.smt.sentences import offsets

# One occurrence of a pair. `target_total`, filled in later, is how often its target phrase was extracted.
OCCURRENCE = np.dtype(
    [
        ("source", "i4"),
        ("target", "i4"),
        ("target_total", "i4"),
        ("source_length", "u1"),
        ("target_length", "u1"),
        ("backward", "u1"),
        ("forward", "u1"),
    ]
)


def extract(corpus: AlignedCorpus, first: int, last: int, max_length: int) -> np.ndarray:
    """The occurrences in a range of sentences."""
    source_start, source_end = corpus.source.starts[[first, last]]
    target_start, target_end = corpus.target.starts[[first, last]]
    links = corpus.links[corpus.link_starts[target_start] : corpus.link_starts[target_end]]
    links_before = offsets(np.bincount(links - source_start, minlength=source_end - source_start))
    found = np.empty(max_length * (target_end - target_start), OCCURRENCE)
    while (count := _extract(corpus, links_before, first, last, max_length, found)) > len(found):
        found = np.empty(count, OCCURRENCE)
    return found[:count]


@inline
def _is_linked(corpus: AlignedCorpus, sentence: int, source: int, target: int) -> bool:
    """Virtual links join the positions just before both sentences, and those just after both."""
    if target < corpus.target.starts[sentence]:
        return source < corpus.source.starts[sentence]
    if target >= corpus.target.starts[sentence + 1]:
        return source >= corpus.source.starts[sentence + 1]
    found = False
    for link in range(corpus.link_starts[target], corpus.link_starts[target + 1]):
        found |= corpus.links[link] == source
    return found


@inline
def _orientation(corpus: AlignedCorpus, sentence: int, in_order: int, swapped: int, target: int) -> int:
    """Of the target word next to a phrase, given the source words next to it on this and the other side."""
    monotone, swap = (
        _is_linked(corpus, sentence, in_order, target),
        _is_linked(corpus, sentence, swapped, target),
    )
    return DISCONTINUOUS if monotone == swap else MONOTONE if monotone else SWAP


@bare_kernel
def _extract(
    corpus: AlignedCorpus, links_before: np.ndarray, first: int, last: int, max_length: int, found: np.ndarray
) -> int:
    """Fill `found` as far as it has room, and return the room needed.

    `links_before` counts the links of the source words from `origin` up to each position.
    """
    count, origin = 0, corpus.source.starts[first]
    for sentence in range(first, last):
        source_start, source_end = corpus.source.starts[sentence], corpus.source.starts[sentence + 1]
        target_end = corpus.target.starts[sentence + 1]
        for start in range(corpus.target.starts[sentence], target_end):
            # The source words that target[start:end] links to lie in [low, high).
            low, high = source_end, source_start
            for end in range(start + 1, min(start + max_length, target_end) + 1):
                for link in range(corpus.link_starts[end - 1], corpus.link_starts[end]):
                    low, high = min(low, corpus.links[link]), max(high, corpus.links[link] + 1)
                inside = corpus.link_starts[end] - corpus.link_starts[start]
                if inside == 0 or links_before[high - origin] - links_before[low - origin] != inside:
                    continue
                for left in range(low, max(source_start, high - max_length) - 1, -1):
                    for right in range(high, min(source_end, left + max_length) + 1):
                        if links_before[right - origin] - links_before[left - origin] != inside:
                            break
                        if count < len(found):
                            pair = found[count]
                            pair.source, pair.source_length = left, right - left
                            pair.target, pair.target_length = start, end - start
                            pair.backward = _orientation(corpus, sentence, left - 1, right, start - 1)
                            pair.forward = _orientation(corpus, sentence, right, left - 1, end)
                        count += 1
    return count
