"""Put text files, such as shards, one after the other."""

import argparse
from pathlib import Path

from mtdisparity.io.streams import join


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", type=Path, required=True, nargs="+", metavar="FILE")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE")


def run(args: argparse.Namespace) -> None:
    join(args.input, args.output)
