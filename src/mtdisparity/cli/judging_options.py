"""Options that the judging commands share."""

import argparse
from pathlib import Path


def add_sample(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sample", type=Path, metavar="F", help="default: the sample.json under results/")
    parser.add_argument("--database", type=Path, metavar="F", help="default: the one that the sample names")


def add_kind(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--kind",
        choices=["human", "model"],
        default="human",
        help="who fills in the sheets; a model's votes are never shown as HUMAN (human)",
    )
