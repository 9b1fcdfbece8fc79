"""Options that the judging commands share."""

import argparse
from pathlib import Path


def add_sample(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sample", type=Path, metavar="F", help="default: the sample.json under results/")
    parser.add_argument("--database", type=Path, metavar="F", help="default: the one that the sample names")


def add_kind(parser: argparse.ArgumentParser, default: str | None) -> None:
    about = "who fills in the sheets; a model's votes are never shown as HUMAN"
    parser.add_argument(
        "--kind", choices=["human", "model"], default=default, help=f"{about} ({default or 'as exported'})"
    )


def add_excluded(parser: argparse.ArgumentParser) -> None:
    about = "a judge whom the config leaves out, so that their votes and ties count for nothing"
    parser.add_argument("--excluded", action="append", default=[], metavar="NAME", help=about)
