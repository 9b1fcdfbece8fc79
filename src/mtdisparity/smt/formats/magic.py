"""Telling a binary model from a text one, without the cost of importing NumPy."""

from pathlib import Path

MAGIC = b"mtdisparity model\n"


def is_container(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(len(MAGIC)) == MAGIC
