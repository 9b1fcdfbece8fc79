"""Learn from tokenized text which words are usually lowercase."""

import argparse
from pathlib import Path

from mtdisparity.cli.paths import output_path
from mtdisparity.cli.text_options import add_casing_language
from mtdisparity.text.truecasing import train_truecaser


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", type=Path, required=True, nargs="+", metavar="FILE")
    parser.add_argument(
        "--model", type=output_path, required=True, metavar="FILE", help="where to write the model"
    )
    add_casing_language(parser)


def run(args: argparse.Namespace) -> None:
    train_truecaser(args.input, args.model, args.language)
