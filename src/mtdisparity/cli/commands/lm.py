"""Estimate an interpolated modified Kneser-Ney language model."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_threads, positive_int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--order", type=positive_int, default=5, metavar="N", help="default: %(default)s")
    parser.add_argument("--text", type=Path, nargs="+", required=True, metavar="F", help="tokenized, escaped")
    parser.add_argument("--arpa", type=Path, required=True, metavar="F", help="the model to write")
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.smt.lm.arpa_writer import write_arpa
    from mtdisparity.smt.lm.kneser_ney import estimate

    write_arpa(args.arpa, *estimate(args.text, args.order), args.threads)
