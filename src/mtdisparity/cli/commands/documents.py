"""Copy a test set's documents file as domain<TAB>document, checked against its source text."""

import argparse
from pathlib import Path

from mtdisparity.cli.text_options import add_encoding, add_skip_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", type=Path, required=True, metavar="F")
    parser.add_argument("--same-length-as", type=Path, required=True, metavar="F", help="the source text")
    parser.add_argument("--output", type=Path, required=True, metavar="F")
    add_encoding(parser)
    add_skip_lines(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.io.documents import read_documents
    from mtdisparity.io.files import write_lines
    from mtdisparity.io.lines import count_lines

    documents = read_documents(args.input, count_lines(args.same_length_as), args.skip_lines, args.encoding)
    write_lines(args.output, documents.lines() if documents else [])
