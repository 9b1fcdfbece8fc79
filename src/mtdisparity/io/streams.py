"""Copying, cutting and joining files of lines."""

import logging
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.files import atomic_path, naming_full_disk, write_lines, write_text
from mtdisparity.io.lines import count_lines, iter_lines, require_same_length

logger = logging.getLogger(__name__)


def emit_lines(path: Path | None, lines: Iterable[str]) -> None:
    """Write to a file, or to standard output if `path` is None; either way all of the lines or none."""
    if path is not None:
        write_lines(path, lines)
        return
    with tempfile.SpooledTemporaryFile(1 << 24, "w+", encoding="utf-8", newline="\n") as held:
        with naming_full_disk(tempfile.gettempdir()):
            for line in lines:
                held.write(f"{line}\n")
            held.seek(0)
        shutil.copyfileobj(held, sys.stdout)
        sys.stdout.flush()


def write_parallel(paths: Sequence[Path], rows: Iterable[Sequence[str]]) -> int:
    """Write a file for each column, all of them or none; return the number of rows."""
    count = 0
    with ExitStack() as stack:
        outputs = [stack.enter_context(write_text(path)) for path in paths]
        for row in rows:
            count += 1
            for output, line in zip(outputs, row, strict=True):
                output.write(f"{line}\n")
    return count


def require_paired(inputs: Sequence[Path | None], outputs: Sequence[Path | None]) -> None:
    if len(inputs) != len(outputs):
        raise InputError(f"name one output file for each input, not {len(outputs)} for {len(inputs)}")


def normalize_file(
    source: Path | None,
    output: Path | None,
    encoding: str = "utf-8",
    skip_lines: int = 0,
    same_length_as: Path | None = None,
) -> None:
    def checked_lines() -> Iterator[str]:
        count = 0
        for line in islice(iter_lines(source, encoding), skip_lines, None):
            count += 1
            yield line
        if same_length_as:
            require_same_length({source or Path("-"): count, same_length_as: count_lines(same_length_as)})

    emit_lines(output, checked_lines())


def shard(source: Path, outputs: Sequence[Path], encoding: str = "utf-8") -> None:
    """Cut a file into consecutive parts whose numbers of lines differ by at most one."""
    if source.exists() and not source.is_file():
        raise InputError("sharding reads its input twice, so it must be an ordinary file", source)
    size, larger = divmod(count_lines(source, encoding), len(outputs))
    lines = iter_lines(source, encoding)
    for index, output in enumerate(outputs):
        write_lines(output, islice(lines, size + (index < larger)))
    next(lines, None)  # Lets the reader log what it counted.


def join(sources: Sequence[Path], output: Path) -> None:
    write_lines(output, chain.from_iterable(map(iter_lines, sources)))


def join_bytes(sources: Iterable[Path], output: Path) -> None:
    """Put files one after the other as they are. Gzip files joined so unpack as one."""
    with atomic_path(output) as scratch, scratch.open("wb") as joined:
        for source in sources:
            with source.open("rb") as part:
                shutil.copyfileobj(part, joined)
