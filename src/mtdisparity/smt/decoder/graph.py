"""The search graph and its working memory: flat arrays that serve sentence after sentence."""

from typing import NamedTuple

import numpy as np

from mtdisparity.jit import inline, unsigned
from mtdisparity.smt.decoder.contexts import CONTEXT
from mtdisparity.smt.decoder.model import Limits
from mtdisparity.smt.decoder.scoring import Batch, new_batch
from mtdisparity.smt.primitives import table_size

# How many extensions the LM scores for each place in a stack.
CANDIDATES_PER_PLACE = 10
BINS = 256
NO_ARC = -1

# `rank` is what hypotheses compete on: the score, the future cost, and the reordering costs that must follow.
HYPOTHESIS = np.dtype(
    [
        ("rank", "f8"),
        ("score", "f8"),
        ("key", "i8"),
        ("step", "u4"),
        ("previous", "u4"),
        ("span", "u4"),
        ("option", "u4"),
        ("state", "u4"),
        ("arcs", "i4"),
        ("arcs_sorted", "?"),
    ],
    align=True,
)
# One way to reach a hypothesis; those of a hypothesis form a linked list.
ARC = np.dtype([("rank", "f8"), ("previous", "u4"), ("option", "u4"), ("span", "u4"), ("next", "i4")])
# A hypothesis and the span to translate next. An option's estimate plus `base` is an extension's estimate.
STEP = np.dtype(
    [
        ("base", "f8"),
        ("best", "f8"),
        ("previous", "u4"),
        ("span", "u4"),
        ("gap", "u2"),
        ("orientation", "u2"),
    ],
    align=True,
)
# What a step's extensions share: the score so far, a hash of where the step leaves the source, and the
# likeliest orientation of the phrase after it.
OUTLOOK = np.dtype([("score", "f8"), ("position", "i8"), ("likeliest", "u4")], align=True)
# A step's `base`, and the places in the flattened `choices` of its next option to count and of its last.
CURSOR = np.dtype([("base", "f8"), ("place", "u4"), ("last", "u4")])
QUEUE = np.dtype([("length", "i8"), ("floor", "f8")])
# What a hypothesis has left to translate. Gap n runs from `edges[2 * n]` to `edges[2 * n + 1]`.
REMAINDER = np.dtype([("coverage", "i8"), ("future", "f8"), ("edge_count", "i8")])
USED = np.dtype([("hypotheses", "i8"), ("arcs", "i8")])


class Graph(NamedTuple):
    """Hypothesis 0 is the empty one, and the last is the complete one. `arcs` is empty in a 1-best search."""

    hypotheses: np.ndarray
    arcs: np.ndarray
    used: np.ndarray


class Frontier(NamedTuple):
    """Only stacks within a phrase's length of the current one matter, so these arrays are rings."""

    queues: np.ndarray
    steps: np.ndarray
    remainders: np.ndarray
    edges: np.ndarray
    contexts: np.ndarray


class Tally(NamedTuple):
    """Room to count a queue's extensions by estimate."""

    histogram: np.ndarray
    cursors: np.ndarray


class Stack(NamedTuple):
    """The stack being filled. `slots` is a hash table of places in `candidates`, counted from 1."""

    candidates: np.ndarray
    slots: np.ndarray
    tally: Tally
    outlooks: np.ndarray
    batch: Batch


@inline
def recent_row(frontier: Frontier, hypothesis: int) -> int:
    """A hypothesis' place in `remainders`, `edges` and `contexts`."""
    return unsigned(hypothesis & (len(frontier.remainders) - 1))


def new_search(words: int, longest: int, limits: Limits, keep_arcs: bool) -> tuple[Graph, Frontier, Stack]:
    budget = CANDIDATES_PER_PLACE * (limits.stack_size + 1)
    recent = 1 << ((longest + 1) * limits.stack_size).bit_length()
    return (
        Graph(
            np.empty(words * limits.stack_size + 1, HYPOTHESIS),
            np.empty(words * budget * keep_arcs, ARC),
            np.zeros(1, USED),
        ),
        Frontier(
            np.empty(longest, QUEUE),
            np.empty((longest, 2 * budget), STEP),
            np.empty(recent, REMAINDER),
            np.empty((recent, min(words, limits.distortion) + 4), np.uint32),
            np.empty(recent, CONTEXT),
        ),
        Stack(
            np.empty(budget, HYPOTHESIS),
            # A table that is mostly empty has few collisions, each of which is a wrongly guessed branch.
            np.empty(table_size(4 * budget), np.uint32),
            Tally(np.empty(BINS + 1, np.int32), np.empty(2 * budget, CURSOR)),
            np.empty(budget, OUTLOOK),
            new_batch(budget),
        ),
    )
