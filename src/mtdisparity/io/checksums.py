"""SHA-256 of files, folders, values and our own code. A large file is read again only once it is touched."""

import hashlib
import json
import os
import re
import shlex
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from itertools import pairwise
from pathlib import Path

from mtdisparity.caches import cache_root
from mtdisparity.shipped import PACKAGE

LARGE_BYTES = 2**20


def digest(value: object) -> str:
    """Of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def checksum(path: Path) -> str | None:
    """None for a pipe or a missing file. That of a folder covers its files and their names."""
    if path.is_dir():
        return _of_files(path, path.rglob("*"))
    if not path.is_file():
        return None
    status = path.stat()
    if status.st_size < LARGE_BYTES or _is_being_written(status):
        return sha256_of(path)
    # Any program can set a file's mtime, but its ctime moves with every write, rename or change of date.
    return _remembered(
        path.resolve(), (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    )


@cache
def code_checksum(*parts: str) -> str:
    """Of these folders and files of the package, or of all of it."""
    places = [PACKAGE / part for part in parts] or [PACKAGE]
    files = (file for place in places for file in (place, *place.rglob("*")))
    return _of_files(
        PACKAGE,
        (
            file
            for file in files
            if not {"__pycache__", "shipped_files"} & set(file.relative_to(PACKAGE).parts)
        ),
    )[:16]


def checksums_in(command: str) -> dict[str, str | None]:
    """Checksums of the files that a shell line names, its programs on PATH, and a `python -m` module."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    found: dict[str, str | None] = {}
    for before, word in pairwise(["", *lexer]):
        if ">" not in before:
            for name in filter(None, (word, word.partition("=")[2])):  # As in --model=FILE.
                found |= {key: checksum(Path(path)) for key, path in _files_behind(name, before == "-m")}
    return found


def _files_behind(word: str, is_module: bool) -> Iterator[tuple[str, str | Path]]:
    """The files that a word may mean, each under a name that stays the same when the project moves."""
    path = os.path.expanduser(os.path.expandvars(word))  # noqa: PTH111
    if os.path.isfile(path):  # noqa: PTH113
        yield word, path
    if "/" not in path and (program := shutil.which(path)):
        yield f"{word} on PATH", program
    if is_module and (spec := PathFinder.find_spec(word.partition(".")[0], [os.getcwd(), *sys.path])):  # noqa: PTH109
        for folder in map(Path, spec.submodule_search_locations or ()):
            yield from ((str(file.relative_to(folder.parent)), file) for file in sorted(folder.rglob("*.py")))
        if spec.origin:
            yield f"module {word}", spec.origin


def _of_files(folder: Path, files: Iterable[Path]) -> str:
    return digest({file.relative_to(folder).as_posix(): checksum(file) for file in files if file.is_file()})


def sha256_of(path: Path) -> str:
    """Of the file as it is read now, with nothing remembered."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _is_being_written(status: os.stat_result) -> bool:
    """A second write within one tick of the file system's clock would leave the times as they are."""
    tick_seconds = 0.02 if status.st_ctime_ns % 10**9 else 2
    return time.time() - status.st_ctime < tick_seconds


@cache
def _remembered(path: Path, identity: tuple[int, ...]) -> str:
    note = cache_root() / "checksums" / digest(str(path))
    with suppress(OSError, UnicodeError):
        if known := re.fullmatch(re.escape(f"{identity} ") + "([0-9a-f]{64})", note.read_text("ascii")):
            return known[1]
    found = sha256_of(path)
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(f"{identity} {found}", "ascii")
    return found
