"""Draw test, dev and devtest sets from a corpus; the rest is for training."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import non_negative_int, positive_int
from mtdisparity.smt.corpus.splitting import HELD_OUT, split_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--source", type=Path, required=True, metavar="FILE")
    parser.add_argument("--target", type=Path, required=True, metavar="FILE")
    parser.add_argument(
        "--output", type=Path, required=True, metavar="DIR", help="gets train.source, train.target and so on"
    )
    for name, default in zip(HELD_OUT, (500, 500, 0), strict=True):
        parser.add_argument(
            f"--{name}", type=non_negative_int, default=default, metavar="N", help=f"default: {default} pairs"
        )
    parser.add_argument("--seed", type=non_negative_int, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--min-words", type=positive_int, default=1, metavar="N", help="of a held-out source; default: 1"
    )
    parser.add_argument("--max-words", type=positive_int, metavar="N", help="default: no limit")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.study.folders import replacing
    from mtdisparity.study.layout import record_of

    sizes = {name: getattr(args, name) for name in HELD_OUT}
    with replacing(args.output, record=record_of("split")) as scratch:
        split_corpus(args.source, args.target, scratch, sizes, args.seed, args.min_words, args.max_words)
