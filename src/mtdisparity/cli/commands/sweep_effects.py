"""Tabulate and plot the effect of each setting in a sweep, beside the spread between seeds.

The effect is the mean difference between runs that share a MERT seed. Its interval allows for both the choice
of test segments and the choice of seeds.
"""

import argparse
from pathlib import Path

from mtdisparity.cli.options import non_negative_int
from mtdisparity.errors import InputError

FEWEST_DRAWS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--study", type=Path, required=True, metavar="F", help="the workflow's study.json")
    add("--plan", type=Path, required=True, metavar="F", help="the workflow's sweep/plan.tsv")
    add(
        "--output", type=Path, required=True, metavar="DIR", help="gets effects.tsv, .md, .tex, .pdf and .png"
    )
    add("--confidence", type=float, default=0.95, metavar="X", help="of the intervals (0.95)")
    add("--draws", type=non_negative_int, default=10_000, metavar="N", help="of the test (10000)")
    add("--seed", type=non_negative_int, default=1, metavar="N", help="of the test (1)")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.analysis.settings import Settings
    from mtdisparity.analysis.sweep import measure_sweep, read_plan
    from mtdisparity.judgments.aggregate import HumanSettings
    from mtdisparity.report.sweep import write_effects
    from mtdisparity.study.storage import read_study

    if not 0 < args.confidence < 1:
        raise InputError(f"--confidence is a share between 0 and 1, such as 0.95, not {args.confidence:g}")
    if args.draws < FEWEST_DRAWS:
        raise InputError(
            f"{args.draws} draws are too few for an interval; give --draws {FEWEST_DRAWS} or more"
        )
    study = read_study(args.study)
    variants = read_plan(args.plan, study)
    settings = Settings(HumanSettings(confidence=args.confidence, seed=args.seed), draws=args.draws)
    write_effects(measure_sweep(variants, study, settings), args.output)
