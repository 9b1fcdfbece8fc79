"""SHA-256 of files and folders. A large file is read again only once it has been touched."""

import hashlib
import os
import re
import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path

from mtdisparity.runtime.locks import STATE

REMEMBERED = STATE / "checksums"
LARGE_BYTES = 2**20
SNAKEMAKES_MARK = ".snakemake_timestamp"


def checksum(path: Path) -> str | None:
    """For a folder, that of its files' names and checksums. None for a pipe, or for what is not there."""
    if path.is_dir():
        return _of_folder(path, checksum)
    if not path.is_file():
        return None
    status = path.stat()
    # Any program can set a file's mtime, but its ctime moves with every write, rename or change of date.
    identity = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    if status.st_size < LARGE_BYTES or _is_being_written(status):
        return _read(path)
    return _remembered(path.absolute(), identity)


def checksum_of_output(path: Path) -> str | None:
    """A job that makes a folder of links answers for where they lead, not for what is there."""
    if not path.is_dir():
        return checksum(path)
    return _of_folder(path, lambda file: str(file.readlink()) if file.is_symlink() else checksum(file))


def checksums_in(command: str) -> dict[str, str | None]:
    """Those of the files that a user's shell line names, such as its script, but for those that it writes."""
    words = shlex.shlex(command, posix=True, punctuation_chars=True)
    words.whitespace_split = True
    read = [word for before, word in pairwise(["", *words]) if ">" not in before]
    read += [word.partition("=")[2] for word in read if "=" in word]  # As in --model=FILE.
    paths = {word: os.path.expanduser(os.path.expandvars(word)) for word in read}  # noqa: PTH111
    return {word: checksum(Path(path)) for word, path in paths.items() if os.path.isfile(path)}  # noqa: PTH113


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()


def _of_folder(folder: Path, checksum_of: Callable[[Path], str | None]) -> str:
    files = sorted(path for path in folder.rglob("*") if not path.is_dir() and path.name != SNAKEMAKES_MARK)
    return digest("".join(f"{checksum_of(file)}  {file.relative_to(folder).as_posix()}\n" for file in files))


def _is_being_written(status: os.stat_result) -> bool:
    """A second write within one tick of the file system's clock would leave the times as they are."""
    tick_seconds = 0.02 if status.st_ctime_ns % 10**9 else 2
    return time.time() - status.st_ctime < tick_seconds


@cache
def _remembered(path: Path, identity: tuple[int, ...]) -> str:
    note = REMEMBERED / digest(str(path))
    with suppress(OSError, UnicodeError):
        if known := re.fullmatch(re.escape(f"{identity} ") + "([0-9a-f]{64})", note.read_text("ascii")):
            return known[1]
    found = _read(path)
    if STATE.parent.is_dir():  # Only where Snakemake keeps its own notes.
        with suppress(OSError):
            REMEMBERED.mkdir(parents=True, exist_ok=True)
            note.write_text(f"{identity} {found}", "ascii")
    return found


def _read(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
