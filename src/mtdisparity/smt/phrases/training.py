"""From word-aligned text to a binary table, to Moses' two text tables, or to both."""

from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.smt.formats.printing import encode_block, write_blocks
from mtdisparity.smt.phrases.corpus import read_aligned_corpus
from mtdisparity.smt.phrases.grouping import Shard, group
from mtdisparity.smt.phrases.scoring import good_turing_discounts, score_shard
from mtdisparity.smt.phrases.table_builder import TableBuilder, TablePart, pack_pairs
from mtdisparity.smt.phrases.table_printer import print_pairs
from mtdisparity.smt.spilling import spill_beside
from mtdisparity.threads import ordered_map, progress

LONGEST_PHRASE = 100


class TableFiles(NamedTuple):
    binary: Path | None
    phrases: Path | None
    reordering: Path | None

    def checked(self) -> list[Path]:
        """Those that are asked for."""
        paths = [path for path in self if path]
        if not paths or (self.phrases is None) != (self.reordering is None):
            raise InputError("give --output, or --phrase-table and --reordering-table, or all three")
        return paths


def train_tables(
    source: Path,
    target: Path,
    alignment: Path,
    files: TableFiles,
    max_length: int,
    threads: int,
    megabytes: int,
) -> None:
    if max_length > LONGEST_PHRASE:
        raise InputError(f"the longest phrase can be at most {LONGEST_PHRASE} words, not {max_length}")
    outputs, texts = files.checked(), [path for path in (files.phrases, files.reordering) if path]
    corpus = read_aligned_corpus(source, target, alignment, threads)
    with spill_beside(outputs[0], megabytes) as spill, ExitStack() as stack:
        spill.reserve(corpus.nbytes, "the aligned corpus")
        threads = spill.affordable(threads)
        shards, counts_of_counts = group(corpus, max_length, threads, spill)
        if not shards:
            raise InputError("no phrase pair can be extracted; check that the alignment has links", alignment)
        discounts = good_turing_discounts(counts_of_counts)

        def score(shard: Shard) -> tuple[TablePart | None, list[bytes | memoryview]]:
            pairs = score_shard(corpus, shard, discounts)
            blocks = list(map(encode_block, texts, print_pairs(corpus, pairs))) if texts else []
            return pack_pairs(corpus, pairs) if files.binary else None, blocks

        builder = TableBuilder(corpus.target, sum(len(shard.occurrences) for shard in shards), spill)
        streams = [stack.enter_context(write_blocks(path)) for path in texts]
        # Each shard is let go once scored, which leaves its memory to the table.
        results = ordered_map(score, (shards.pop(0) for _ in range(len(shards))), threads)
        for part, blocks in progress(results, "scoring phrase pairs", "shards", len(shards)):
            if part:
                builder.add(part)
            for stream, block in zip(streams, blocks, strict=True):
                stream.write(block)
        if files.binary:
            builder.save(files.binary, threads)
