"""The inputs that `tables`, `figures` and `report` share."""

import argparse
from pathlib import Path


def add_results(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--study", type=Path, required=True, metavar="F", help="study.json")
    add("--analysis", type=Path, required=True, metavar="DIR", help="from analyze")
    add("--counts", type=Path, required=True, metavar="F", help="from collect-votes")
    add("--overlap", type=Path, metavar="F", help="from overlap")
    add("--paper", type=Path, metavar="DIR", help="from examples")


def result_paths(args: argparse.Namespace) -> tuple[Path, Path, Path, Path | None, Path | None]:
    return args.study, args.analysis, args.counts, args.overlap, args.paper
