"""Aligning a corpus: Model 1, then an HMM, in both directions at once, then symmetrization."""

import logging
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.lines import require_same_length
from mtdisparity.jit import kernel
from mtdisparity.smt.align.expectation import Expectations, Side, expect
from mtdisparity.smt.align.lexicon import FREE, SMALLEST_PROBABILITY, add_counts, reestimate, uniform_lexicon
from mtdisparity.smt.align.posteriors import JUMPS, LONGEST_SENTENCE, NO_JUMP, new_trellis
from mtdisparity.smt.align.symmetrize import grow_diag_final_and
from mtdisparity.smt.formats.alignment import LINK_BYTES, put_links
from mtdisparity.smt.formats.printing import encode_block, write_blocks
from mtdisparity.smt.parallel import ordered_map, progress
from mtdisparity.smt.sentences import Sentences, Vocabulary, read_sentences

logger = logging.getLogger(__name__)

MODEL1_ITERATIONS = HMM_ITERATIONS = 5
CELLS_PER_JOB = 1 << 18
# Added to the probability of every jump, so that an unseen one stays possible.
JUMP_SMOOTHING = 0.001
Job = tuple[Sentences, Sentences]


def align_files(source_path: Path, target_path: Path, output: Path, threads: int = 1) -> None:
    source_words, target_words = Vocabulary(), Vocabulary()
    source, target = _read(source_path, source_words), _read(target_path, target_words)
    require_same_length({source_path: len(source.lengths), target_path: len(target.lengths)})
    if empty := np.count_nonzero(source.lengths * target.lengths == 0):
        logger.warning("pairs with an empty side, which get no links: %d", empty)
    twins = np.array([target_words.get(word, FREE) for word in source_words], np.int32)
    aligner = _Aligner(source, target, twins, len(target_words), threads)
    for iteration in range(MODEL1_ITERATIONS):
        aligner.train(f"Model 1, iteration {iteration + 1} of {MODEL1_ITERATIONS}")
    aligner.start_hmm()
    for iteration in range(HMM_ITERATIONS):
        aligner.train(f"HMM, iteration {iteration + 1} of {HMM_ITERATIONS}")
    with write_blocks(output) as stream:
        for lines in aligner.alignment():
            stream.write(encode_block(output, lines.data))


def _read(path: Path, vocabulary: Vocabulary) -> Sentences:
    sentences = read_sentences(path, vocabulary)
    if len(too_long := np.flatnonzero(sentences.lengths > LONGEST_SENTENCE)):
        message = f"the limit for alignment is {LONGEST_SENTENCE} words; run `mtdisparity clean` first"
        raise InputError(message, path, int(too_long[0]) + 1)
    return sentences


class _Aligner:
    def __init__(
        self, source: Sentences, target: Sentences, twins: np.ndarray, target_words: int, threads: int
    ) -> None:
        self._twins, self._threads = twins, threads
        self._lexicon = uniform_lexicon(source, target, len(twins), target_words)
        self._counts = np.zeros(len(self._lexicon.entries))
        self._jumps = np.empty((0, JUMPS))
        job_of = np.cumsum((source.lengths + 1) * (target.lengths + 1)) // CELLS_PER_JOB
        edges = [*np.flatnonzero(np.diff(job_of, prepend=-1)), len(job_of)]
        self._jobs = [(source.part(first, last), target.part(first, last)) for first, last in pairwise(edges)]

    def start_hmm(self) -> None:
        distance = np.abs(np.arange(JUMPS) - (NO_JUMP + 1))
        self._jumps = np.tile(1 / (1.0 + distance), (2, 1))

    def train(self, name: str) -> None:
        """One iteration of EM. Sums are taken in the order of the jobs, whichever thread ends first."""
        logger.info("aligning: %s", name)
        nulls = self._lexicon.source_null, self._lexicon.target_null
        null_counts, jump_counts = [np.zeros(len(null)) for null in nulls], np.zeros((2, JUMPS))
        results = progress(
            ordered_map(self._expect, self._jobs, self._threads), name, "parts", len(self._jobs)
        )
        for job, found in zip(self._jobs, results, strict=True):
            add_counts(self._counts, found.places, found.counts)
            for index, side in enumerate((found.source, found.target)):
                add_counts(null_counts[index], job[index].words.astype(np.int64), side.nulls)
                jump_counts[index] += side.jumps
        reestimate(self._lexicon, self._counts, self._twins, np.zeros(len(self._lexicon.target_null)))
        for null, counts in zip(nulls, null_counts, strict=True):
            null[:] = np.maximum(counts / (counts.sum() or 1), SMALLEST_PROBABILITY)
        if len(self._jumps):
            self._jumps = jump_counts / (jump_counts.sum(axis=1, keepdims=True) + 1) + JUMP_SMOOTHING

    def alignment(self) -> Iterator[np.ndarray]:
        def lines(job: Job) -> np.ndarray:
            found = self._expect(job)
            room = LINK_BYTES * sum(len(side.words) + len(side.starts) for side in job)
            buffer = np.empty(room, np.uint8)
            return buffer[
                : _put_lines(buffer, job[0].starts, job[1].starts, found.source.links, found.target.links)
            ]

        return ordered_map(lines, self._jobs, self._threads)

    def _expect(self, job: Job) -> Expectations:
        source, target = job
        cells, longest = int(source.lengths @ target.lengths), max(source.lengths.max(), target.lengths.max())
        sides = (
            Side(
                np.empty(len(words), np.int64),
                np.empty(len(words)),
                np.zeros(JUMPS),
                np.empty((longest + 1) ** 2),
            )
            for words in (source.words, target.words)
        )
        found = Expectations(np.empty(cells, np.int64), np.empty(cells), *sides)
        expect(self._lexicon, self._jumps, source, target, new_trellis(longest), found)
        return found


@kernel
def _put_lines(
    buffer: np.ndarray,
    source_starts: np.ndarray,
    target_starts: np.ndarray,
    of_source: np.ndarray,
    of_target: np.ndarray,
) -> int:
    position = 0
    for line in range(len(source_starts) - 1):
        linked = grow_diag_final_and(
            of_source[source_starts[line] : source_starts[line + 1]],
            of_target[target_starts[line] : target_starts[line + 1]],
        )
        position = put_links(buffer, position, linked)
    return position
