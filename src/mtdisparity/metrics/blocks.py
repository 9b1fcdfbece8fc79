"""Parallel texts as arrays of numbers, a block of segments at a time."""

from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtdisparity.threads import even_ranges, ordered_map

SYMBOLS_PER_BLOCK = 40_000
"""Enough to spread the cost of a NumPy call, and few enough to stay in the processor's cache."""
CHARACTERS_PER_WORD = 5

Integers = NDArray[np.int64]
Lines = Sequence[str]


class Block(NamedTuple):
    """Every text's line of the first segment, then every text's line of the second, and so on."""

    symbols: Integers
    starts: Integers
    """Where each line starts in `symbols`, and where the last one ends."""
    texts: int

    @property
    def lengths(self) -> Integers:
        """By segment and text."""
        return np.diff(self.starts).reshape(-1, self.texts)

    def spread(self, by_line: np.ndarray) -> np.ndarray:
        """For each symbol, the value of its line."""
        return np.repeat(by_line, np.diff(self.starts))


Encoder = Callable[[Lines, int], Block]


def by_block(work: Callable[[Block], np.ndarray], texts: Sequence[Lines], encode: Encoder) -> np.ndarray:
    """The rows that `work` gives for each block's segments, computed on every core."""

    def encode_and_work(part: tuple[int, int]) -> np.ndarray:
        rows = zip(*(lines[slice(*part)] for lines in texts), strict=True)
        return work(encode(list(chain.from_iterable(rows)), len(texts)))

    characters = sum(np.fromiter(map(len, lines), np.int64, len(lines)) + 1 for lines in texts)
    size = SYMBOLS_PER_BLOCK * (CHARACTERS_PER_WORD if encode is as_words else 1)
    parts = even_ranges(np.asarray(characters), size)
    return np.concatenate(list(ordered_map(encode_and_work, parts, len(parts))))


def as_characters(lines: Lines, texts: int) -> Block:
    """Code points, without the spaces."""
    joined = [line.replace(" ", "") for line in lines]
    symbols = np.frombuffer("".join(joined).encode("utf-32-le", "surrogatepass"), np.uint32)
    return Block(symbols.astype(np.int64), np.cumsum([0, *map(len, joined)]), texts)


def as_words(lines: Lines, texts: int) -> Block:
    """Equal words of a block have equal numbers."""
    joined = " \n ".join([*lines, ""]).encode(errors="surrogatepass")
    if joined.count(b"\n") != len(lines):
        raise ValueError("a segment holds a line break")
    words, known = joined.split(b" "), {b"": 0, b"\n": 1}
    numbers = np.fromiter(map(known.setdefault, words, count(2)), np.int64, len(words))
    is_word = numbers > 1
    return Block(numbers[is_word], np.append(0, np.cumsum(is_word)[numbers == 1]), texts)
