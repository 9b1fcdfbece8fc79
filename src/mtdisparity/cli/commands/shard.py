"""Cut a text file into consecutive parts, one for each output named."""

import argparse
from pathlib import Path

from mtdisparity.cli.text_options import add_encoding
from mtdisparity.io.streams import shard


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", type=Path, required=True, metavar="FILE")
    parser.add_argument("--output", type=Path, required=True, nargs="+", metavar="FILE")
    add_encoding(parser)


def run(args: argparse.Namespace) -> None:
    shard(args.input, args.output, args.encoding)
