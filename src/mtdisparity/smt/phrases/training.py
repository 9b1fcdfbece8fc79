"""From word-aligned text to a phrase table and a reordering table."""

from pathlib import Path

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.smt.formats.printing import encode_block, write_blocks
from mtdisparity.smt.parallel import ordered_map, progress
from mtdisparity.smt.phrases.corpus import read_aligned_corpus
from mtdisparity.smt.phrases.extraction import extract
from mtdisparity.smt.phrases.grouping import group
from mtdisparity.smt.phrases.scoring import good_turing_discounts, print_shard

LONGEST_PHRASE = 100


def train_tables(
    source: Path,
    target: Path,
    alignment: Path,
    phrase_table: Path,
    reordering_table: Path,
    max_phrase_length: int = 7,
    threads: int = 1,
) -> None:
    if max_phrase_length > LONGEST_PHRASE:
        raise InputError(f"the longest phrase can be at most {LONGEST_PHRASE} words, not {max_phrase_length}")
    if phrase_table.resolve() == reordering_table.resolve():
        raise InputError("the phrase table and the reordering table need different files", phrase_table)
    corpus = read_aligned_corpus(source, target, alignment)
    occurrences = extract(corpus, max_phrase_length, threads)
    if not len(occurrences):
        raise InputError("no phrase pair can be extracted; check that the alignment has links", alignment)
    shards, counts_of_counts = group(corpus, occurrences, threads)
    discounts = good_turing_discounts(counts_of_counts)

    def print_and_pack(shard: np.ndarray) -> tuple[bytes | memoryview, bytes | memoryview]:
        phrases, reordering = print_shard(corpus, shard, discounts)
        return encode_block(phrase_table, phrases), encode_block(reordering_table, reordering)

    with write_blocks(phrase_table) as phrase_stream, write_blocks(reordering_table) as reordering_stream:
        blocks = ordered_map(print_and_pack, shards, threads)
        for phrases, reordering in progress(blocks, "scoring phrase pairs", "shards", len(shards)):
            phrase_stream.write(phrases)
            reordering_stream.write(reordering)
