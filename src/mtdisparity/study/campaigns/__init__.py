"""Every layout of a campaign's files by name."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, Required

from pydantic import Field

from mtdisparity.errors import InputError
from mtdisparity.options import Choice, File, OneOrMore
from mtdisparity.study.campaigns.base import Campaign
from mtdisparity.study.campaigns.long_table import LongTable
from mtdisparity.study.campaigns.mqm import MqmCampaign
from mtdisparity.study.campaigns.mt_metrics_eval import EvalSet
from mtdisparity.validation import entry_type

CAMPAIGNS: dict[str, type[Campaign]] = {"mqm": MqmCampaign, "mt-metrics-eval": EvalSet, "table": LongTable}
Entry = entry_type(
    CAMPAIGNS,
    format=Required[
        Annotated[
            str,
            Choice(CAMPAIGNS),
            Field(
                description="MQM error files, a test set's folder in mt-metrics-eval's layout, or tables "
                "with a row for each system and segment."
            ),
        ]
    ],
    path=Required[
        Annotated[OneOrMore[File], Field(description="Those files, or that folder.", min_length=1)]
    ],
)


def parse_campaign(entry: Mapping[str, Any], files: Mapping[str, str]) -> Campaign:
    """The reader for a config's `campaign`. `files` has the place of each file that it names."""
    options = dict(entry)
    name = options.pop("format")
    if unknown := sorted(options.keys() - {field.name for field in fields(CAMPAIGNS[name])}):
        raise InputError(f"`{unknown[0]}` does not apply to the format {name}; remove it")
    return CAMPAIGNS[name]({file: Path(place) for file, place in files.items()}, **options)
