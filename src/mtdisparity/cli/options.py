"""Argument types and options that several subcommands share."""

import argparse

from mtdisparity.cores import usable_cores


def positive_int(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def non_negative_int(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number from 0 up, not {text!r}")
    return int(text)


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threads",
        type=positive_int,
        default=usable_cores(),
        metavar="N",
        help="default: every core; the result is the same for any number",
    )


def add_quantize(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--quantize",
        type=int,
        choices=range(1, 9),
        metavar="BITS",
        help="round the language model's scores to 2^BITS levels (1 to 8); default: keep them exact",
    )


def distortion_limit(text: str) -> int:
    return -1 if text == "-1" else non_negative_int(text)


def add_memory(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--memory",
        type=positive_int,
        default=4000,
        metavar="MB",
        help="the budget, beyond which data waits on disk beside the output; default: %(default)s; "
        "the result is the same for any",
    )
