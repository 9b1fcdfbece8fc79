"""A word-aligned corpus, arranged for phrase extraction."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from mtdisparity.io.lines import require_same_length
from mtdisparity.smt.formats.alignment import read_alignment
from mtdisparity.smt.formats.printing import Spellings
from mtdisparity.smt.formats.tokenized import read_sentences
from mtdisparity.smt.phrases.lexical_weights import lexical_weights
from mtdisparity.smt.sentences import Sentences, Vocabulary

FIELD_SEPARATOR = "|||"


class Side(NamedTuple):
    """One language. Word ids follow byte order, with the field separator among them to end a phrase."""

    words: np.ndarray
    starts: np.ndarray
    spellings: Spellings
    separator: int
    # A phrase pair holds every link of its words, so a word's lexical weight is the same in all its pairs.
    lexical_weights: np.ndarray

    @property
    def vocabulary_size(self) -> int:
        return len(self.spellings.starts) - 1

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (self.words, self.starts, *self.spellings, self.lexical_weights))


class AlignedCorpus(NamedTuple):
    """Target position t links to the source positions `links[link_starts[t]:link_starts[t + 1]]`."""

    source: Side
    target: Side
    links: np.ndarray
    link_starts: np.ndarray

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in self)


def read_aligned_corpus(
    source_path: Path, target_path: Path, alignment_path: Path, threads: int
) -> AlignedCorpus:
    source, source_spellings, source_separator = _read_in_byte_order(source_path, threads)
    target, target_spellings, target_separator = _read_in_byte_order(target_path, threads)
    require_same_length({source_path: len(source.starts) - 1, target_path: len(target.starts) - 1})
    links = read_alignment(alignment_path, source, target, source_path)
    source_weights, target_weights = lexical_weights(source, target, links, threads)
    return AlignedCorpus(
        Side(*source, source_spellings, source_separator, source_weights),
        Side(*target, target_spellings, target_separator, target_weights),
        *links,
    )


def _read_in_byte_order(path: Path, threads: int) -> tuple[Sentences, Spellings, int]:
    """The text, its words, and the separator's id. Sorting by these ids gives the order of Moses' tables."""
    vocabulary = Vocabulary({FIELD_SEPARATOR: 0})
    sentences = read_sentences(path, vocabulary, threads, [FIELD_SEPARATOR])
    words = sorted(vocabulary, key=lambda word: f"{word} ")
    new_ids = np.argsort(vocabulary.ids(words)).astype(np.int32)
    return sentences._replace(words=new_ids[sentences.words]), Spellings.of(words), int(new_ids[0])
