"""Draw the seeded sample of segments on which systems are judged against the baseline."""

import argparse
from pathlib import Path

from mtdisparity.cli.judging_options import add_design, add_excluded, given_design
from mtdisparity.cli.options import non_negative_int, positive_int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--study", type=Path, required=True, metavar="F", help="the workflow's study.json")
    add("--output", type=Path, required=True, metavar="F")
    add("--database", type=Path, metavar="F", help="where votes will go (judging/<experiment>.sqlite)")
    add("--baseline", metavar="NAME", help="the system to judge the others against (the study's baseline)")
    add("--segments", type=positive_int, metavar="N", help="size of the sample (400)")
    add_design(parser, votes_per_item="all")
    add("--across-documents", action="store_true", help="draw from each document in turn")
    add(
        "--extra-vote-every", type=non_negative_int, metavar="N", help="one more judge sees every Nth segment"
    )
    add("--stop-early", action="store_true", help="stop as soon as a comparison is settled")
    add("--margin", type=positive_int, metavar="N", help="net votes that win a segment at a look (1)")
    add_excluded(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.judging.drawing import draw_sample
    from mtdisparity.judging.sample import Design, default_database, safe_database, write_sample
    from mtdisparity.study.storage import read_study
    from mtdisparity.validation import validate

    design, study = validate(Design, given_design(args)), read_study(args.study)
    database = safe_database(args.database or default_database(study.name))
    sample = draw_sample(study, design, args.study, database, args.systems, args.baseline, args.excluded)
    write_sample(sample, args.output)
