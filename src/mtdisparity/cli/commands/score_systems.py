"""Score every system with one metric, so that a model is loaded once and no text is scored twice."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import json_or_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--settings", type=json_or_file, required=True, metavar="JSON", help="as the workflow writes them")
    add("--results", type=Path, required=True, metavar="DIR", help="holds the texts, and gets the scores")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.study.storage import score_stored_texts

    score_stored_texts(args.results, **args.settings)
