"""Why a sentence came out as it did: its phrases in output order, with their feature values.

A trace file is JSON Lines. Line n belongs to line n of the input, and holds the format's version and the
fields of `Trace`. This module is cheap to import.
"""

import json
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.files import open_binary

FORMAT_VERSION = 1
DECIMALS = 6

# Values by the model's name for each feature, as in an n-best list.
Features = dict[str, list[float]]


class Phrase(NamedTuple):
    """It translates the source tokens `first` to `last`, counted from 0. An `unknown` word was copied.

    `score` is the sum of `features` times the weights. The last phrase pays for the end of the sentence.
    """

    first: int
    last: int
    source: str
    target: str
    unknown: bool
    score: float
    features: Features


class Trace(NamedTuple):
    """`score` and `features` are the sums over the phrases. Text is tokenized, and not escaped."""

    score: float
    features: Features
    weights: Features
    phrases: list[Phrase]


def format_trace(trace: Trace) -> str:
    phrases = [phrase._asdict() for phrase in trace.phrases]
    return json.dumps({"version": FORMAT_VERSION, **trace._asdict(), "phrases": phrases}, ensure_ascii=False)


def read_traces(path: Path) -> list[Trace]:
    with open_binary(path) as lines:
        return [_parse(line, path, number) for number, line in enumerate(lines, 1)]


def _parse(line: bytes, path: Path, number: int) -> Trace:
    try:
        fields = json.loads(line)
        if (version := fields["version"]) <= FORMAT_VERSION:
            phrases = [Phrase(**phrase) for phrase in fields["phrases"]]
            return Trace(fields["score"], fields["features"], fields["weights"], phrases)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("this is not a line of a trace; write it again with --trace", path, number) from None
    raise InputError(
        f"format version {version} is newer than this program; upgrade mtdisparity", path, number
    )
