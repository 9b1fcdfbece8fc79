"""The segmenter `13a` of WMT's mteval, equal to sacreBLEU's, applied to a whole text at once."""

import re
from collections.abc import Sequence

# In this order, so that `&amp;lt;` ends as `<` and `&amp;quot;` as `&quot;`.
MARKUP = {"<skipped>": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
ALWAYS_APART = '!"#$%&()*+/:;<=>?@[\\]^_`{|}~'
DASH_AFTER_DIGIT = re.compile("-(?<=[0-9]-)")
STOPS_BEFORE_DIGIT = re.compile("[.,](?<![.,].)[.,]*+(?=[0-9])")
# Normalized text has no tab or form feed, so these can stand in for the stops that stay in a number.
STAND_INS = {".": "\t", ",": "\f"}


def segment_13a(lines: Sequence[str]) -> list[str]:
    """
    >>> segment_13a(["It's 3.5-4 km (or so), i.e. near."])
    ["It's 3.5 - 4 km ( or so ) , i . e . near ."]
    """
    text = "\n".join(["", *lines, ""])
    for markup, meaning in MARKUP.items():
        text = text.replace(markup, meaning)
    text = STOPS_BEFORE_DIGIT.sub(_keep_in_number, DASH_AFTER_DIGIT.sub(" - ", text))
    for mark in (*ALWAYS_APART, *STAND_INS):
        if mark in text:  # Several times faster than a `replace` that finds nothing.
            text = text.replace(mark, f" {mark} ")
    for stop, stand_in in STAND_INS.items():
        text = text.replace(stand_in, stop)
    while "  " in text:
        text = text.replace("  ", " ")
    return [line.strip(" ") for line in text.split("\n")[1:-1]]


def _keep_in_number(match: re.Match[str]) -> str:
    """mteval splits off every other stop of a run, starting with the second if a digit stands before it."""
    stops, after_digit = match[0], match.string[match.start() - 1] in "0123456789"
    return stops[:-1] + STAND_INS[stops[-1]] if len(stops) % 2 == after_digit else stops
