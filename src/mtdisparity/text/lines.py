"""Reading text a line at a time."""

import sys
import unicodedata
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.files import open_binary


def iter_lines(path: Path | None, encoding: str = "utf-8") -> Iterator[str]:
    """Stream the normalized lines of a file, or of standard input if `path` is None."""
    with nullcontext(sys.stdin.buffer) if path is None else open_binary(path) as stream:
        for raw in stream:
            yield unicodedata.normalize("NFC", raw.decode(encoding).removeprefix("\ufeff")).strip()


def read_lines(path: Path | None, encoding: str = "utf-8") -> list[str]:
    return list(iter_lines(path, encoding))


def require_same_length(counts: dict[Path, int]) -> None:
    """Refuse parallel files that differ in their number of lines."""
    if len(set(counts.values())) > 1:
        found = ", ".join(f"{path} has {count}" for path, count in counts.items())
        raise InputError(f"parallel files must have the same number of lines, but {found}")
