"""One pass of both alignment models over some sentence pairs, by agreement (Liang et al., 2006)."""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import bare_kernel, callee, inline
from mtdisparity.smt.align.lexicon import Lexicon, find_entry
from mtdisparity.smt.align.posteriors import Trellis, hmm, model1
from mtdisparity.smt.align.symmetrize import NO_LINK
from mtdisparity.smt.sentences import Sentences

OF_SOURCE, OF_TARGET = 0, 1


class Side(NamedTuple):
    """What a pass finds out about the direction that produces one side: each word's likeliest link and its
    probability of having none, and the expected jumps. `matrix` is working memory.
    """

    links: np.ndarray
    nulls: np.ndarray
    jumps: np.ndarray
    matrix: np.ndarray


class Expectations(NamedTuple):
    """The lexicon's entry at `places[n]` gets `counts[n]`."""

    places: np.ndarray
    counts: np.ndarray
    source: Side
    target: Side


@bare_kernel
def expect(
    lexicon: Lexicon,
    jumps: np.ndarray,
    source: Sentences,
    target: Sentences,
    trellis: Trellis,
    out: Expectations,
) -> None:
    """Use Model 1 if `jumps` is empty. A link's count is the product of both directions' probabilities.

    The HMM adds their mean. On the product alone, a word that one direction can't link, such as the second
    of two that translate one, ends up unaligned, and the phrase table doubles in size.
    """
    cell = 0
    for sentence in range(len(source.starts) - 1):
        source_start, target_start = source.starts[sentence], target.starts[sentence]
        sources = source.words[source_start : source.starts[sentence + 1]]
        targets = target.words[target_start : target.starts[sentence + 1]]
        of_source = out.source.matrix[: len(sources) * (len(targets) + 1)].reshape(
            len(sources), len(targets) + 1
        )
        of_target = out.target.matrix[: len(targets) * (len(sources) + 1)].reshape(
            len(targets), len(sources) + 1
        )
        _look_up(lexicon, sources, targets, of_source, of_target, out.places[cell:])
        if len(jumps):
            hmm(of_source, jumps[OF_SOURCE], out.source.jumps, trellis)
            hmm(of_target, jumps[OF_TARGET], out.target.jumps, trellis)
        else:
            model1(of_source)
            model1(of_target)
        for row in range(len(sources)):
            for column in range(len(targets)):
                one, other = of_source[row, column + 1], of_target[column, row + 1]
                out.counts[cell] = one * other + ((one + other) / 2 if len(jumps) else 0.0)
                cell += 1
        _choose_links(of_source, of_target, out.source, source_start)
        _choose_links(of_target, of_source, out.target, target_start)


@inline
def _look_up(
    lexicon: Lexicon,
    sources: np.ndarray,
    targets: np.ndarray,
    of_source: np.ndarray,
    of_target: np.ndarray,
    places: np.ndarray,
) -> None:
    for column in range(len(targets)):
        of_target[column, 0] = lexicon.target_null[targets[column]]
    for row in range(len(sources)):
        of_source[row, 0] = lexicon.source_null[sources[row]]
        for column in range(len(targets)):
            place = places[row * len(targets) + column] = find_entry(lexicon, sources[row], targets[column])
            entry = lexicon.entries[place]
            of_source[row, column + 1], of_target[column, row + 1] = entry.given_target, entry.given_source


@callee
def _choose_links(own: np.ndarray, other: np.ndarray, side: Side, start: int) -> None:
    for word in range(len(own)):
        link, best = NO_LINK, own[word, 0]
        for position in range(len(other)):
            if own[word, position + 1] > best:
                link, best = position, own[word, position + 1]
        side.links[start + word], side.nulls[start + word] = link, own[word, 0]
