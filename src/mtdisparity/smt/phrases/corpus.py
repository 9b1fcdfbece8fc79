"""A word-aligned corpus, arranged for phrase extraction."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from mtdisparity.io.lines import require_same_length
from mtdisparity.smt.formats.alignment import Links, read_alignment
from mtdisparity.smt.formats.printing import Spellings
from mtdisparity.smt.sentences import Sentences, Vocabulary, offsets, read_sentences

FIELD_SEPARATOR = "|||"
WORD_TABLE_DECIMALS = 7


class Side(NamedTuple):
    """One language. Word ids follow byte order, with the field separator among them to end a phrase."""

    words: np.ndarray
    starts: np.ndarray
    spellings: Spellings
    separator: int
    # A phrase pair holds every link of its words, so a word's lexical weight is the same in all its pairs.
    lexical_weights: np.ndarray


class AlignedCorpus(NamedTuple):
    """Target position t links to the source positions `links[link_starts[t]:link_starts[t + 1]]`."""

    source: Side
    target: Side
    links: np.ndarray
    link_starts: np.ndarray


def read_aligned_corpus(source_path: Path, target_path: Path, alignment_path: Path) -> AlignedCorpus:
    source, source_words = _read_in_byte_order(source_path)
    target, target_words = _read_in_byte_order(target_path)
    require_same_length({source_path: len(source.starts) - 1, target_path: len(target.starts) - 1})
    links = read_alignment(alignment_path, source, target, source_path)
    weights = _lexical_weights(source.words, target.words, links)
    sides = [
        Side(*sentences, Spellings.of(words), words.index(FIELD_SEPARATOR), weight)
        for sentences, words, weight in zip(
            (source, target), (source_words, target_words), weights, strict=True
        )
    ]
    return AlignedCorpus(
        sides[0], sides[1], links.source, offsets(np.bincount(links.target, minlength=len(target.words)))
    )


def _read_in_byte_order(path: Path) -> tuple[Sentences, list[str]]:
    """Sorting by these ids gives the line order that Moses' tools expect of a table."""
    vocabulary = Vocabulary({FIELD_SEPARATOR: 0})
    sentences = read_sentences(path, vocabulary, [FIELD_SEPARATOR])
    words = sorted(vocabulary, key=lambda word: f"{word} ")
    new_ids = np.argsort(vocabulary.ids(words)).astype(np.int32)
    return sentences._replace(words=new_ids[sentences.words]), words


def _lexical_weights(source: np.ndarray, target: np.ndarray, links: Links) -> tuple[np.ndarray, np.ndarray]:
    word_pairs = source[links.source].astype(np.int64) << 32 | target[links.target]
    _, pair_of_link, pair_counts = np.unique(word_pairs, return_inverse=True, return_counts=True)
    together = pair_counts[pair_of_link]
    return (
        _given_other_side(source, links.source, target, links.target, together),
        _given_other_side(target, links.target, source, links.source, together),
    )


def _given_other_side(
    words: np.ndarray, ends: np.ndarray, others: np.ndarray, other_ends: np.ndarray, together: np.ndarray
) -> np.ndarray:
    """For each word, its mean probability given the words that it links to, or else given NULL."""
    # An unaligned word counts once, with NULL.
    other_totals = np.bincount(others, np.maximum(np.bincount(other_ends, minlength=len(others)), 1))
    probabilities = np.round(together / other_totals[others[other_ends]], WORD_TABLE_DECIMALS)
    link_counts = np.bincount(ends, minlength=len(words))
    weights = np.bincount(ends, probabilities, len(words)) / np.maximum(link_counts, 1)
    unaligned = words[link_counts == 0]
    weights[link_counts == 0] = np.round(
        np.bincount(unaligned)[unaligned] / len(unaligned), WORD_TABLE_DECIMALS
    )
    return weights
