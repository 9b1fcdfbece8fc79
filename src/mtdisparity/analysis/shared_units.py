"""Which units of several test sets belong together.

Sets that translate the same documents are not independent: a system that is lucky with a document in one
language is likely to be so in the next. Joining two units that are in truth independent costs only a little
power, so any sign of a common origin joins them.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from mtdisparity.stats.jackknife import blocks
from mtdisparity.study.model import BLOCK, DOCUMENT, Study

_SHORTEST_TEXT = 20
"""In characters. Unrelated documents share shorter lines, such as "Thank you."."""


def shared_units(studies: Sequence[Study]) -> list[np.ndarray]:
    """For each study, the unit of each segment, numbered through all the studies."""
    if len(studies) == 1:
        return [studies[0].units]
    lines = [_telling_lines(study) for study in studies]
    if any(study.unit == BLOCK for study in studies):
        return [_shared_blocks(study, own, studies, lines) for study, own in zip(studies, lines, strict=True)]
    from scipy.sparse import coo_array  # Slow to import, and most comparisons have one set.
    from scipy.sparse.csgraph import connected_components

    starts = np.cumsum([0, *(study.units.max() + 1 for study in studies)])
    first: dict[Hashable, int] = {}
    links = [
        (start + unit, first.setdefault(mark, start + unit))
        for study, own, start in zip(studies, lines, starts, strict=False)
        for mark, unit in _marks(study, own, studies, lines)
    ]
    ends = np.array(links, int).reshape(-1, 2).T
    graph = coo_array((np.ones(len(links)), tuple(ends)), shape=(starts[-1], starts[-1]))
    joined = connected_components(graph, directed=False)[1]
    return [joined[start + study.units] for study, start in zip(studies, starts, strict=False)]


def _telling_lines(study: Study) -> dict[str, int]:
    """The row of each long line that the set has once. A text can be one's source and another's reference."""
    texts = {(line, row) for text in (study.source, *study.references) for row, line in enumerate(text)}
    places = Counter(line for line, _ in texts)
    return {line: row for line, row in sorted(texts) if places[line] == 1 and len(line) >= _SHORTEST_TEXT}


def _rows_in_parallel_set(
    study: Study, own: dict[str, int], studies: Sequence[Study], lines: Sequence[dict[str, int]]
) -> np.ndarray:
    """Each segment's row in the first set of the same size that shares its text, in whatever order."""
    rows = np.arange(study.size)
    alike = (theirs for other, theirs in zip(studies, lines, strict=True) if other.size == study.size)
    first = next((theirs for theirs in alike if own.keys() & theirs.keys()), {})
    for line, row in own.items():
        rows[row] = first.get(line, rows[row])
    return rows


def _shared_blocks(
    study: Study, own: dict[str, int], studies: Sequence[Study], lines: Sequence[dict[str, int]]
) -> np.ndarray:
    """Block j of every set is one unit."""
    return blocks(study.size, len(studies))[_rows_in_parallel_set(study, own, studies, lines)]


def _marks(
    study: Study, own: dict[str, int], studies: Sequence[Study], lines: Sequence[dict[str, int]]
) -> Iterator[tuple[Hashable, int]]:
    """Whatever another set may have in common with this one, each with the unit that it lies in."""
    units = study.units.tolist()
    yield from ((line, units[row]) for line, row in own.items())
    if study.documents and study.unit == DOCUMENT:
        yield from (((DOCUMENT, name), unit) for name, unit in zip(study.documents.names, units, strict=True))
    # Sets of one length may be parallel line by line, unless their texts show another order, or their
    # documents begin in different places.
    if (_rows_in_parallel_set(study, own, studies, lines) == np.arange(study.size)).all():
        cuts = {one.units.tobytes() for one in studies if one.size == study.size and one.unit == DOCUMENT}
        layout = study.units.tobytes() if len(cuts) > 1 else None
        yield from (((study.size, layout, line), unit) for line, unit in enumerate(units))
