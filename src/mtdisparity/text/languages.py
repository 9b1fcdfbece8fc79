"""Matching the language that was asked for to the codes that a file uses."""

from collections.abc import Collection
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.text.scripts import base_language

SIDE_TITLES = {
    "source": {"source", "src", "original"},
    "target": {"target", "tgt", "trg", "reference", "ref", "translation"},
}


def match_language(wanted: str, present: Collection[str], path: Path | str | None = None) -> str | None:
    """The code that is `wanted`, in any spelling, or else its only regional form: ko_KR for ko."""
    key = _spelling(wanted)
    exact = [code for code in present if _spelling(code) == key]
    regional = sorted(code for code in present if _spelling(code).startswith(f"{key}-"))
    general = [code for code in present if key.startswith(f"{_spelling(code)}-")]
    if not exact and len(regional) > 1:
        raise InputError(f"the language {wanted} could be {' or '.join(regional)}; give the full code", path)
    return next(iter(exact or regional or general), None)


def side_named(title: str, source_language: str | None, target_language: str | None) -> str | None:
    """The side that a column's title stands for: `src`, `ko_KR`, `Korean` and `한국어` may be the source."""
    word = base_language(title).rstrip(" 0123456789")
    for side, language in (("source", source_language), ("target", target_language)):
        if word in SIDE_TITLES[side] or (language and word in _names(base_language(language))):
            return side
    return None


def _names(code: str) -> set[str]:
    from babel import Locale, localedata

    readers = ["en", code] if localedata.exists(code) else []
    return {code, *(Locale(reader).languages.get(code, code).lower() for reader in readers)}


def _spelling(code: str) -> str:
    return code.lower().replace("_", "-")
