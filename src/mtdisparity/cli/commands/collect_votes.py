"""Merge a study's judgments, in any supported format, into one checked votes file."""

import argparse
import json
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--study", type=Path, required=True, metavar="F", help="study.json")
    add(
        "--settings",
        type=json.loads,
        required=True,
        metavar="JSON",
        help="an object with the config's `judgments`, and `repeats` and `exclude_judges` from `human`",
    )
    add("--votes", type=Path, required=True, metavar="F", help="write the votes that count")
    add("--ratings", type=Path, required=True, metavar="F", help="write the Appraise scores behind them")
    add("--counts", type=Path, required=True, metavar="F", help="write how many were left out, as JSON")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.study import load_study
    from mtdisparity.study.collect import collect, parse_source, write_judgments

    study = load_study(args.study)
    sources = [parse_source(entry, study) for entry in args.settings.get("judgments", [])]
    repeats = args.settings.get("repeats", "last")
    judgments = collect(study, sources, repeats, [*map(str, args.settings.get("exclude_judges", []))])
    write_judgments(judgments, repeats, args.votes, args.ratings, args.counts)
