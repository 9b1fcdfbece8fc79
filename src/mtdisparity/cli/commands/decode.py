"""Translate tokenized, escaped text with a phrase-based model."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_threads, positive_int
from mtdisparity.cli.search_options import add_search, read_ini_with_search
from mtdisparity.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ini", type=Path, required=True, metavar="F", help="a moses.ini, text or binary")
    parser.add_argument("--input", type=Path, metavar="F", help="default: standard input")
    parser.add_argument("--output", type=Path, metavar="F", help="default: standard output")
    parser.add_argument("--nbest", type=positive_int, metavar="N", help="distinct translations a sentence")
    parser.add_argument("--nbest-file", type=Path, metavar="F", help="where they go, in Moses' format")
    add_search(parser)
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.io.streams import require_distinct
    from mtdisparity.smt.decoder.translating import translate_file

    if (args.nbest is None) != (args.nbest_file is None):
        raise InputError("--nbest and --nbest-file go together; give both or neither")
    require_distinct([path for path in (args.output, args.nbest_file) if path])
    ini = read_ini_with_search(args)
    translate_file(ini, args.input, args.output, args.nbest or 1, args.nbest_file, args.threads)
