"""Turning the bytes of a file into text, or saying on which line that fails and what to set."""

import codecs
import gzip
import logging
import sys
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.files import GZIP_MAGIC, iter_bytes

logger = logging.getLogger(__name__)

CHUNK_BYTES = 1 << 20
# UTF-32 comes first: its little-endian mark starts with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive or a spreadsheet",
    b"\xfd7zXZ\0": "an xz archive",
    b"\x28\xb5\x2f\xfd": "a zstd archive",
}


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


def decode_chunks(chunks: Iterator[bytes], encoding: str, name: str) -> Iterator[str]:
    """Decode a stream of bytes. A byte order mark overrides `encoding`, and is dropped."""
    head = next(chunks, b"")
    mark = next((mark for mark in BYTE_ORDER_MARKS if head.startswith(mark)), b"")
    encoding = BYTE_ORDER_MARKS.get(mark) or _checked_encoding(head, encoding, name)
    decoder = codecs.getincrementaldecoder(encoding)()
    line = 1
    for chunk in chain([head[len(mark) :]], chunks, [None]):
        try:
            text = decoder.decode(chunk or b"", final=chunk is None)
        except UnicodeDecodeError as error:
            line += error.object[: error.start].decode(encoding, "ignore").count("\n")
            raise InputError(
                f"the text is not valid {encoding}; set `encoding` (--encoding) to the file's own, such as "
                "cp949, euc-kr, cp932, shift_jis, euc-jp or cp1252, or save the file as UTF-8",
                name,
                line,
            ) from None
        line += text.count("\n")
        yield text


def _checked_encoding(head: bytes, encoding: str, name: str) -> str:
    """The codec's own name, after a look at the first bytes for what would be misread in silence."""
    try:
        "".encode(encoding)
    except LookupError:
        message = f"unknown `encoding` {encoding!r}; use a name such as utf-8, cp949, shift_jis or euc-jp"
        raise InputError(message, name) from None
    encoding = codecs.lookup(encoding).name
    for magic, kind in OTHER_FORMATS.items():
        if head.startswith(magic):
            raise InputError(f"this is {kind}; unpack it or save it as text, plain or gzipped", name)
    if encoding in ("utf-16", "utf-32"):
        raise InputError(f"no byte order mark; set `encoding` to {encoding}-le or {encoding}-be", name, 1)
    if encoding.startswith(("utf-16", "utf-32")):
        return encoding
    sample = head[:4096]
    for offset, order in enumerate(("utf-16-be", "utf-16-le")):
        if len(sample) >= 16 and sample[offset::2].count(0) > len(sample) / 4:
            raise InputError(f"this looks like UTF-16; set `encoding` (--encoding) to {order}", name, 1)
    if not encoding.startswith("utf-8") and not sample.isascii() and _is_utf8(sample):
        logger.warning("warning: %s looks like UTF-8, but is read as %s; check `encoding`", name, encoding)
    return encoding


def _is_utf8(sample: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(sample)
    except UnicodeDecodeError:
        return False
    return True
