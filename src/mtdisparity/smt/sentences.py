"""Tokenized text as flat arrays of word ids."""

from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.lines import iter_lines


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


def read_sentences(path: Path, vocabulary: Vocabulary, reserved: Iterable[str] = ()) -> Sentences:
    """Read a tokenized file, refusing the `reserved` words, which the output format uses itself."""
    words, starts = array("i"), array("q", [0])
    for line in iter_lines(path):
        words.extend(map(vocabulary.__getitem__, line.split()))
        starts.append(len(words))
    sentences = Sentences(np.array(words, np.int32), np.array(starts, np.int64))
    for word in reserved:
        if word in vocabulary and len(places := np.flatnonzero(sentences.words == vocabulary[word])):
            raise InputError(
                f"the word {word} is reserved; escape the text, as `mtdisparity tokenize` does",
                path,
                int(np.searchsorted(sentences.starts, places[0], "right")),
            )
    return sentences
