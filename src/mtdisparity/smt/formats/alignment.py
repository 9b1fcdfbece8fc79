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
    """Distinct links as positions in the whole corpus, ordered by target position, then source position."""

    source: np.ndarray
    target: np.ndarray


def read_alignment(path: Path, source: Sentences, target: Sentences, source_path: Path) -> Links:
    blocks = list(read_blocks(path))
    require_same_length({source_path: len(source.starts) - 1, path: sum(block.lines for block in blocks)})
    parts = [np.empty(0, np.int64)]
    for block in blocks:
        keys, first = np.empty(len(block.text) // 4 + 1, np.int64), block.first_line - 1
        count, good_lines = _scan_links(block.data, source.starts[first:], target.starts[first:], keys)
        if good_lines < block.lines:
            line = first + good_lines
            raise InputError(
                f"expected links such as 0-0 2-1, source first and counted from 0, for a pair of "
                f"{source.lengths[line]} and {target.lengths[line]} words; align this very text",
                path,
                line + 1,
            )
        keys = np.sort(keys[:count])
        parts.append(keys[np.diff(keys, prepend=-1) != 0])
    keys = np.concatenate(parts)
    return Links((keys & 0xFFFFFFFF).astype(np.int32), (keys >> 32).astype(np.int32))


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
def put_links(buffer: np.ndarray, position: int, linked: np.ndarray) -> int:
    """Write the line for a source-by-target matrix of links."""
    start = position
    for source in range(linked.shape[0]):
        for target in range(linked.shape[1]):
            if linked[source, target]:
                position = put_link(buffer, position, source, target)
    return put_byte(buffer, max(start, position - 1), NEWLINE)
