"""Say whether a system is better than the baseline, how sure that is, and what to do next.

The first hypothesis is the baseline. It needs no config; --output writes the workflow's tables and report.
The exit status is 3 if the gate fails.
"""

import argparse
import math
import warnings
from pathlib import Path

from mtdisparity.cli.options import non_negative_int, positive_int
from mtdisparity.cli.scoring_options import add_scoring_options
from mtdisparity.errors import InputWarning
from mtdisparity.metrics import DEFAULT_METRICS

GATE_FAILED = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--hypothesis",
        required=True,
        nargs="+",
        action="extend",
        metavar="[NAME=]FILE",
        help="each system's output, by default named by its file; a quoted pattern gives several runs",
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
    add("--domains", type=Path, metavar="FILE", help="a line with the domain of each segment")
    add("--independent", action="store_true", help="the segments were drawn at random, not from running text")
    add(
        "--sets",
        nargs="+",
        action="extend",
        metavar="NAME",
        help="test sets; {set} stands for each in any path",
    )
    add(
        "--baseline",
        nargs="+",
        metavar="NAME",
        help="not the first hypothesis; a paper's table marks against each",
    )
    add(
        "--tuned-on",
        type=_tuning,
        default=[],
        nargs="+",
        action="extend",
        metavar="SYSTEM=METRIC",
        help="a metric that the system was tuned, reranked or MBR-decoded for, and that flatters it",
    )
    add(
        "--fail-if-worse",
        type=_margin,
        nargs="?",
        const=0.0,
        metavar="MARGIN",
        help="fail on a loss beyond MARGIN (0) in the first metric, broken output, or want of evidence",
    )
    add("--confidence", type=float, default=0.95, metavar="X", help="of the intervals and tests (0.95)")
    add("--draws", type=positive_int, default=1000, metavar="N", help="of the tests that rank metrics (1000)")
    add(
        "--seed",
        type=non_negative_int,
        default=1,
        metavar="N",
        help="of those draws, and of WAT's bootstrap (1)",
    )
    add("--output", type=Path, metavar="DIR", help="write the tables, the figures and report.html")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the result as JSON")
    form.add_argument("--markdown", action="store_true", help="print a short comment for a pull request")


def run(args: argparse.Namespace) -> int:
    from mtdisparity.comparison.inputs import name_outputs, require_file_names
    from mtdisparity.comparison.running import compare

    outputs, margin = name_outputs(args.hypothesis), args.fail_if_worse
    if args.output:
        require_file_names(list(outputs))
    passed = (
        "source",
        "language",
        "segmenter",
        "lowercase",
        "smoothing",
        "field",
        "encoding",
        "documents",
        "domains",
        "independent",
    )
    options = {
        name: getattr(args, name) for name in (*passed, "sets", "baseline", "confidence", "draws", "seed")
    }
    # The warnings are printed with the verdict.
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        comparison = compare(
            outputs,
            *args.reference,
            metrics=args.metrics if args.metrics is DEFAULT_METRICS else list(dict.fromkeys(args.metrics)),
            judgments=[{"path": path, "extra_systems": args.extra_systems} for path in args.judgments],
            tuned_on={system: [m for s, m in args.tuned_on if s == system] for system, _ in args.tuned_on},
            results=args.output,
            **options,
        )
    has_failed = margin is not None and len(comparison.failures(margin)) > 0
    show = (
        comparison.to_json if args.json else comparison.to_markdown if args.markdown else comparison.to_text
    )
    printed = show(margin)
    if args.output:
        comparison.write(args.output)
        printed += "" if args.json or args.markdown else f"\n\nThe report is {args.output / 'report.html'}"
    print(printed)
    return GATE_FAILED if has_failed else 0


def _tuning(text: str) -> tuple[str, str]:
    system, _, metric = text.rpartition("=")
    if not (system and metric):
        raise argparse.ArgumentTypeError(f"{text!r} is not SYSTEM=METRIC")
    return system, metric


def _margin(text: str) -> float:
    try:
        if 0 <= (margin := float(text)) < math.inf:
            return margin
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not the size of a loss; give a number, 0 or more")
