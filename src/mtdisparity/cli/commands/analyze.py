"""Compare a study's metrics with its judgments, and write each result as a tidy TSV file."""

import argparse
import json
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--study", type=Path, required=True, metavar="F", help="study.json")
    add("--votes", type=Path, required=True, metavar="F", help="from collect-votes")
    add("--ratings", type=Path, required=True, metavar="F", help="from collect-votes")
    add("--settings", type=json.loads, default={}, metavar="JSON", help="the config's `human` and `analysis`")
    add("--output", type=Path, required=True, metavar="DIR")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.human.votes import read_votes
    from mtdisparity.io.tidy import read_tsv, write_tables
    from mtdisparity.meta.analysis import analyze
    from mtdisparity.meta.settings import parse_settings
    from mtdisparity.study import load_study

    study, settings = load_study(args.study), parse_settings(args.settings)
    write_tables(analyze(study, read_votes(args.votes), read_tsv(args.ratings), settings), args.output)
