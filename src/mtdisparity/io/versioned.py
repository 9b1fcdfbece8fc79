"""The JSON files that one step writes for another. Each states the version of its format."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.files import write_lines

FORMAT_VERSION = 1


def format_record(content: Mapping[str, Any]) -> str:
    return json.dumps({"format_version": FORMAT_VERSION, **content}, indent=2, ensure_ascii=False)


def write_record(path: Path, content: Mapping[str, Any]) -> None:
    write_lines(path, [format_record(content)])


def read_record(path: Path, remedy: str = "delete it and run the workflow again") -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"this is not JSON ({error}); {remedy}", path) from None
    version = content.get("format_version", FORMAT_VERSION) if isinstance(content, dict) else None
    if version != FORMAT_VERSION:
        is_newer = isinstance(version, int) and version > FORMAT_VERSION
        raise InputError(
            f"this is not format version {FORMAT_VERSION}; {'upgrade mtdisparity' if is_newer else remedy}",
            path,
        )
    return content
