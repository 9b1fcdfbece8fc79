"""Copy a text file as clean UTF-8: composed characters, single spaces and LF line ends."""

import argparse
from pathlib import Path

from mtdisparity.cli.text_options import add_encoding, add_filter_files, add_skip_lines
from mtdisparity.io.streams import normalize_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_filter_files(parser)
    add_encoding(parser)
    add_skip_lines(parser)
    parser.add_argument(
        "--same-length-as",
        type=Path,
        metavar="FILE",
        help="refuse unless the copy has as many lines as this file",
    )


def run(args: argparse.Namespace) -> None:
    normalize_file(args.input, args.output, args.encoding, args.skip_lines, args.same_length_as)
