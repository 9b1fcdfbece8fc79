"""Matching the language that was asked for to the codes that a file uses."""

from collections.abc import Collection
from pathlib import Path

from mtdisparity.errors import InputError


def match_language(wanted: str, present: Collection[str], path: Path | str | None = None) -> str | None:
    """The code that is `wanted`, in any spelling, or else its only regional form: ko_KR for ko."""
    key = _spelling(wanted)
    exact = [code for code in present if _spelling(code) == key]
    regional = sorted(code for code in present if _spelling(code).startswith(f"{key}-"))
    general = [code for code in present if key.startswith(f"{_spelling(code)}-")]
    if not exact and len(regional) > 1:
        raise InputError(f"the language {wanted} could be {' or '.join(regional)}; give the full code", path)
    return next(iter(exact or regional or general), None)


def _spelling(code: str) -> str:
    return code.lower().replace("_", "-")
