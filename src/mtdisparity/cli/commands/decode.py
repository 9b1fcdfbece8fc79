"""Translate tokenized, escaped text with a phrase-based model."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_threads, positive_int
from mtdisparity.cli.paths import output_path
from mtdisparity.cli.search_options import add_search, add_trace, read_ini_with_search
from mtdisparity.errors import InputError, require_at_most
from mtdisparity.smt import MAX_NBEST


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ini", type=Path, required=True, metavar="F", help="a moses.ini, text or binary")
    parser.add_argument("--input", type=Path, metavar="F", help="default: standard input")
    parser.add_argument("--output", type=Path, metavar="F", help="default: standard output")
    parser.add_argument("--nbest", type=positive_int, metavar="N", help="distinct translations a sentence")
    parser.add_argument("--nbest-file", type=output_path, metavar="F", help="where they go, in Moses' format")
    parser.add_argument(
        "-t",
        "--report-segmentation",
        action="store_true",
        help="follow each phrase with the source words that it translates, as Moses does: the house |0-1|",
    )
    add_trace(parser)
    add_search(parser)
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.io.lines import iter_lines
    from mtdisparity.io.streams import emit_lines
    from mtdisparity.smt.decoder.translating import Extras, translate_lines

    if (args.nbest is None) != (args.nbest_file is None):
        raise InputError("--nbest and --nbest-file go together; give both or neither")
    require_at_most(MAX_NBEST, nbest=args.nbest)
    ini = read_ini_with_search(args)
    extras = Extras(args.nbest or 1, args.nbest_file, args.trace, args.report_segmentation)
    emit_lines(args.output, translate_lines(ini, iter_lines(args.input), extras, args.threads))
