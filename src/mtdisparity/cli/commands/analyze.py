"""Compare a study's metrics with its judgments, and write each result as a tidy TSV file."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_threads, json_or_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--study", type=Path, required=True, metavar="F", help="study.json")
    add("--votes", type=Path, required=True, metavar="F", help="from collect-votes")
    add("--ratings", type=Path, required=True, metavar="F", help="from collect-votes")
    add("--counts", type=Path, metavar="F", help="from collect-votes")
    add(
        "--settings",
        type=json_or_file,
        default={},
        metavar="JSON",
        help="the config's `human` and `analysis`",
    )
    add_threads(parser)
    add("--output", type=Path, required=True, metavar="DIR")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.analysis.analysis import Analysis
    from mtdisparity.analysis.settings import parse_settings
    from mtdisparity.judgments.model import read_judgments
    from mtdisparity.metrics.registry import load_metrics
    from mtdisparity.study.folders import replacing
    from mtdisparity.study.storage import read_study

    study, settings = (
        read_study(args.study, read_judgments(args.votes, args.ratings, args.counts)),
        parse_settings(args.settings),
    )
    imported = load_metrics(settings.metrics, taken=study.scores)
    with replacing(args.output) as scratch:
        Analysis(study.scored(imported) if imported else study, settings).write(scratch, args.threads)
