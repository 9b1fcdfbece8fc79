"""Unescape tokenized text and put it together as it is written."""

import argparse

from mtdisparity.cli.text_options import add_filter_files, add_tokenizer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tokenizer(parser)
    add_filter_files(parser)
    parser.add_argument(
        "--recase", action="store_true", help="undo truecasing: capitalize each line's first word"
    )


def run(args: argparse.Namespace) -> None:
    from mtdisparity.text.tokenizing import detokenize_file

    detokenize_file(args.input, args.output, args.tokenizer, args.language, args.recase)
