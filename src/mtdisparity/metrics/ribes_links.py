"""RIBES (Isozaki et al., 2010), as NTT's scorer computes it for WAT: cased, on given tokens.

RIBES = NKT x P^0.25 x BP^0.10. A hypothesis token is linked to the reference through the narrowest context,
left before right, that occurs exactly once on each side. P is the share of tokens linked, and NKT the share
of pairs of links in ascending order. Against `a b c d`, `c b a d` has three of six pairs in order: 50.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mtdisparity.jit import bare_kernel, inline
from mtdisparity.metrics.blocks import Block, Integers, Lines, as_words, by_block

ALPHA = 0.25
BETA = 0.10
NO_LINK = 1 << 30


def segment_ribes(outputs: Sequence[Lines], references: Sequence[Lines]) -> NDArray[np.float64]:
    """By segment and output, the best score over the references, 0 to 100. Spaces separate the tokens."""

    def measure(block: Block) -> NDArray[np.float64]:
        lengths = block.lengths
        scores = np.zeros((len(lengths), len(outputs)))
        scratch = np.empty((6, lengths.sum(axis=1).max()), np.int64)
        _keep_best_scores(block.symbols, block.starts, block.texts, scores, *scratch)
        return scores

    return by_block(measure, [*outputs, *references], as_words)


@bare_kernel
def _keep_best_scores(
    symbols: Integers,
    starts: Integers,
    texts: int,
    scores: NDArray[np.float64],
    words: Integers,
    links: Integers,
    widths: Integers,
    latest: Integers,
    earlier: Integers,
    shared: Integers,
) -> None:
    segments, outputs = scores.shape
    for segment in range(segments):
        for output in range(outputs):
            line = segment * texts + output
            length = starts[line + 1] - starts[line]
            for reference in range(segment * texts + outputs, (segment + 1) * texts):
                total = length + starts[reference + 1] - starts[reference]
                for i in range(total):
                    words[i] = symbols[starts[line] + i if i < length else starts[reference] + i - length]
                    widths[i] = NO_LINK
                for step in (1, -1):
                    _link_by_context(words, length, total, step, latest, earlier, shared, widths, links)
                score = _score_links(links, widths, length, total - length)
                scores[segment, output] = max(scores[segment, output], score)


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
        latest[words[j]] = -1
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
