"""Estimate an interpolated modified Kneser-Ney language model."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_memory, add_quantize, add_threads, positive_int
from mtdisparity.cli.paths import output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--order", type=positive_int, default=5, metavar="N", help="default: %(default)s")
    parser.add_argument("--text", type=Path, nargs="+", required=True, metavar="F", help="tokenized, escaped")
    outputs = parser.add_argument_group("what to write: either or both")
    outputs.add_argument("--output", type=Path, metavar="F", help="the binary model")
    outputs.add_argument(
        "--arpa", type=output_path, metavar="F", help="the model as text, for Moses and KenLM too"
    )
    add_quantize(parser)
    add_threads(parser)
    add_memory(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.smt.lm.training import train_lm

    train_lm(args.text, args.order, args.output, args.arpa, args.quantize, args.threads, args.memory)
