"""Copy files, or standard input, so that no partial copy can remain."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", type=Path, nargs="+", metavar="FILE", help="default: standard input")
    parser.add_argument("--output", type=Path, nargs="+", required=True, metavar="FILE")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.io.files import copy_files

    copy_files(args.input, args.output)
