"""Write a blind sheet of unanswered items for each judge, to be filled in offline."""

import argparse
from pathlib import Path

from mtdisparity.cli.judging_options import add_kind, add_plan, add_sample, sample_to_deal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sample(parser)
    parser.add_argument("--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--format", choices=["xlsx", "csv"], default="xlsx", help="(xlsx)")
    add_kind(parser, "human")
    add_plan(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.judging.sheet_export import export_sheets

    export_sheets(sample_to_deal(args, args.kind), args.output, args.format, args.kind)
