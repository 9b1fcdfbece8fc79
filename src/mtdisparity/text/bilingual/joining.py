"""Joining bilingual files on their units, of which each file may lack some, or have more."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.segments import Segments
from mtdisparity.text.bilingual import Bilingual
from mtdisparity.text.bilingual.units import Unit


def join_bilingual(
    texts: Mapping[Path, Segments], in_order: Sequence[Path], references: Sequence[Segments] = ()
) -> None:
    """Give each bilingual file the units of the first one `in_order`.

    A unit that a file lacks is empty there. Units that none of `references` has translated are left out.
    """
    files = {path: text for path, text in texts.items() if isinstance(text, Bilingual)}
    if not files:
        return
    leader = next(path for path in (*in_order, *files) if path in files)
    units = files[leader].units
    for path, segments in files.items():
        segments.keep(_places(segments, units, path, leader))
    translated = [place for place, texts in enumerate(zip(*references, strict=True)) if any(texts)]
    if 0 < len(translated) < len(units):
        left_out = f"{len(units) - len(translated)} of {len(units)} units"
        references[0].warn(f"has no translation, or a fuzzy one, for {left_out}, which are left out")
        units = [units[place] for place in translated]
        for segments in files.values():
            segments.keep(translated)
    for segments in files.values():
        segments.ids, segments.units = files[leader].ids, units


def _places(segments: Bilingual, wanted: Sequence[Unit], path: Path, leader: Path) -> list[int | None]:
    """Where each wanted unit is: by its id, or by its source if the ids only number each file's own units."""
    own = segments.units

    def by(key: str) -> list[int | None]:
        places = {name: place for place, name in enumerate(_numbered(getattr(unit, key) for unit in own))}
        return [places.get(name) for name in _numbered(getattr(unit, key) for unit in wanted)]

    def agreeing(places: Sequence[int | None]) -> int:
        pairs = zip(places, wanted, strict=True)
        return sum(place is not None and own[place].source == unit.source for place, unit in pairs)

    has_ids = all(unit.id for unit in (*own, *wanted))
    places = max(map(by, ("id", "source") if has_ids else ("source",)), key=agreeing)
    found, same = len(places) - places.count(None), agreeing(places)
    if 2 * same < min(len(own), len(wanted)):
        cause = f"only {same} of its {len(own)} units have a source text of {leader}"
        raise InputError(f"{cause}; give translations of the same file", path)
    if same < found:
        segments.warn(f"has another source text than the test set in {found - same} of its units")
    if found < len(own):
        segments.warn(f"has {len(own) - found} unit(s) that the test set lacks, which are left out")
    return places


def _numbered(names: Iterable[str]) -> Iterable[tuple[str, int]]:
    """A name that comes again stands for another unit."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name, seen[name]
