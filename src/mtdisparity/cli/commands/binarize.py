"""Make a memory-mapped copy of a whole model, with its own moses.ini."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_quantize, add_threads


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ini", type=Path, required=True, metavar="F")
    parser.add_argument(
        "--output", type=Path, required=True, metavar="DIR", help="gets moses.ini and two files"
    )
    add_quantize(parser)
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.smt.binarizing import binarize

    binarize(args.ini, args.output, args.quantize, args.threads)
