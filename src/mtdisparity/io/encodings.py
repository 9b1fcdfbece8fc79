"""Turning the bytes of a file into text, or saying on which line that fails and what to set."""

import codecs
import gzip
import sys
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import webencodings

from mtdisparity.errors import InputError
from mtdisparity.io.files import GZIP_MAGIC, iter_bytes

CHUNK_BYTES = 1 << 20
_FIX = (
    "set `encoding` (--encoding) to the file's own, such as cp949, euc-kr, cp932, shift_jis, euc-jp, cp1252 "
    "or utf-16-le. If it is a spreadsheet or an archive other than gzip, save it as UTF-8 text"
)


def display_name(path: Path | None) -> str:
    return "standard input" if path is None else str(path)


def iter_text(path: Path | None, encoding: str = "utf-8") -> Iterator[str]:
    """Stream a file, or standard input if `path` is None, in pieces that may end anywhere."""
    chunks = _standard_input() if path is None else iter_bytes(path, CHUNK_BYTES)
    return decode_chunks(chunks, encoding, display_name(path))


def _standard_input() -> Iterator[bytes]:
    source: Any = sys.stdin.buffer
    if hasattr(source, "peek") and source.peek(2).startswith(GZIP_MAGIC):
        source = gzip.GzipFile(fileobj=source)
    try:
        # On a pipe, read1 returns what has come so far, so a line is answered as soon as it is typed.
        yield from iter(partial(source.read1, CHUNK_BYTES), b"")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        message = "the gzip file is truncated or damaged; copy or build it again"
        raise InputError(message, display_name(None)) from error


def decode_chunks(chunks: Iterable[bytes], encoding: str, name: str) -> Iterator[str]:
    """Decode a stream of bytes. A byte order mark overrides `encoding`, and is dropped."""
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"unknown `encoding` {encoding!r}; {_FIX}", name) from None
    codec = codecs.lookup(encoding)
    decoder = webencodings.IncrementalDecoder(webencodings.Encoding(codec.name, codec), "strict")
    line = 1
    for chunk in chain(chunks, [None]):
        try:
            text = decoder.decode(chunk or b"", final=chunk is None)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].decode(decoder.encoding.name, "ignore").count("\n")
            raise InputError(f"the text is not valid {decoder.encoding.name}; {_FIX}", name, line) from None
        # UTF-16 with no mark, and some binary files, are valid UTF-8 that is full of NULs.
        if line == 1 and text.count("\0") > max(len(text) / 4, 4):
            raise InputError(f"this is not {decoder.encoding.name} text; {_FIX}", name, line)
        line += text.count("\n")
        yield text
