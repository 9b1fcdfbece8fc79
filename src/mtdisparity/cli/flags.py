"""Flags made from the fields of a specification, so that an option's default and help are stated once."""

import argparse
import re
from collections.abc import Iterable
from dataclasses import Field
from pathlib import Path
from typing import Any

from mtdisparity.options import Choice, File, OneOrMore
from mtdisparity.study.specification import ARGUMENTS, Text

SCORING = ("source", "language", "segmenter", "metrics", "lowercase", "smoothing", "field", "encoding")
TEST_SET = ("test_set", "language_pair")
_BY_TYPE: dict[Any, dict[str, Any]] = {
    bool: {"action": "store_true", "default": None},
    int: {"type": int, "metavar": "N"},
    float: {"type": float, "metavar": "X"},
    Text | None: {"type": Path, "metavar": "FILE"},
    File | None: {"type": Path, "metavar": "FILE"},
    OneOrMore[str]: {"nargs": "+", "action": "extend", "metavar": "NAME"},
    OneOrMore[Any] | None: {"nargs": "+", "metavar": "NAME"},
}


def add_scoring_flags(parser: argparse.ArgumentParser, arguments: Iterable[str]) -> None:
    parser.add_argument("--reference", type=Path, default=[], nargs="+", action="extend", metavar="FILE")
    for name in arguments:
        add_flag(parser, name, ARGUMENTS[name][1])


def add_flag(parser: argparse.ArgumentParser, name: str, entry: Field[Any]) -> argparse.Action:
    """Its value is None unless it is given."""
    traits = _BY_TYPE.get(entry.type, {"metavar": "NAME"})
    for rule in getattr(entry.type, "__metadata__", ()):
        traits = {"choices": list(rule.names)} if isinstance(rule, Choice) else traits
    about = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", entry.metadata["description"]).replace("`", "")
    shown = (
        f" Default: {entry.default}." if type(entry.default) in (int, float, str) and entry.default else ""
    )
    return parser.add_argument(f"--{name.replace('_', '-')}", help=about + shown, **traits)
