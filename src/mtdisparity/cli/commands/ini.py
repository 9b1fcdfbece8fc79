"""Write a moses.ini for trained tables and a language model, text or binary."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import distortion_limit, non_negative_int, positive_int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--phrase-table", type=Path, required=True, metavar="F")
    parser.add_argument(
        "--reordering-table", type=Path, metavar="F", help="a binary phrase table holds its own"
    )
    parser.add_argument("--lm", type=Path, required=True, metavar="F")
    parser.add_argument(
        "--weights",
        type=Path,
        metavar="F",
        help="a file with a [weight] block; default: Moses' starting weights",
    )
    parser.add_argument(
        "--distortion-limit", type=distortion_limit, default=6, metavar="N", help="-1 for none; default: 6"
    )
    parser.add_argument("--stack-size", type=positive_int, default=200, metavar="N", help="default: 200")
    parser.add_argument(
        "--table-limit", type=non_negative_int, default=20, metavar="N", help="0 for none; default: 20"
    )
    parser.add_argument("--output", type=Path, required=True, metavar="F")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.smt.formats.ini import new_ini, write_ini

    limits = {name: getattr(args, name) for name in ("distortion_limit", "stack_size", "table_limit")}
    write_ini(new_ini(args.phrase_table, args.reordering_table, args.lm, args.weights, **limits), args.output)
