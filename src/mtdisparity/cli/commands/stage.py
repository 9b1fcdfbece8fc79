"""Write one stage's part of a results folder, by the settings that the workflow has put in a folder."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_threads
from mtdisparity.cores import limit_cores


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("settings", type=Path, metavar="DIR")
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.experiment.evaluating import run_stage

    limit_cores(args.threads)
    run_stage(args.settings)
