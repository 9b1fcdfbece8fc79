"""Tune a model's weights toward a metric, with MERT or MIRA."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_threads, non_negative_int, positive_int
from mtdisparity.cli.paths import output_path
from mtdisparity.cli.search_options import add_search, read_ini_with_search
from mtdisparity.smt.tuning.registry import DEFAULT_OBJECTIVE, DEFAULT_TUNER, OBJECTIVES, TUNERS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--ini", type=Path, required=True, metavar="F", help="the model, with the weights to start from")
    add("--source", type=Path, required=True, metavar="F", help="the dev set, tokenized and escaped")
    add("--reference", type=Path, required=True, nargs="+", action="extend", metavar="F", help="likewise")
    add("--seed", type=non_negative_int, required=True, metavar="N", help="for the tuner's random choices")
    add(
        "--output",
        type=Path,
        required=True,
        metavar="F",
        help="the ini file, with the best iteration's weights",
    )
    add("--log", type=output_path, metavar="F", help="a TSV file of each iteration's dev score and weights")
    add("--tuner", type=str.lower, choices=TUNERS, default=DEFAULT_TUNER, help="default: %(default)s")
    add(
        "--metric", type=str.lower, choices=OBJECTIVES, default=DEFAULT_OBJECTIVE, help="default: %(default)s"
    )
    add("--nbest", type=positive_int, default=100, metavar="N", help="default: 100")
    add("--restarts", type=non_negative_int, default=20, metavar="N", help="of MERT; default: 20")
    add("--max-iterations", type=positive_int, default=25, metavar="N", help="default: 25")
    add_search(parser)
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from dataclasses import replace

    from mtdisparity.smt.formats.ini import read_ini, write_ini
    from mtdisparity.smt.tuning.dev_set import read_dev_set
    from mtdisparity.smt.tuning.log import write_log
    from mtdisparity.smt.tuning.loop import TuningSettings, tune, tuned_ini

    ini, dev = read_ini_with_search(args), read_dev_set(args.source, args.reference)
    settings = TuningSettings(
        args.seed, args.tuner, args.metric, args.nbest, args.restarts, args.max_iterations
    )
    iterations = tune(ini, dev, settings, args.threads)
    if args.log:
        write_log(iterations, args.log)
    # A narrower search is for tuning only.
    write_ini(tuned_ini(replace(ini, stack_size=read_ini(args.ini).stack_size), iterations), args.output)
