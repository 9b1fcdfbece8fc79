"""Copy a trained system into one folder that translates on any machine."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_threads


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--system", required=True, metavar="NAME", help="a system of the config")
    parser.add_argument("--configfile", type=Path, metavar="F", help="default: config/config.yaml")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR", help="a new or empty folder")
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.experiment.trained import system_of_experiment
    from mtdisparity.smt.system import export_system

    export_system(system_of_experiment(args.system, args.configfile), args.output, args.threads)
