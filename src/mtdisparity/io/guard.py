"""The guard that keeps a command from replacing a file that it reads.

Files are compared by identity, so links and other spellings of a path make no difference. Inputs that no
argument names, such as the tables in a moses.ini, are noticed as Python opens them.
"""

import os
import stat
import sys
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from mtdisparity.errors import InputError

STANDARD_INPUT = 0


class _Files(NamedTuple):
    """A command's files that existed when it began, by identity."""

    inputs: set[Hashable]
    outputs: dict[Hashable, Path]


class _OutputOpened(BaseException):
    """Not an Exception, or a reader might catch it and report a damaged file."""


_running: list[_Files] = []


@contextmanager
def guarding(inputs: Iterable[Path], outputs: Iterable[Path]) -> Iterator[None]:
    """Refuse an output that is named twice, is among `inputs`, or is opened for reading in this block."""
    files = _Files(identities([*inputs, STANDARD_INPUT]), {})
    seen: set[Hashable] = set()
    for path in outputs:
        if path.exists() and not path.is_file():
            continue  # A device or a pipe is not replaced, and a folder's files are checked one by one.
        known = identity(path)
        if known in files.inputs:
            raise _refusal(path)
        if (key := known or os.path.realpath(path)) in seen:
            raise InputError("this file is named for two outputs; give each its own", path)
        seen.add(key)
        if known:
            files.outputs[known] = path
    if files.outputs:
        _watch_reads()
    _running.append(files)
    try:
        yield
    except _OutputOpened as opened:
        raise _refusal(*opened.args) from None
    finally:
        _running.pop()


def is_input(path: Path, others: Iterable[Hashable] = ()) -> bool:
    """Whether the running command names this file as an input, or its identity is among `others`."""
    known = identity(path)
    return known in others or (bool(_running) and known in _running[-1].inputs)


def refuse_input(path: Path, others: Iterable[Hashable] = ()) -> None:
    """Called before `path` is replaced."""
    if is_input(path, others):
        raise _refusal(path)


def identities(paths: Iterable[Path | str | int]) -> set[Hashable]:
    return set(filter(None, map(identity, paths)))


def identity(path: Path | str | int) -> Hashable:
    """What all names of an ordinary file share, or None if there is no such file."""
    try:
        # `new/../file` names a file as soon as the folder `new` is made.
        found = os.fstat(path) if isinstance(path, int) else Path(os.path.realpath(path)).stat()
    except (OSError, ValueError):
        return None
    # The time tells a file from a later one that is given its inode.
    return (found.st_dev, found.st_ino, found.st_mtime_ns) if stat.S_ISREG(found.st_mode) else None


def _refusal(path: Path) -> InputError:
    return InputError("this holds an input, so it is kept; write the results elsewhere", path)


@cache
def _watch_reads() -> None:
    """An audit hook cannot be removed, so it is added once, and only when there is a file to lose."""
    sys.addaudithook(_check_read)


def _check_read(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "sqlite3.connect") or not (_running and _running[-1].outputs):
        return
    path = arguments[0]
    if event == "open" and arguments[2] & os.O_ACCMODE == os.O_WRONLY:
        return
    if event == "sqlite3.connect" and str(path).startswith("file:"):
        path = unquote(urlsplit(path).path, errors="surrogateescape")
    if output := _running[-1].outputs.get(identity(path)):
        raise _OutputOpened(output)
