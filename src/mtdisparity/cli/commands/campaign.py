"""Read an evaluation campaign's texts and metric scores, score its systems, and write the study."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_job_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_job_settings(parser)
    # Not a Path, which the guard on inputs would watch: an earlier study.json is read to learn its files.
    add("--output", required=True, metavar="F", help="study.json; the other files go beside it")
    add("--unscored", action="store_true", help="leave the chosen metrics to score-systems")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.metrics.registry import load_metrics
    from mtdisparity.study.campaigns import parse_campaign
    from mtdisparity.study.campaigns.building import store_campaign

    about = dict(args.settings)
    campaign, segmenters = parse_campaign(about.pop("campaign")), about.pop("segmenters")
    metrics = load_metrics(about.pop("metrics"))
    store_campaign(campaign, metrics, segmenters, about, Path(args.output).parent, scored=not args.unscored)
