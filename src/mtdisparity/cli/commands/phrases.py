"""Extract and score phrase pairs from word-aligned text."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_memory, add_threads, positive_int
from mtdisparity.cli.paths import output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for flag, meaning in {
        "--source": "tokenized, escaped",
        "--target": "tokenized, escaped",
        "--alignment": "links such as 0-0 2-1, from `mtdisparity align` or any other aligner",
    }.items():
        parser.add_argument(flag, type=Path, required=True, metavar="F", help=meaning)
    outputs = parser.add_argument_group("what to write: the binary table, the two text tables, or all three")
    for flag, meaning in {
        "--output": "binary, with the reordering scores inside",
        "--phrase-table": "Moses' text format, with Good-Turing scores",
        "--reordering-table": "Moses' text format, msd-bidirectional-fe",
    }.items():
        outputs.add_argument(flag, type=output_path, metavar="F", help=meaning)
    parser.add_argument("--max-phrase-length", type=positive_int, default=7, metavar="N", help="default: 7")
    add_threads(parser)
    add_memory(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.smt.phrases.training import TableFiles, train_tables

    files = TableFiles(args.output, args.phrase_table, args.reordering_table)
    train_tables(
        args.source, args.target, args.alignment, files, args.max_phrase_length, args.threads, args.memory
    )
