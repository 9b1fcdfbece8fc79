"""Merge a study's judgments, in any supported format, into one checked votes file."""

import argparse
import logging
from pathlib import Path

from mtdisparity.cli.options import json_or_file
from mtdisparity.cli.paths import output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--study", type=Path, required=True, metavar="F", help="study.json")
    add(
        "--settings",
        type=json_or_file,
        required=True,
        metavar="JSON",
        help="the config's `judgments` and `campaign`, and `repeats` and `exclude_judges` from `human`; "
        "`looks` names the file of `judge-votes --looks`",
    )
    add("--votes", type=output_path, required=True, metavar="F", help="write the votes that count")
    add("--ratings", type=output_path, required=True, metavar="F", help="write the ratings behind them")
    add(
        "--counts", type=output_path, required=True, metavar="F", help="write how many were left out, as JSON"
    )


def run(args: argparse.Namespace) -> None:
    from mtdisparity.judgments.looks import read_standings
    from mtdisparity.judgments.model import write_judgments
    from mtdisparity.study.collect import load_judgments
    from mtdisparity.study.storage import read_study

    chosen = {
        key: args.settings[key] for key in ("repeats", "exclude_judges", "campaign") if key in args.settings
    }
    judgments = load_judgments(
        read_study(args.study, scored=False), args.settings.get("judgments", []), **chosen
    )
    if looks := args.settings.get("looks"):
        judgments.standings = read_standings(Path(looks))
    for warning in judgments.warnings:
        logging.getLogger(__name__).warning("warning: %s", warning)
    write_judgments(judgments, args.votes, args.ratings, args.counts)
