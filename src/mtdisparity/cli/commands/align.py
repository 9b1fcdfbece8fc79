"""Align the words of tokenized sentence pairs: Model 1, an HMM, then grow-diag-final-and."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_memory, add_threads


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--source", type=Path, required=True, metavar="F", help="tokenized, escaped")
    parser.add_argument("--target", type=Path, required=True, metavar="F", help="tokenized, escaped")
    parser.add_argument("--output", type=Path, required=True, metavar="F", help="links such as 0-0 2-1")
    add_threads(parser)
    add_memory(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.smt.align.training import align_files

    align_files(args.source, args.target, args.output, args.threads, args.memory)
