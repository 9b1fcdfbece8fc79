"""The options of the commands that run the decoder."""

import argparse
from dataclasses import replace

from mtdisparity.cli.options import distortion_limit, positive_int
from mtdisparity.cli.paths import output_path
from mtdisparity.smt.formats.ini import Ini, read_ini


def add_search(parser: argparse.ArgumentParser) -> None:
    default = "default: as in the ini file"
    parser.add_argument("--stack-size", type=positive_int, metavar="N", help=f"smaller is faster; {default}")
    parser.add_argument(
        "--distortion-limit", type=distortion_limit, metavar="N", help=f"-1 for none; {default}"
    )


def add_trace(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--trace",
        type=output_path,
        metavar="F",
        help="gets each line's phrases and their feature values, as JSON Lines",
    )


def read_ini_with_search(args: argparse.Namespace) -> Ini:
    given = {name: getattr(args, name) for name in ("stack_size", "distortion_limit")}
    return replace(read_ini(args.ini), **{name: value for name, value in given.items() if value is not None})
