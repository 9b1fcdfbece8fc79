"""Reading text a line at a time, so that an ordinary file gives the same lines as a clean one.

Only a line feed ends a line. Text is composed (NFC), and every run of other white space or NUL becomes one
space, or nothing at either end of the line.
"""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.encodings import display_name, iter_text

logger = logging.getLogger(__name__)

MAX_LINE_LENGTH = 100_000
ODD_SPACES = (
    "\0\t\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000"
)
# Files that were joined with `cat` carry a byte order mark at the start of later lines.
LEADING_MARKS = re.compile("^[ \ufeff]+", re.MULTILINE)


def normalize(text: str) -> str:
    """One segment, from anywhere, as it would be read from a file."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\0", " ").split()).lstrip(" \ufeff")


class Composed(str):
    """A text that NFC has changed."""

    original: str


def compose(text: str) -> str:
    """The text in NFC, marked as `Composed` if that changes it."""
    if unicodedata.is_normalized("NFC", text):
        return text
    composed = Composed(unicodedata.normalize("NFC", text))
    composed.original = text
    return composed


def iter_raw_blocks(path: Path | None, encoding: str = "utf-8") -> Iterator[str]:
    """Stream decoded text as it stands, in blocks of whole lines that each end in a line feed."""
    name, line, pending = display_name(path), 1, ""
    for piece in iter_text(path, encoding):
        text = pending + piece
        _refuse_long_lines(text, name, line)
        end = text.rfind("\n") + 1
        pending = text[end:]
        if end:
            line += text.count("\n")
            yield text[:end]
    if line == 1:
        _refuse_carriage_return_endings(pending, name)
    if pending:
        yield pending + "\n"


def iter_lines(path: Path | None, encoding: str = "utf-8") -> Iterator[str]:
    """Stream the normalized lines of a file, or of standard input if `path` is None."""
    return normalize_blocks(iter_raw_blocks(path, encoding), path)


def normalize_blocks(blocks: Iterable[str], path: Path | None) -> Iterator[str]:
    nuls = 0
    for block in blocks:
        if "\0" in block:
            nuls += block.count("\0")
        yield from _normalize_block(block)
    if nuls:
        logger.warning("%s: NUL characters read as white space: %d", display_name(path), nuls)


def read_lines(path: Path | None, encoding: str = "utf-8") -> list[str]:
    return list(iter_lines(path, encoding))


def count_lines(path: Path, encoding: str = "utf-8") -> int:
    return sum(block.count("\n") for block in iter_raw_blocks(path, encoding))


def iter_parallel(
    paths: Sequence[Path], encoding: str | Sequence[str] = "utf-8"
) -> Iterator[tuple[str, ...]]:
    """Stream line n of every file together; files of different length are refused when one ends."""
    encodings = [encoding] * len(paths) if isinstance(encoding, str) else encoding
    streams = [iter_lines(path, own) for path, own in zip(paths, encodings, strict=True)]
    for complete, row in enumerate(zip_longest(*streams)):
        if None in row:
            counts = [
                complete + (line is not None) + sum(1 for _ in rest)
                for line, rest in zip(row, streams, strict=True)
            ]
            require_same_length(dict(zip(paths, counts, strict=True)))
        yield row


def require_same_length(counts: Mapping[Path, int]) -> None:
    """Refuse parallel files that differ in their number of lines."""
    if len(set(counts.values())) > 1:
        found = ", ".join(f"{path} has {count}" for path, count in counts.items())
        raise InputError(
            f"parallel files must have the same number of lines, but {found}; "
            "look for a missing, blank or wrapped line"
        )


def _normalize_block(block: str) -> list[str]:
    # Substring searches over a whole block are several times faster than splitting each line.
    for space in ODD_SPACES:
        if space in block:
            block = block.replace(space, " ")
    if "\ufeff" in block:
        block = LEADING_MARKS.sub("", block)
    while "  " in block:
        block = block.replace("  ", " ")
    # Composing goes by line, since one doubtful character sends a whole string down the slow path.
    return [unicodedata.normalize("NFC", line.strip(" ")) for line in block[:-1].split("\n")]


def _refuse_long_lines(text: str, name: str, first_line: int) -> None:
    start = 0
    while len(text) - start > MAX_LINE_LENGTH:
        end = text.rfind("\n", start, start + MAX_LINE_LENGTH + 1)
        if end < 0:
            _refuse_carriage_return_endings(text[start : start + MAX_LINE_LENGTH], name)
            raise InputError(
                f"the line is longer than the limit of {MAX_LINE_LENGTH:,} characters; "
                "split it into sentences, one a line",
                name,
                first_line + text.count("\n", 0, start),
            )
        start = end + 1


def _refuse_carriage_return_endings(text: str, name: str) -> None:
    if text.count("\r") > 1:
        message = "lines seem to end in a lone CR, which is read as a space; save with LF or CRLF line ends"
        raise InputError(message, name)
