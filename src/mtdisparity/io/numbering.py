"""The segment numbers and system names in a table's rows, held to the test set."""

from collections.abc import Collection
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.tables import parse_number


def parse_segment(text: str, path: Path | None, line: int, offset: int = 0) -> int:
    value = parse_number(text)
    # 1,000 and 1.000 may be a thousand or one.
    ambiguous = text.replace(",", ".").partition(".")[2] == "000"
    if value is None or ambiguous or not value.is_integer() or not 1 <= value + offset < 2**31:
        message = f"the segment {text!r} is not a line number; write plain digits, counting from {1 - offset}"
        if value == 0:
            message += ", or set `segment_offset` to 1 where there is such an option"
        raise row_error(message, path, line)
    return int(value) + offset


def require_system(name: str, known: Collection[str], path: Path, line: int, other_fix: str = "") -> None:
    if name not in known:
        fix = f"correct it to one of {', '.join(known)}{other_fix}"
        raise InputError(f"the system {name!r} is not in this experiment; {fix}", path, line)


def require_segment(segment: int, size: int, path: Path, line: int) -> None:
    if segment > size:
        fix = f"number the test set's lines from 1 to {size}"
        raise InputError(f"segment {segment} is out of range; {fix}", path, line)


def row_error(message: str, path: Path | None, line: int) -> InputError:
    """`path` is None for the rows of a frame."""
    return InputError(message, path, line) if path else InputError(f"row {line}: {message}")
