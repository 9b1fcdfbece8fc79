"""Write the report: one HTML file with the tables, the figures and an explorer of the segments."""

import argparse
from pathlib import Path

from mtdisparity.cli.report_options import add_results, result_paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_results(parser)
    add = parser.add_argument
    add("--figures", type=Path, required=True, metavar="DIR", help="from figures")
    add("--ratings", type=Path, metavar="F", help="from collect-votes, to show ratings and errors by segment")
    add("--provenance", type=Path, required=True, metavar="F", help="from provenance")
    add("--steps", type=Path, required=True, metavar="F", help="from provenance")
    add(
        "--logs",
        type=Path,
        nargs="+",
        default=[],
        metavar="F",
        help="of later steps, for their time and memory",
    )
    add("--output", type=Path, required=True, metavar="F")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.report.page import write_page
    from mtdisparity.report.provenance import read_provenance
    from mtdisparity.report.results import load_results

    provenance = read_provenance(args.provenance, args.steps, args.logs)
    write_page(load_results(*result_paths(args), args.ratings), args.figures, provenance, args.output)
