"""Give the first word of each tokenized line its usual case."""

import argparse
from pathlib import Path

from mtdisparity.cli.text_options import add_casing_language, add_filter_files
from mtdisparity.text.truecasing import truecase_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, required=True, metavar="FILE", help="from train-truecaser")
    add_casing_language(parser)
    add_filter_files(parser)


def run(args: argparse.Namespace) -> None:
    truecase_file(args.input, args.output, args.model, args.language)
