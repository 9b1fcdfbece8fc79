"""Leave out of parallel files every line that is empty in one of them."""

import argparse
from pathlib import Path

from mtdisparity.smt.corpus.cleaning import drop_empty


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", type=Path, required=True, nargs="+", metavar="FILE")
    parser.add_argument("--output", type=Path, required=True, nargs="+", metavar="FILE", help="one an input")


def run(args: argparse.Namespace) -> None:
    drop_empty(args.input, args.output)
