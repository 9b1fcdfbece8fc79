"""XLIFF, gettext and TMX files as segments with ids and a source. A parser loads only when it is needed."""

import re
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.lines import MAX_LINE_LENGTH, normalize
from mtdisparity.io.segments import Segments, first_bytes, locate
from mtdisparity.text.bilingual.units import Unit

SOURCE, TARGET = "source", "target"
_SUFFIXES = {".po": "gettext", ".mo": "gettext", ".xlf": "xliff", ".xliff": "xliff", ".tmx": "tmx"}
_XML_ROOT = re.compile(
    r"\s*(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>)\s*)*+<(?:\w+:)?(xliff|tmx)[\s>]",
    re.DOTALL,
)
_PO_START = re.compile(r'(?:\s*#.*\n)*+\s*msg(?:id|ctxt)\s*"')


class Bilingual(Segments):
    """One side of a file's units."""

    units: list[Unit]

    @property
    def sources(self) -> list[str]:
        return [unit.source for unit in self.units]

    def keep(self, places: Sequence[int | None]) -> None:
        super().keep(places)
        self.units = [Unit("", "", "") if place is None else self.units[place] for place in places]


def format_of(path: Path) -> str | None:
    """`xliff`, `tmx` or `gettext`, by the file's content or else its name."""
    # These formats begin in ASCII, which is UTF-16 without its NULs.
    start = first_bytes(path).replace(b"\0", b"").decode("ascii", "ignore")
    if root := _XML_ROOT.match(start):
        return root[1]
    return (
        "gettext"
        if _PO_START.match(start)
        else _SUFFIXES.get(Path(path.name.lower().removesuffix(".gz")).suffix)
    )


def read_bilingual(
    given: str | PathLike[str],
    side: str = TARGET,
    encoding: str = "utf-8",
    language: str | None = None,
    with_fuzzy: bool = False,
) -> Bilingual | None:
    """None for a file of another format. `FILE:source`, `FILE:target` or `FILE:LANGUAGE` overrides `side`."""
    path, named = locate(given)
    if not (kind := format_of(path)):
        return None
    if named in (SOURCE, TARGET):
        side = str(named)
    elif named and kind == "tmx":
        side, language = TARGET, named
    elif named:
        raise InputError(f"there is no field {named}; write :{SOURCE}, :{TARGET} or nothing", path)
    units: list[Unit] = []
    written = []
    for unit in _units(kind, path, encoding, language):
        if max(len(unit.source), len(unit.target)) > MAX_LINE_LENGTH:
            cause = f"unit {len(units) + 1} is past the limit of {MAX_LINE_LENGTH:,} characters"
            raise InputError(f"{cause}; split it", path)
        if source := normalize(unit.source):
            target = unit.target if with_fuzzy or not unit.is_fuzzy else ""
            units.append(Unit(normalize(unit.id), source, normalize(target)))
            written.append(unit.source if side == SOURCE else target)
    if not units:
        raise InputError("there is no unit to translate in it; export the file again", path)
    segments = Bilingual(map(normalize, written))
    segments.note_uncomposed(written)
    segments.units, segments.are_records = units, True
    if all(unit.id for unit in units):
        segments.ids = {"unit": [unit.id for unit in units]}
    return segments


def _units(kind: str, path: Path, encoding: str, language: str | None) -> Iterable[Unit]:
    if kind == "xliff":
        from mtdisparity.text.bilingual.xliff import read_xliff

        return read_xliff(path, encoding)
    if kind == "tmx":
        from mtdisparity.text.bilingual.tmx import read_memory

        return read_memory(path, encoding, language)
    from mtdisparity.text.bilingual.catalogs import read_catalog

    return read_catalog(path, encoding)
