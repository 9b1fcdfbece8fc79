"""Write the judging database's votes as CSV, with hashes in place of the texts."""

import argparse
from dataclasses import replace
from pathlib import Path

from mtdisparity.cli.judging_options import add_excluded, add_sample, plans_in_use
from mtdisparity.cli.options import positive_int
from mtdisparity.cli.paths import output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sample(parser)
    add = parser.add_argument
    add("--output", type=Path, required=True, metavar="F")
    add("--judges", type=output_path, metavar="F", help="also write each judge's check results (TSV)")
    add_excluded(parser)
    add("--current-only", action="store_true", help="leave out votes on text that has since changed")
    add("--votes", type=positive_int, metavar="N", help="with --results: refuse unless this is the plan's")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.io.lines import normalize
    from mtdisparity.judging.results import export_results
    from mtdisparity.study.storage import read_study

    plans = plans_in_use(args, args.votes)
    sample = plans["human"]
    sample = replace(sample, excluded=sorted({*sample.excluded, *map(normalize, args.excluded)}))
    export_results(sample, read_study(sample.study), plans, args.output, args.judges, args.current_only)
