"""Turn an ARPA file into a memory-mapped language model."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_quantize, add_threads


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--arpa", type=Path, required=True, metavar="F")
    parser.add_argument("--output", type=Path, required=True, metavar="F")
    add_quantize(parser)
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.smt.lm.model import LanguageModel

    LanguageModel(args.arpa, args.threads).save(args.output, args.quantize)
