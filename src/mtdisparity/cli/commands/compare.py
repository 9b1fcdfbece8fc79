"""Say whether a system is better than the baseline, how sure that is, and what to do next.

The first hypothesis is the baseline. --output writes the same tables and report as the workflow.
The exit status is 3 if the gate fails.
"""

import argparse
import math
from pathlib import Path
from typing import Any

from mtdisparity.cli import run_command
from mtdisparity.cli.flags import add_scoring_flags
from mtdisparity.errors import InputError
from mtdisparity.study.specification import ARGUMENTS, Specification, as_keys

GATE_FAILED = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("--configfile", type=Path, nargs="+", metavar="FILE", help="a config of ready outputs")
    given.add_argument(
        "--hypothesis",
        nargs="+",
        action="extend",
        metavar="[NAME=]FILE",
        help="each system's output, by default named by its file; a quoted pattern gives several runs",
    )
    add_scoring_flags(parser, ARGUMENTS)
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
        help="fail on a loss beyond MARGIN (0) in the first metric, serious errors, or want of evidence",
    )
    add("--output", type=Path, metavar="DIR", help="write the tables, the figures and report.html")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the result as JSON")
    form.add_argument("--markdown", action="store_true", help="print a short comment for a pull request")


def run(args: argparse.Namespace) -> int:
    from mtdisparity.evaluation import evaluate

    options = {name: getattr(args, name) for name in ARGUMENTS}
    options["metrics"] = args.metrics and list(dict.fromkeys(args.metrics))
    comparison = evaluate(_configured(args, options) if args.configfile else _flagged(args, options))
    margin = args.fail_if_worse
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


def _flagged(args: argparse.Namespace, options: dict[str, Any]) -> dict[str, Specification]:
    from mtdisparity.study.arguments import specify
    from mtdisparity.study.naming import name_outputs, require_file_names

    outputs = name_outputs(args.hypothesis)
    if args.output:
        require_file_names(list(outputs))
    judgments = [{"path": path, "extra_systems": args.extra_systems} for path in args.judgments]
    tuned_on = {system: [m for s, m in args.tuned_on if s == system] for system, _ in args.tuned_on}
    return specify(
        outputs, args.reference, judgments, args.sets, args.baseline, tuned_on, args.output, **options
    )


def _configured(args: argparse.Namespace, options: dict[str, Any]) -> dict[str, Specification]:
    """The flags that have a key of their own override the config."""
    from mtdisparity.experiment.config import load_experiment

    for name in ("reference", "judgments", "extra_systems", "sets", "baseline", "tuned_on"):
        if getattr(args, name):
            raise InputError(
                f"--{name.replace('_', '-')} goes with --hypothesis; set it in the config instead"
            )
    experiment = load_experiment(args.configfile, as_keys(options), args.output)
    if experiment.trained:
        raise InputError("this config trains systems; give it to `mtdisparity run`", args.configfile[0])
    experiment.inputs.require_folder()
    for path, source in experiment.inputs.downloads.items():
        if not Path(path).exists() and run_command(["download", *source, "--output", path]):
            raise InputError(
                "this file could not be downloaded; set `data.folder` to a copy of the data", path
            )
    return experiment.specifications()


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
