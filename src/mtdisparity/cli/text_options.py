"""Options that the text and corpus subcommands share."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import non_negative_int
from mtdisparity.errors import InputError
from mtdisparity.text.registry import TOKENIZERS


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", default="utf-8", help="of input without a byte order mark; default: utf-8"
    )


def add_skip_lines(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--skip-lines", type=non_negative_int, default=0, metavar="N", help="leave out the first N lines"
    )


def add_filter_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--input", type=Path, metavar="FILE", help="default: standard input")
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")


def add_tokenizer(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tokenizer",
        metavar="NAME",
        help=f"{', '.join(TOKENIZERS)}, or command:COMMAND; default: the language's",
    )
    parser.add_argument(
        "--language", metavar="CODE", help="such as de or ja; moses, commands and recasing follow its rules"
    )


def chosen_tokenizer(args: argparse.Namespace) -> str:
    from mtdisparity.text.tokenizers import default_tokenizer

    if not (args.tokenizer or args.language):
        raise InputError("give --tokenizer, or --language for that language's usual one")
    return args.tokenizer or default_tokenizer(args.language)


def add_casing_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", metavar="CODE", help="Turkish, Azerbaijani and Dutch have capitals of their own"
    )
