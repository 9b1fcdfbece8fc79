"""Write one stage's part of a results folder, by the settings that the workflow has put in a folder."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("settings", type=Path, metavar="DIR")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.experiment.evaluating import run_stage

    run_stage(args.settings)
