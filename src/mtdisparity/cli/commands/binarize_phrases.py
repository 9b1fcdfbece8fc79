"""Turn a phrase table and its reordering table into one memory-mapped file."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_threads


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--phrase-table", type=Path, required=True, metavar="F")
    parser.add_argument("--reordering-table", type=Path, metavar="F")
    parser.add_argument("--output", type=Path, required=True, metavar="F")
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.smt.phrases.table import PhraseTable

    PhraseTable(args.phrase_table, args.reordering_table, args.threads).save(args.output)
