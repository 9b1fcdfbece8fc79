"""Run another command as a step of the workflow.

Its messages go to the log as well as to the terminal. The log starts with the command and ends with its
time and peak memory.
"""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--log", type=Path, required=True, metavar="FILE")
    parser.add_argument("--label", help="shown before each message; default: the log's name")
    parser.add_argument(
        "--unchanged",
        nargs=2,
        action="append",
        default=[],
        metavar=("FILE", "SHA256"),
        help="refuse to run unless the file still has this checksum",
    )
    parser.add_argument("command", nargs=argparse.PARSER, help="the command and its arguments")


def run(args: argparse.Namespace) -> int:
    from mtdisparity.cli import run_command
    from mtdisparity.experiment.steps import run_step

    return run_step(run_command, args.command, args.log, args.label or args.log.stem, dict(args.unchanged))
