"""Unescape tokenized text and put it together as it is written."""

import argparse

from mtdisparity.cli.text_options import add_filter_files, add_tokenizer, chosen_tokenizer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tokenizer(parser)
    add_filter_files(parser)
    parser.add_argument(
        "--recase", action="store_true", help="undo truecasing: capitalize each line's first word"
    )


def run(args: argparse.Namespace) -> None:
    from mtdisparity.io.lines import iter_lines
    from mtdisparity.io.streams import emit_lines
    from mtdisparity.text.tokenizing import detokenize_lines

    lines = detokenize_lines(iter_lines(args.input), chosen_tokenizer(args), args.language, args.recase)
    emit_lines(args.output, lines)
