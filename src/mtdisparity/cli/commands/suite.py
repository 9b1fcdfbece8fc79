"""Average finished studies of the same systems, and write the report that stands above theirs."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import json_or_file
from mtdisparity.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--sets", nargs="+", required=True, metavar="NAME=DIR", help="each set's results folder")
    add(
        "--settings",
        type=json_or_file,
        default={},
        metavar="JSON",
        help="the config's `human` and `analysis`",
    )
    add("--title", default="Comparison", metavar="TEXT")
    add("--output", type=Path, required=True, metavar="DIR", help="its report links to DIR/sets/NAME")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.analysis.settings import parse_settings
    from mtdisparity.analysis.suite.analysis import SuiteAnalysis
    from mtdisparity.report.results import load_results
    from mtdisparity.report.suite.folder import write_suite
    from mtdisparity.study import layout
    from mtdisparity.study.folders import replacing

    sets = {}
    for name, _, folder in (given.partition("=") for given in args.sets):
        if not (name and folder) or name in sets:
            raise InputError("give each set once, as NAME=DIR")
        study, analysis, counts, ratings = (
            Path(folder, file) for file in (layout.STUDY_FILE, layout.ANALYSIS, layout.COUNTS, layout.RATINGS)
        )
        sets[name] = load_results(study, analysis, counts, ratings=ratings).analysis
    with replacing(args.output) as scratch:
        write_suite(SuiteAnalysis(sets, args.title, parse_settings(args.settings)), scratch)
