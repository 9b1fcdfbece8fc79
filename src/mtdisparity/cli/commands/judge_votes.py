"""Write the judging database's votes as CSV, with hashes in place of the texts."""

import argparse
from pathlib import Path

from mtdisparity.cli.judging_options import add_excluded, add_sample


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sample(parser)
    parser.add_argument("--output", type=Path, required=True, metavar="F")
    parser.add_argument(
        "--judges", type=Path, metavar="F", help="also write each judge's check results (TSV)"
    )
    add_excluded(parser)
    parser.add_argument(
        "--current-only", action="store_true", help="leave out votes on text that has since changed"
    )


def run(args: argparse.Namespace) -> None:
    from mtdisparity.judging.results import export_results
    from mtdisparity.judging.sample import read_sample

    sample = read_sample(args.sample, args.database)
    export_results(sample, args.output, args.judges, args.excluded, args.current_only)
