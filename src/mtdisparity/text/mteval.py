"""The segmenters `13a` of WMT's mteval and `zh`, equal to sacreBLEU's, applied to many lines at once."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mtdisparity.text.searching import code_points
from mtdisparity.threads import batches

# In this order, so that `&amp;lt;` ends as `<` and `&amp;quot;` as `&quot;`.
MARKUP = {"<skipped>": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
PUNCTUATION = '!"#$%&()*+/:;<=>?@[\\]^_`{|}~.,'
STOPS = (".", ",")
DASH_AFTER_DIGIT = re.compile("-(?<=[0-9]-)")
STOPS_BEFORE_DIGIT = re.compile("[.,](?<![.,].)[.,]*+(?=[0-9])")
CHINESE_RANGES = (
    *((0x2001, 0x2A6D), (0x2E80, 0x2FDF), (0x2FF0, 0x303F), (0x3100, 0x312F), (0x31A0, 0x31EF)),
    *((0x3200, 0x4DB5), (0x4E00, 0x9FBB), (0xF900, 0xFA2D), (0xFA30, 0xFA6A), (0xFA70, 0xFAD9)),
    *((0xFE10, 0xFE1F), (0xFE30, 0xFE4F), (0xFF00, 0xFFEF)),
)
"""What sacreBLEU splits off: also general punctuation and symbols, and nothing past U+FFFF."""
LINES_PER_BATCH = 256
SPACE, NEWLINE = b" \n"


def segment_13a(lines: Sequence[str]) -> list[str]:
    """
    >>> segment_13a(["It's 3.5-4 km (or so), i.e. near."])
    ["It's 3.5 - 4 km ( or so ) , i . e . near ."]
    """
    alone, segmented = _table(), []
    for batch in batches(lines, LINES_PER_BATCH):
        text = "\n".join(batch)
        for markup, meaning in MARKUP.items():
            if markup[0] in text:  # Several times faster than a `replace` that finds nothing.
                text = text.replace(markup, meaning)
        segmented += _split_off(text, alone)
    return segmented


def segment_chinese(lines: Sequence[str]) -> list[str]:
    """
    >>> segment_chinese(["约3.5km(或更近)"])
    ['约 3.5km ( 或 更 近 )']
    """
    alone, segmented = _table(CHINESE_RANGES), []
    for batch in batches(lines, LINES_PER_BATCH):
        # To a stop, either end of a line is here as a digit.
        digits = [(line.startswith(STOPS), line.endswith(STOPS)) for line in batch]
        text = "\n".join(
            "0" * start + line + "0" * end for line, (start, end) in zip(batch, digits, strict=True)
        )
        for line, (start, end) in zip(_split_off(text, alone), digits, strict=True):
            segmented.append(line[start : len(line) - end].strip(" "))
    return segmented


def _table(ranges: Sequence[tuple[int, int]] = ()) -> NDArray[np.bool_]:
    """By code point, whether a character is a token by itself. The last entry is for all later ones."""
    alone = np.zeros(1 << 16, bool)
    alone[list(map(ord, PUNCTUATION))] = True
    for first, last in ranges:
        alone[first : last + 1] = True
    return alone


def _split_off(lines: str, alone: NDArray[np.bool_]) -> list[str]:
    text = f"\n{lines}\n"
    codes = code_points(text)
    apart = alone.take(codes, mode="clip")
    apart[[dash.start() for dash in DASH_AFTER_DIGIT.finditer(text)]] = True
    apart[[stops.end() - 1 for stops in STOPS_BEFORE_DIGIT.finditer(text) if _stays_in_number(stops)]] = False
    gaps = (codes == SPACE) | (codes == NEWLINE)
    spaced = np.insert(codes, np.flatnonzero((apart[:-1] | apart[1:]) & ~(gaps[:-1] | gaps[1:])) + 1, SPACE)
    segmented = spaced.tobytes().decode("utf-32-le", "surrogatepass").split("\n")[1:-1]
    if (gaps[:-1] & gaps[1:]).any():  # As where `<skipped>` stood.
        return [" ".join(line.split()) for line in segmented]
    return segmented


def _stays_in_number(stops: re.Match[str]) -> bool:
    """mteval splits off every other stop of a run, starting with the second if a digit stands before it."""
    return len(stops[0]) % 2 == (stops.string[stops.start() - 1] in "0123456789")
