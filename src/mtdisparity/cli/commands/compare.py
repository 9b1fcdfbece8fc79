"""Say which of several systems is best, how sure that is, and what speaks against it.

The first hypothesis is the baseline. It needs no config; --output writes the workflow's tables and report.
"""

import argparse
import warnings
from pathlib import Path

from mtdisparity.cli.options import non_negative_int, positive_int
from mtdisparity.cli.scoring_options import add_scoring_options
from mtdisparity.errors import InputWarning


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--hypothesis",
        required=True,
        nargs="+",
        action="extend",
        metavar="[NAME=]FILE",
        help="each system's output; without a NAME, it is named by its file",
    )
    add_scoring_options(parser)
    add(
        "--judgments",
        default=[],
        nargs="+",
        action="extend",
        metavar="FILE",
        help="people's votes or ratings",
    )
    add(
        "--extra-systems",
        default=[],
        nargs="+",
        metavar="NAME",
        help="those in the judgments that are not among the hypotheses, or '*' for all such",
    )
    add("--documents", type=Path, metavar="FILE", help="a line of domain<TAB>document for each segment")
    add("--draws", type=positive_int, default=10_000, metavar="N", help="of each test (10000)")
    add("--seed", type=non_negative_int, default=1, metavar="N", help="of the tests (1)")
    add("--output", type=Path, metavar="DIR", help="write the tables, the figures and report.html")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.comparison.inputs import name_outputs, require_file_names
    from mtdisparity.comparison.running import compare

    outputs = name_outputs(args.hypothesis)
    if args.output:
        require_file_names(list(outputs))
    judgments = [{"path": path, "extra_systems": args.extra_systems} for path in args.judgments]
    passed = ("source", "language", "segmenter", "lowercase", "smoothing", "field", "encoding")
    options = {name: getattr(args, name) for name in (*passed, "documents", "draws", "seed")}
    with warnings.catch_warnings(
        action="ignore", category=InputWarning
    ):  # They are printed with the verdict.
        comparison = compare(
            outputs,
            *args.reference,
            metrics=list(dict.fromkeys(args.metrics)),
            judgments=judgments,
            **options,
        )
    if args.output:
        comparison.write(args.output)
    print(comparison.to_json() if args.json else comparison)
    if args.output and not args.json:
        print(f"\nThe report is {args.output / 'report.html'}")
