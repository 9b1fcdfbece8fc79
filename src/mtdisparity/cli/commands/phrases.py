"""Extract and score phrase pairs from word-aligned text."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_threads, positive_int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for flag, meaning in {
        "--source": "tokenized, escaped",
        "--target": "tokenized, escaped",
        "--alignment": "links such as 0-0 2-1, from `mtdisparity align` or any other aligner",
        "--phrase-table": "to write, with Good-Turing scores",
        "--reordering-table": "to write, msd-bidirectional-fe",
    }.items():
        parser.add_argument(flag, type=Path, required=True, metavar="F", help=meaning)
    parser.add_argument("--max-phrase-length", type=positive_int, default=7, metavar="N", help="default: 7")
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.smt.phrases.training import train_tables

    train_tables(
        args.source,
        args.target,
        args.alignment,
        args.phrase_table,
        args.reordering_table,
        args.max_phrase_length,
        args.threads,
    )
