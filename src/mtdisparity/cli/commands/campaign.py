"""Read an evaluation campaign's texts and metric scores, score its systems, and write the study."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import json_or_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--settings", type=json_or_file, required=True, metavar="JSON", help="as the workflow writes them")
    add("--output", type=Path, required=True, metavar="F", help="study.json; the other files go beside it")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.metrics.registry import load_metrics
    from mtdisparity.study.campaigns import parse_campaign
    from mtdisparity.study.campaigns.building import campaign_study
    from mtdisparity.study.storage import write_study

    about = dict(args.settings)
    campaign, segmenters = parse_campaign(about.pop("campaign")), about.pop("segmenters")
    metrics = load_metrics(about.pop("metrics"))
    write_study(campaign_study(campaign, metrics, segmenters, about), args.output.parent, judged=False)
