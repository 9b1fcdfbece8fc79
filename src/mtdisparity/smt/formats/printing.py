"""Writing large text models: kernels that put words and numbers in a buffer, and threaded compression."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from isal import igzip

from mtdisparity.io.files import atomic_path
from mtdisparity.jit import callee, inline
from mtdisparity.smt.formats.scanning import LOWER_E, MINUS, POINT, POWERS_OF_TEN, SPACE, ZERO
from mtdisparity.smt.sentences import offsets

NUMBER_BYTES = 20
SMALLEST_NUMBER = 1e-290


class Spellings(NamedTuple):
    """The UTF-8 bytes of word n are `data[starts[n]:starts[n + 1]]`."""

    data: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, words: Sequence[str]) -> "Spellings":
        encoded = [word.encode() for word in words]
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets(np.fromiter(map(len, encoded), int)))

    def words(self, ids: Iterable[int]) -> list[str]:
        data, starts = self.data.tobytes(), self.starts.tolist()
        return [data[starts[word] : starts[word + 1]].decode() for word in ids]


@contextmanager
def write_blocks(path: Path) -> Iterator[IO[bytes]]:
    with atomic_path(path) as scratch, scratch.open("wb") as stream:
        yield stream


def encode_block(path: Path, block: bytes | memoryview) -> bytes | memoryview:
    """A block as `path` stores it. Joined gzip members make one gzip file, so threads can compress apart."""
    # At level 1, the bytes that ISA-L writes now and then depend on the thread that calls it.
    return igzip.compress(block, compresslevel=0, mtime=0) if path.suffix == ".gz" else block


@inline
def _index(position: int) -> np.uint64:
    """Spares the check for a negative index, in buffers that may be too long for `jit.unsigned`."""
    return np.uint64(position)


@inline
def put_byte(buffer: np.ndarray, position: int, byte: int) -> int:
    buffer[_index(position)] = byte
    return position + 1


@inline
def put_bytes(buffer: np.ndarray, position: int, data: np.ndarray, start: int, end: int) -> int:
    for offset in range(end - start):
        buffer[_index(position + offset)] = data[_index(start + offset)]
    return position + end - start


@inline
def put_word(buffer: np.ndarray, position: int, spellings: Spellings, word: int) -> int:
    """Write a word and a space."""
    position = put_bytes(buffer, position, spellings.data, spellings.starts[word], spellings.starts[word + 1])
    return put_byte(buffer, position, SPACE)


@inline
def put_digits(buffer: np.ndarray, position: int, value: int, width: int) -> int:
    rest = np.uint64(value)
    for place in range(position + width - 1, position - 1, -1):
        buffer[_index(place)] = np.uint64(ZERO) + rest % np.uint64(10)
        rest //= np.uint64(10)
    return position + width


@inline
def put_integer(buffer: np.ndarray, position: int, value: int) -> int:
    width = 1
    while value >= POWERS_OF_TEN[width]:
        width += 1
    return put_digits(buffer, position, value, width)


@inline
def _significant_digits(size: float, digits: int) -> tuple[int, int]:
    """A positive number's first digits as a whole number, and the power of ten of the first."""
    exponent = math.floor(math.log10(size))
    return int(size * POWERS_OF_TEN[digits - 1 - exponent] + 0.5), exponent


@inline
def as_printed(value: float, digits: int) -> float:
    """What reading the text of `put_number` would give, so that binary and text models score alike."""
    if abs(value) < SMALLEST_NUMBER:
        return 0.0
    scaled, exponent = _significant_digits(abs(value), digits)
    return math.copysign(scaled / POWERS_OF_TEN[digits - 1 - exponent], value)


@callee
def put_number(buffer: np.ndarray, position: int, value: float, digits: int) -> int:
    """Write a number smaller than 10 ** digits, to that many significant digits."""
    if abs(value) < SMALLEST_NUMBER:
        return put_byte(buffer, position, ZERO)
    if value < 0:
        position = put_byte(buffer, position, MINUS)
    scaled, exponent = _significant_digits(abs(value), digits)
    scientific = exponent < -4
    decimals = digits - 1 if scientific else digits - 1 - exponent
    while decimals > 0 and scaled % 10 == 0:
        scaled //= 10
        decimals -= 1
    position = put_integer(buffer, position, int(scaled / POWERS_OF_TEN[decimals]))
    if decimals > 0:
        position = put_digits(buffer, put_byte(buffer, position, POINT), scaled, decimals)
    if scientific:
        position = put_byte(buffer, put_byte(buffer, position, LOWER_E), MINUS)
        position = put_digits(buffer, position, -exponent, 2 if exponent > -100 else 3)
    return position
