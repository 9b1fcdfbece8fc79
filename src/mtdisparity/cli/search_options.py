"""The options of `decode` and `tune` that override an ini file's search limits."""

import argparse
from dataclasses import replace

from mtdisparity.cli.options import distortion_limit, positive_int
from mtdisparity.smt.formats.ini import Ini, read_ini


def add_search(parser: argparse.ArgumentParser) -> None:
    default = "default: as in the ini file"
    parser.add_argument("--stack-size", type=positive_int, metavar="N", help=f"smaller is faster; {default}")
    parser.add_argument(
        "--distortion-limit", type=distortion_limit, metavar="N", help=f"-1 for none; {default}"
    )


def read_ini_with_search(args: argparse.Namespace) -> Ini:
    given = {name: getattr(args, name) for name in ("stack_size", "distortion_limit")}
    return replace(read_ini(args.ini), **{name: value for name, value in given.items() if value is not None})
