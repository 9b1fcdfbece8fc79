"""Leave out tokenized training pairs that are empty, too long or too unequal in length."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import positive_int
from mtdisparity.errors import InputError
from mtdisparity.smt.corpus.cleaning import clean_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for option in ("source", "target", "source-output", "target-output"):
        parser.add_argument(f"--{option}", type=Path, required=True, metavar="FILE")
    parser.add_argument("--alignment", type=Path, metavar="FILE", help="links that must lose the same lines")
    parser.add_argument("--alignment-output", type=Path, metavar="FILE")
    parser.add_argument("--max-length", type=positive_int, default=80, metavar="TOKENS", help="default: 80")
    parser.add_argument("--max-ratio", type=float, default=9, metavar="RATIO", help="default: 9")


def run(args: argparse.Namespace) -> None:
    inputs, outputs = [args.source, args.target], [args.source_output, args.target_output]
    if args.alignment and args.alignment_output:
        inputs.append(args.alignment)
        outputs.append(args.alignment_output)
    elif args.alignment or args.alignment_output:
        raise InputError("give --alignment and --alignment-output together")
    clean_corpus(inputs, outputs, args.max_length, args.max_ratio)
