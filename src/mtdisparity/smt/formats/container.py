"""The binary model file: a JSON header, then arrays that are memory-mapped where they lie.

Layout: MAGIC, the header's length and CRC-32 (4 bytes each, little-endian), the header, and each array at a
multiple of 64 bytes. The header holds the kind of model, its format version, and each array's place.
"""

import json
import mmap
import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.files import atomic_path
from mtdisparity.smt.formats.magic import MAGIC
from mtdisparity.smt.spilling import Kept

PREAMBLE = struct.Struct(f"<{len(MAGIC)}sII")
ALIGNMENT = 64


class Pieces(NamedTuple):
    """An array that is written a piece at a time, and so is never whole in memory."""

    nbytes: int
    arrays: Iterable[np.ndarray]

    @classmethod
    def of(cls, kept: Sequence[Kept]) -> "Pieces":
        return cls(sum(piece.nbytes for piece in kept), (piece[:] for piece in kept))


def write_container(path: Path, kind: str, version: int, arrays: Mapping[str, np.ndarray | Pieces]) -> None:
    places, size = {}, 0
    for name, array in arrays.items():
        places[name] = [size, array.nbytes]
        size = _aligned(size + array.nbytes)
    header = json.dumps({"kind": kind, "version": version, "size": size, "arrays": places}).encode()
    with atomic_path(path) as scratch, scratch.open("wb") as stream:
        preamble = np.frombuffer(PREAMBLE.pack(MAGIC, len(header), zlib.crc32(header)) + header, np.uint8)
        for array in (preamble, *arrays.values()):
            for piece in array.arrays if isinstance(array, Pieces) else [array]:
                stream.write(piece.reshape(-1).view(np.uint8).data)
            stream.write(bytes(_aligned(array.nbytes) - array.nbytes))


def read_container(
    path: Path, kind: str, version: int, types: Mapping[str, np.dtype]
) -> dict[str, np.ndarray]:
    with path.open("rb") as stream:
        data = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    if len(data) < PREAMBLE.size:
        raise damaged(path)
    _, header_size, checksum = PREAMBLE.unpack_from(data)
    text = data[PREAMBLE.size : PREAMBLE.size + header_size]
    if zlib.crc32(text) != checksum:
        raise damaged(path)
    header = json.loads(text)
    if header["kind"] != kind:
        raise InputError(f"this is a binary {header['kind']}, where a {kind} is needed", path)
    if header["version"] > version:
        raise InputError(
            f"the file has format version {header['version']}, and this release reads up to {version}; "
            "upgrade mtdisparity, or binarize the text model again",
            path,
        )
    start = _aligned(PREAMBLE.size + header_size)
    if len(data) != start + header["size"]:
        raise damaged(path)
    places = header["arrays"]
    return {
        name: np.frombuffer(data, dtype, places[name][1] // dtype.itemsize, start + places[name][0])
        for name, dtype in types.items()
    }


def damaged(path: Path) -> InputError:
    return InputError("the binary model is truncated or damaged; copy it or binarize it again", path)


def pack_words(words: Sequence[str]) -> np.ndarray:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack_words(packed: np.ndarray, path: Path) -> list[str]:
    try:
        return packed.tobytes().decode().split("\n")
    except UnicodeDecodeError:
        raise damaged(path) from None


def read_only(array: np.ndarray) -> np.ndarray:
    """Make an array look memory-mapped to Numba, so that text and binary models share compiled kernels."""
    array.flags.writeable = False
    return array


def _aligned(size: int) -> int:
    return -(-size // ALIGNMENT) * ALIGNMENT
