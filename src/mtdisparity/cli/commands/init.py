"""Write a config to edit, with the other shipped configs beside it. No file is overwritten."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR", help="default: here")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.experiment.project import init_project

    init_project(args.folder)
