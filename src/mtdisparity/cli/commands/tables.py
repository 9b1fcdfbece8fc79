"""Write the results table, and every other table as Markdown and LaTeX."""

import argparse
from pathlib import Path

from mtdisparity.cli.paths import output_path
from mtdisparity.cli.report_options import add_results, result_paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_results(parser)
    add = parser.add_argument
    add("--tsv", type=output_path, required=True, metavar="F", help="write the results, a row a system")
    add(
        "--markdown",
        type=output_path,
        required=True,
        metavar="F",
        help="write the main tables as one document",
    )
    add("--output", type=Path, required=True, metavar="DIR", help="write each table as .md and .tex")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.report.results import load_results
    from mtdisparity.report.summary import write_summary
    from mtdisparity.study.folders import replacing

    with replacing(args.output) as scratch:
        write_summary(load_results(*result_paths(args)), args.tsv, args.markdown, scratch)
