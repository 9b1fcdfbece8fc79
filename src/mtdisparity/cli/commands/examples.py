"""Recompute the slides' worked examples and vote examples, beside the figures that they quote."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import positive_int
from mtdisparity.shipped import shipped_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--slides", type=Path, default=shipped_path("resources/paper/slides.yaml"), metavar="F")
    add("--margin", type=positive_int, default=1, metavar="N", help="net votes that win a segment (1)")
    add("--output", type=Path, required=True, metavar="DIR", help="a folder for three TSV files")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.analysis.paper.examples import recompute
    from mtdisparity.study.folders import replacing

    with replacing(args.output) as scratch:
        recompute(args.slides, args.margin, scratch)
