"""Word alignment files: a line a sentence pair, of `source-target` positions counted from 0."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.lines import require_same_length
from mtdisparity.jit import bare_kernel, inline
from mtdisparity.smt.formats.printing import put_byte, put_integer
from mtdisparity.smt.formats.scanning import MINUS, NEWLINE, NINE, SPACE, ZERO, next_token, read_blocks
from mtdisparity.smt.sentences import Sentences

# Room for a link in a sentence of under 10,000 words.
LINK_BYTES = 10


class Links(NamedTuple):
    """Target position t links to the source positions `sources[starts[t]:starts[t + 1]]`.

    Positions are those in the whole corpus. A word's links are distinct and sorted.
    """

    sources: np.ndarray
    starts: np.ndarray


def read_alignment(path: Path, source: Sentences, target: Sentences, source_path: Path) -> Links:
    sources, starts = [np.empty(0, np.int32)], np.zeros(len(target.words) + 1, np.int32)
    expected_lines, lines, bad_line = len(source.starts) - 1, 0, None
    for block in read_blocks(path):
        first, lines = lines, lines + block.lines
        # A missing line is the likeliest cause of a bad one, so the lines are counted to the end.
        if lines > expected_lines or bad_line is not None:
            continue
        keys = np.empty(len(block.text) // 4 + 1, np.int64)
        count, good_lines = _scan_links(block.data, source.starts[first:], target.starts[first:], keys)
        if good_lines < block.lines:
            bad_line = first + good_lines
        keys = np.sort(keys[:count])
        keys = keys[np.diff(keys, prepend=-1) != 0]
        sources.append(keys.astype(np.int32))
        np.add.at(starts, (keys >> 32) + 1, np.int32(1))
    require_same_length({source_path: expected_lines, path: lines})
    if bad_line is not None:
        raise InputError(
            f"expected links such as 0-0 2-1, source first and counted from 0, for a pair of "
            f"{source.lengths[bad_line]} and {target.lengths[bad_line]} words; align this very text",
            path,
            bad_line + 1,
        )
    if sum(map(len, sources)) >= 2**31:
        raise InputError("the limit for training is 2^31 links; use a part of the corpus", path)
    return Links(np.concatenate(sources), np.cumsum(starts, out=starts))


@inline
def _scan_index(data: np.ndarray, position: int) -> tuple[int, int]:
    """The whole number at `position`, or -1, and where it ends."""
    value = -1
    while ZERO <= data[position] <= NINE and value < 1 << 32:
        value = max(value, 0) * 10 + (data[position] - ZERO)
        position += 1
    return value, position


@bare_kernel
def _scan_links(
    data: np.ndarray, source_starts: np.ndarray, target_starts: np.ndarray, keys: np.ndarray
) -> tuple[int, int]:
    """Fill `keys`; return the number of links, and of lines before the first bad one."""
    count = line = position = 0
    while position < len(data):
        start, position = next_token(data, position)
        if start == position:
            line, position = line + 1, position + 1
            continue
        source, dash = _scan_index(data, start)
        if source < 0 or data[dash] != MINUS:
            break
        target, end = _scan_index(data, dash + 1)
        if target < 0 or end != position:
            break
        source, target = source + source_starts[line], target + target_starts[line]
        if source >= source_starts[line + 1] or target >= target_starts[line + 1]:
            break
        keys[count] = target << 32 | source
        count += 1
    return count, line


@inline
def put_link(buffer: np.ndarray, position: int, source: int, target: int) -> int:
    """Write a link and a space."""
    position = put_byte(buffer, put_integer(buffer, position, source), MINUS)
    return put_byte(buffer, put_integer(buffer, position, target), SPACE)


@inline
def put_links(buffer: np.ndarray, position: int, linked: np.ndarray, sources: int, targets: int) -> int:
    """Write the line for the corner of a source-by-target matrix of links."""
    start = position
    for source in range(sources):
        for target in range(targets):
            if linked[source, target]:
                position = put_link(buffer, position, source, target)
    return put_byte(buffer, max(start, position - 1), NEWLINE)
