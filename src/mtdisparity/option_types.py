"""Checking options that no schema has seen, such as those given to the API, where "false" would be true."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_origin

from mtdisparity.errors import InputError

_TYPES: dict[Any, tuple[Any, str]] = {
    bool: (bool, "true or false"),
    bool | None: (bool | None, "true or false"),
    int: (int, "a whole number"),
    float: (int | float, "a number"),
    str: (str, "text"),
    Sequence: (list | tuple, "a list"),
    Mapping: (Mapping, "a mapping"),
}


def require_type(option: str, value: object, hint: Any, path: Path | None = None) -> None:
    """An option of a type that is not listed here takes any value."""
    accepted, described = _TYPES.get(hint) or _TYPES.get(get_origin(hint)) or (object, "")
    if not isinstance(value, accepted):
        raise InputError(f"{option} must be {described}, not {value!r}", path)
