"""Draw the seeded sample of segments on which systems are judged against the baseline."""

import argparse
from dataclasses import fields
from pathlib import Path

from mtdisparity.cli.judging_options import add_excluded
from mtdisparity.cli.options import non_negative_int, positive_int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--study", type=Path, required=True, metavar="F", help="the workflow's study.json")
    add("--output", type=Path, required=True, metavar="F")
    add("--database", type=Path, metavar="F", help="where votes will go (judging/<experiment>.sqlite)")
    add("--systems", nargs="*", default=[], metavar="NAME", help="to judge against the baseline (all)")
    add("--baseline", metavar="NAME", help="the system to judge them against (the study's baseline)")
    add("--segments", type=positive_int, metavar="N", help="size of the sample (400)")
    add("--judges", type=positive_int, metavar="N", help="how many get a link or a sheet (5)")
    add("--votes-per-item", type=positive_int, metavar="N", help="how many of them see each item (all)")
    add("--seed", type=non_negative_int, metavar="N", help="decides segments, order and sides (1)")
    add("--damaged-checks", type=non_negative_int, metavar="N", help="damaged outputs for each judge (0)")
    add("--repeated-checks", type=non_negative_int, metavar="N", help="repeated items for each judge (0)")
    add("--pass-rate", type=float, metavar="X", help="share of checks below which a judge is flagged (0.7)")
    add("--instructions", metavar="TEXT", help="in place of the English ones")
    add_excluded(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.judging.sample import Design, draw_sample, write_sample

    given = {
        field.name: value for field in fields(Design) if (value := getattr(args, field.name)) is not None
    }
    sample = draw_sample(
        args.study, args.database, Design(**given), args.systems, args.baseline, args.excluded
    )
    write_sample(sample, args.output)
