"""The probability of each link in one sentence pair and one direction, under IBM Model 1 or an HMM.

Both take a matrix with a row for each produced word. Its column 0 is the word's probability given no word,
and column k its probability given the other side's word k. They overwrite it with the links' probabilities.
"""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import callee

LONGEST_SENTENCE = 1000
# The jump from position i to position k has the index NO_JUMP + k - i.
NO_JUMP = LONGEST_SENTENCE + 1
JUMPS = 2 * NO_JUMP + 1
NULL_PROBABILITY = 0.1
# Positions with less of the forward probability are dropped, which leaves a few of them a word.
BEAM = 1e-5


class Trellis(NamedTuple):
    """After n words, `linked[n, k]` is the forward probability that the last one links to position k, and
    `unlinked[n, k]` that it has no link while the last link was to k. Position 0 precedes the sentence.
    """

    linked: np.ndarray
    unlinked: np.ndarray
    scales: np.ndarray
    jump_totals: np.ndarray
    backward: np.ndarray
    arriving: np.ndarray


def new_trellis(words: int) -> Trellis:
    size = words + 2
    return Trellis(np.empty((size, size)), np.empty((size, size)), *np.empty((4, size)))


@callee
def model1(matrix: np.ndarray) -> None:
    for row in matrix:
        total = 0.0
        for position in range(len(row)):
            total += row[position]
        scale = 1 / total
        for position in range(len(row)):
            row[position] *= scale


@callee
def hmm(matrix: np.ndarray, jumps: np.ndarray, jump_counts: np.ndarray, trellis: Trellis) -> None:
    """Forward-backward for the model of Vogel et al. (1996), with the empty words of Och and Ney (2003).

    A last jump leads just past the sentence's end. The expected jumps are added to `jump_counts`.
    """
    end = matrix.shape[1]
    total = 0.0
    for position in range(1, end + 1):
        total += jumps[NO_JUMP + position]
    for position in range(end):
        trellis.jump_totals[position] = total
        total += jumps[NO_JUMP - position] - jumps[NO_JUMP + end - position]
    _forward(matrix, jumps, trellis)
    _backward(matrix, jumps, jump_counts, trellis)


@callee
def _forward(matrix: np.ndarray, jumps: np.ndarray, trellis: Trellis) -> None:
    words, end = matrix.shape
    for position in range(end):
        trellis.linked[0, position], trellis.unlinked[0, position] = 0, position == 0
    for word in range(words):
        linked, unlinked, emitted = trellis.linked[word + 1], trellis.unlinked[word + 1], matrix[word]
        for position in range(end):
            linked[position] = 0
        for last in range(end):
            before = trellis.linked[word, last] + trellis.unlinked[word, last]
            unlinked[last] = before * NULL_PROBABILITY * emitted[0]
            if before > 0:
                leaving, from_last = before / trellis.jump_totals[last], jumps[NO_JUMP - last :]
                for position in range(end):
                    linked[position] += leaving * from_last[position]
        linked[0] = total = 0.0
        for position in range(end):
            linked[position] *= (1 - NULL_PROBABILITY) * emitted[position]
            total += linked[position] + unlinked[position]
        trellis.scales[word] = scale = 1 / total
        for position in range(end):
            kept = scale if linked[position] + unlinked[position] >= BEAM * total else 0.0
            linked[position] *= kept
            unlinked[position] *= kept


@callee
def _backward(matrix: np.ndarray, jumps: np.ndarray, jump_counts: np.ndarray, trellis: Trellis) -> None:
    words, end = matrix.shape
    backward, arriving, total = trellis.backward, trellis.arriving, 0.0
    for last in range(end):
        backward[last] = jumps[NO_JUMP + end - last] / trellis.jump_totals[last]
        total += (trellis.linked[words, last] + trellis.unlinked[words, last]) * backward[last]
    for last in range(end):
        backward[last] /= total
        before = trellis.linked[words, last] + trellis.unlinked[words, last]
        jump_counts[NO_JUMP + end - last] += before * backward[last]
    for word in range(words - 1, -1, -1):
        linked, unlinked, row = trellis.linked[word + 1], trellis.unlinked[word + 1], matrix[word]
        staying, no_link = NULL_PROBABILITY * row[0] * trellis.scales[word], 0.0
        first_live, last_live = end, 0
        for position in range(end):
            arriving[position] = 0
            if linked[position] > 0:
                arriving[position] = (
                    (1 - NULL_PROBABILITY) * row[position] * trellis.scales[word] * backward[position]
                )
                first_live, last_live = min(first_live, position), position
            row[position] = linked[position] * backward[position]
            no_link += unlinked[position] * backward[position]
        row[0] = no_link
        live = arriving[first_live : last_live + 1]
        for last in range(end):
            before = trellis.linked[word, last] + trellis.unlinked[word, last]
            onward = 0.0
            if before > 0:
                from_last, counts = (
                    jumps[NO_JUMP + first_live - last :],
                    jump_counts[NO_JUMP + first_live - last :],
                )
                leaving = before / trellis.jump_totals[last]
                for index in range(len(live)):
                    path = from_last[index] * live[index]
                    onward += path
                    counts[index] += leaving * path
            staying_on = staying * backward[last] if unlinked[last] > 0 else 0.0
            backward[last] = onward / trellis.jump_totals[last] + staying_on
