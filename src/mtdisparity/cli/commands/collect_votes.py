"""Merge a study's judgments, in any supported format, into one checked votes file."""

import argparse
import logging
from pathlib import Path

from mtdisparity.cli.options import json_or_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--study", type=Path, required=True, metavar="F", help="study.json")
    add(
        "--settings",
        type=json_or_file,
        required=True,
        metavar="JSON",
        help="an object with the config's `judgments`, and `repeats` and `exclude_judges` from `human`",
    )
    add("--votes", type=Path, required=True, metavar="F", help="write the votes that count")
    add("--ratings", type=Path, required=True, metavar="F", help="write the ratings behind them")
    add("--counts", type=Path, required=True, metavar="F", help="write how many were left out, as JSON")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.human.importers import parse_source
    from mtdisparity.human.judgments import write_judgments
    from mtdisparity.study.collect import collect
    from mtdisparity.study.storage import read_study

    study = read_study(args.study, scored=False)
    sources = [parse_source(entry) for entry in args.settings.get("judgments", [])]
    repeats = args.settings.get("repeats", "last")
    judgments = collect(study, sources, repeats, [*map(str, args.settings.get("exclude_judges", []))])
    for warning in judgments.warnings:
        logging.getLogger(__name__).warning("warning: %s", warning)
    write_judgments(judgments, args.votes, args.ratings, args.counts)
