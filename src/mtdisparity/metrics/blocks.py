"""Parallel texts as arrays of numbers, a block of segments at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtdisparity.cores import usable_cores
from mtdisparity.text.searching import code_points, lengths
from mtdisparity.threads import even_ranges, ordered_map

SYMBOLS_PER_BLOCK = 60_000
"""Enough to spread the cost of a NumPy call, and few enough to stay in the processor's cache."""
CHARACTERS_PER_WORD = 5

Integers = NDArray[np.int64]
Lines = Sequence[str]


class Block(NamedTuple):
    """Every text's line of the first segment, then every text's line of the second, and so on."""

    symbols: NDArray[np.integer]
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

    def select(self, texts: Sequence[int], segments: np.ndarray | slice = slice(None)) -> "Block":
        """These texts in this order, on these segments."""
        lines = np.arange(self.lengths.size).reshape(-1, self.texts)[segments][:, texts].ravel()
        sizes = np.diff(self.starts)[lines]
        starts = np.append(0, np.cumsum(sizes))
        places = np.repeat(self.starts[lines] - starts[:-1], sizes) + np.arange(starts[-1])
        return Block(self.symbols.take(places), starts, len(texts))


Encoder = Callable[[Lines, int], Block]


def blocks_of(texts: Sequence[Lines], encode: Encoder) -> Iterator[Block]:
    characters = sum(lengths(lines) + 1 for lines in texts)
    size = SYMBOLS_PER_BLOCK * (CHARACTERS_PER_WORD if encode is as_words else 1)
    for start, end in even_ranges(np.asarray(characters), size):
        rows = zip(*(lines[start:end] for lines in texts), strict=True)
        yield encode(list(chain.from_iterable(rows)), len(texts))


def by_block(work: Callable[[Block], np.ndarray], blocks: Iterable[Block]) -> np.ndarray:
    """The rows that `work` gives for each block's segments, computed on every core."""
    return np.concatenate(list(ordered_map(work, blocks, usable_cores())))


def as_characters(lines: Lines, texts: int) -> Block:
    """Code points, without the spaces."""
    codes = code_points("".join(lines))
    kept = np.flatnonzero(codes != ord(" "))
    return Block(codes.take(kept), np.searchsorted(kept, np.append(0, np.cumsum(lengths(lines)))), texts)


def as_words(lines: Lines, texts: int) -> Block:
    """Equal words of a block have equal numbers."""
    joined = " \n ".join([*lines, ""]).encode(errors="surrogatepass")
    if joined.count(b"\n") != len(lines):
        raise ValueError("a segment holds a line break")
    words, known = joined.split(b" "), {b"": 0, b"\n": 1}
    numbers = np.fromiter(map(known.setdefault, words, count(2)), np.int32, len(words))
    is_word = numbers > 1
    return Block(numbers[is_word], np.append(0, np.cumsum(is_word)[numbers == 1]), texts)
