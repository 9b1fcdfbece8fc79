"""Opening files so that compression is transparent and a failed step leaves no partial output."""

import errno
import gzip
import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, cast

from isal import igzip, isal_zlib

from mtdisparity.errors import InputError
from mtdisparity.io.guard import refuse_input

STANDARD_INPUT = Path("-")
GZIP_MAGIC = b"\x1f\x8b"
INFLATE_ERROR = cast(type[Exception], isal_zlib.error)  # isal's stubs declare the class as an instance.
MEGABYTE = 1 << 20
# Text packs to a third or a tenth, and the most repetitive tables to a fiftieth.
MAX_EXPANSION = 100
ALWAYS_UNPACKED_BYTES = 32 * MEGABYTE
MAX_WHOLE_FILE_BYTES = 512 * MEGABYTE
OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class DiskFull(OSError):
    """Names the file that the user asked for, where the system names none, or a scratch file."""


class _NamedOutput(io.FileIO):
    """With several outputs open, only the write itself knows which of them failed."""

    def __init__(self, scratch: Path, path: Path) -> None:
        super().__init__(scratch, "w")
        self.path = path

    def write(self, content: Any, /) -> int:
        with _naming(self.path):
            return super().write(content)


class NamedStream:
    """A text stream, such as standard output, whose failed writes name it."""

    def __init__(self, stream: IO[str], name: str) -> None:
        self._stream, self._name = stream, name

    def write(self, text: str) -> int:
        with _naming(self._name):
            return self._stream.write(text)

    def flush(self) -> None:
        with _naming(self._name):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def _naming(path: Path | str) -> Iterator[None]:
    """Around a write alone, so that any failure is this file's."""
    with naming_full_disk(path):
        try:
            yield
        except OSError as error:
            error.filename = str(path)
            raise


@contextmanager
def naming_full_disk(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in OUT_OF_ROOM or isinstance(error, DiskFull):
            raise
        message = f"{error.strerror}; make room or write elsewhere, then run again"
        raise DiskFull(error.errno, message, str(path)) from error


@contextmanager
def open_binary(path: Path) -> Iterator[IO[bytes]]:
    """Read a file, unpacking it if its content is gzip, whatever its name."""
    with _open(path) as raw, _unpacked(raw, path) as stream:
        yield stream


def iter_bytes(path: Path, size: int = MEGABYTE) -> Iterator[bytes]:
    """What `open_binary` reads, in chunks, as long as it stays within the limit on expansion."""
    with _open(path) as raw, _unpacked(raw, path) as stream:
        while chunk := stream.read(size):
            if raw.seekable():
                refuse_expansion(stream.tell(), raw.tell(), path)
            yield chunk


def read_whole(path: Path) -> bytes:
    """The unpacked content of a file that has to fit in memory."""
    content = io.BytesIO()
    packed = 0 if path == STANDARD_INPUT else path.stat().st_size
    for chunk in iter_bytes(path):
        content.write(chunk)
        if max(content.tell(), packed) > MAX_WHOLE_FILE_BYTES:
            limit = f"{MAX_WHOLE_FILE_BYTES // MEGABYTE} MB"
            raise InputError(f"the file is larger than the limit of {limit}; split it", path)
    return content.getvalue()


def refuse_expansion(unpacked: int, packed: int, path: Path | str) -> None:
    if unpacked > max(ALWAYS_UNPACKED_BYTES, MAX_EXPANSION * packed):
        limit = f"{ALWAYS_UNPACKED_BYTES // MEGABYTE} MB and {MAX_EXPANSION} times its size"
        raise InputError(f"the file unpacks past the limit of {limit}; if it is sound, give it as text", path)


def _open(path: Path) -> io.BufferedReader:
    if path == STANDARD_INPUT:
        return io.BufferedReader(cast(io.RawIOBase, io.BytesIO(_content_of(sys.stdin))))
    return path.open("rb")


@lru_cache(maxsize=1)
def _content_of(stream: Any) -> bytes:
    """All of standard input. It is kept, since a file is looked at to tell its format, and then read."""
    return stream.buffer.read()


@contextmanager
def _unpacked(raw: io.BufferedReader, path: Path) -> Iterator[IO[bytes]]:
    if not raw.peek(2).startswith(GZIP_MAGIC):
        yield raw
        return
    try:
        with igzip.GzipFile(fileobj=raw) as unpacked:
            yield cast(IO[bytes], unpacked)
    except (EOFError, INFLATE_ERROR, gzip.BadGzipFile) as error:
        raise InputError("the gzip file is truncated or damaged; copy or build it again", path) from error


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """A scratch name beside `path`, for a file or folder, renamed to `path` only on success."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        with naming_full_disk(path):
            yield path  # A pipe or /dev/stdout cannot be replaced.
        return
    refuse_input(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "is a file" if isinstance(error, FileExistsError) else f"cannot be made ({error.strerror})"
        raise OSError(error.errno, f"its folder {cause}; write elsewhere", str(path)) from error
    scratch = path.with_name(f".{os.getpid()}.partial.{path.name}")
    try:
        with naming_full_disk(path):
            yield scratch
            scratch.replace(path)
    except OSError as error:
        if isinstance(error.filename, str | Path):
            error.filename = str(error.filename).replace(str(scratch), str(path))
        raise
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)


@contextmanager
def write_text(path: Path) -> Iterator[IO[str]]:
    """Write UTF-8 atomically; a name ending in .gz is compressed, with no time stamp inside."""
    with atomic_path(path) as scratch, io.BufferedWriter(_NamedOutput(scratch, path), 1 << 16) as raw:
        packed = path.suffix == ".gz"
        stream = gzip.GzipFile("", "wb", compresslevel=1, fileobj=raw, mtime=0) if packed else raw
        with io.TextIOWrapper(stream, encoding="utf-8", newline="\n") as text:
            yield text


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with write_text(path) as output:
        output.writelines(f"{line}\n" for line in lines)


def copy_files(sources: Sequence[Path] | None, targets: Sequence[Path]) -> None:
    """With no `sources`, the one target gets standard input."""
    if len(sources or [None]) != len(targets):
        raise InputError("give one --output for each --input")
    for index, target in enumerate(targets):
        with atomic_path(target) as scratch:
            if sources:
                shutil.copyfile(sources[index], scratch)
            else:
                scratch.write_bytes(sys.stdin.buffer.read())
