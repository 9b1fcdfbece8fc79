"""Reading a glossary: a table of source terms, and the target terms that they must become."""

import re
from collections.abc import Sequence
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.headers import find_header
from mtdisparity.io.tables import read_headless
from mtdisparity.text.languages import side_named

_SIDES = ("source", "target")
_LANGUAGE_TAG = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})*")


def read_glossary(
    path: Path, encoding: str = "utf-8", source_language: str = "", target_language: str = ""
) -> tuple[tuple[str, str], ...]:
    """Pairs of a source term and a target term.

    A header names the two columns as `source` and `target`, or by language. Without one they come first.
    """

    def named_columns(cells: Sequence[str]) -> tuple[int, int] | None:
        return _named_columns(cells, source_language, target_language)

    def is_header(cells: list[str]) -> bool:
        return bool(named_columns(cells)) or (len(cells) > 2 and all(map(_LANGUAGE_TAG.fullmatch, cells[:3])))

    header, rows = find_header(read_headless(path, encoding), is_header)
    if not (columns := named_columns(header[1]) if header else (0, 1)):
        fix = "give --language, or head the two columns source and target"
        raise InputError(f"the glossary has several languages; {fix}", path, header[0] if header else None)
    pairs = ([" ".join("".join(cells[at : at + 1]).split()) for at in columns] for _, cells in rows)
    # A term that is not translated yet asks for nothing.
    if not (terms := tuple(dict.fromkeys((source, target) for source, target in pairs if source and target))):
        raise InputError("the glossary has no terms; give a source term and a target term on each row", path)
    return terms


def _named_columns(
    cells: Sequence[str], source_language: str, target_language: str
) -> tuple[int, int] | None:
    """The places of the source and the target, if this row is a header."""
    titles = [re.sub(r"(?i)[ _-]?terms?$", "", cell) or "source" * bool(cell) for cell in cells]
    sides = [side_named(title, source_language, target_language) if title else None for title in titles]
    if "target" not in sides:
        return None
    if "source" in sides:
        return sides.index("source"), sides.index("target")
    # The source language is often not given. Its column is then the first of the others.
    target = sides.index("target")
    return (int(target == 0), target) if len(cells) > 1 else None
