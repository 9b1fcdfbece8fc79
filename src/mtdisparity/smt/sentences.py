"""Tokenized text as flat arrays of word ids."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

# Training holds positions in a text, and ids of its links and n-grams, in 32 bits.
MOST_WORDS = 10**9


class Vocabulary(dict[str, int]):
    """Gives each new word the next id."""

    def __missing__(self, word: str) -> int:
        self[word] = len(self)
        return self[word]

    def ids(self, words: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, words), np.int32)


class Sentences(NamedTuple):
    """Sentence n is `words[starts[n]:starts[n + 1]]`."""

    words: np.ndarray
    starts: np.ndarray

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def part(self, first: int, last: int) -> "Sentences":
        starts = self.starts[first : last + 1]
        return Sentences(self.words[starts[0] : starts[-1]], starts - starts[0])


def offsets(lengths: np.ndarray) -> np.ndarray:
    """Where each of some consecutive runs starts, then where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts
