"""Words that many lines of a text begin or end with, and that are no part of the translation.

A preamble, a language label, a decoder's scores and wrapping tags all show in the same way: once they are
cut, the lines begin or end as the reference's do. Cutting a frequent first word has the opposite effect.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from mtdisparity.metrics.base import Lines
from mtdisparity.metrics.spelling.base import Finding, Kind, Removal
from mtdisparity.text.scripts import sample_of

SOME_LINES, MOST_LINES, FEWEST_LINES = 0.03, 0.6, 3
"""Words that punctuation sets apart must be on the first share of the lines, and all else on the second."""
BETTER_FIT = 0.2
"""The share of an affix's lines that must come to agree with their counterparts when it is cut."""
MOST_UNITS, SAMPLE_LINES = 60, 150
_UNIT = re.compile(r"[A-Za-z\d_]+(?:[.-]\d+|-\w+(?=[\w-]*\d))*(?![^\W\u0e00-\u9fff])|[^\W\u0e00-\u9fff]+|\S")
_DIGIT = re.compile(r"\d")
_EDGE = 240  # Characters.
_SHOWN = 60

Shape = tuple[str, ...]
"""Units from the edge inwards. Any unit with a digit is `0`, as ids and scores vary from line to line."""


class _Edge(NamedTuple):
    """One end of a line, as words, characters of a script without spaces, and marks."""

    units: list[str]

    def shape(self, depth: int) -> str:
        unit = self.units[depth]
        return "0" if _DIGIT.search(unit) else unit

    def first_word(self, depth: int = 0) -> list[str]:
        """The first word after so many units, with the marks before it."""
        for end in range(depth, len(self.units)):
            if self.units[end][0].isalnum():
                return [unit.lower() for unit in self.units[depth : end + 1]]
        return []


@dataclass(frozen=True)
class Affix(Kind):
    at_end: bool

    def remove(self, outputs: Sequence[Lines], references: Sequence[Lines]) -> Removal:
        """A reference's affix counts only if no output has it. Otherwise, the others have left it out."""
        texts = [*outputs, *references]
        edges = [list(map(self._edge, sample_of(lines, SAMPLE_LINES))) for lines in texts]
        ours, theirs = edges[: len(outputs)], edges[len(outputs) :]
        findings = []
        for place, own in enumerate(edges):
            shapes = set(_affixes(own, theirs if place < len(outputs) else ours, range(len(own))))
            if shapes:
                parts = [self._split(line, shapes) for line in texts[place]]
                cut = [affix for affix, _ in parts if affix]
                shown = cut[0] if len(cut[0]) <= _SHOWN else f"{cut[0][:_SHOWN]}…"
                fault = f"has {self.name} on {len(cut)} of its {len(parts)} lines, such as “{shown}”"
                findings.append(Finding(place, fault, len(cut) / len(parts)))
                texts[place] = [rest for _, rest in parts]
        return Removal(texts[: len(outputs)], texts[len(outputs) :], findings)

    def _edge(self, line: str) -> _Edge:
        units = _UNIT.findall(line[-_EDGE:])[::-1] if self.at_end else _UNIT.findall(line[:_EDGE])
        return _Edge(units[: MOST_UNITS + 1])

    def _split(self, line: str, shapes: set[Shape]) -> tuple[str, str]:
        """The line's longest affix, and the rest."""
        edge = self._edge(line)
        own = tuple(map(edge.shape, range(len(edge.units))))
        if not (depth := max((len(shape) for shape in shapes if own[: len(shape)] == shape), default=0)):
            return "", line
        if self.at_end:
            start = list(_UNIT.finditer(line, max(0, len(line) - _EDGE)))[-depth].start()
            return line[start:], line[:start].rstrip()
        end = next(islice(_UNIT.finditer(line, 0, _EDGE), depth - 1, None)).end()
        return line[:end], line[end:].lstrip()


def _affixes(
    edges: Sequence[_Edge],
    counterparts: Sequence[Sequence[_Edge]],
    rows: Sequence[int],
    shared: Shape = (),
    cut: int = 0,
) -> Iterator[Shape]:
    """The affixes that extend `shared`, which these rows have. Its first `cut` units are an affix already."""
    depth, groups = len(shared), defaultdict(list)
    fewest = FEWEST_LINES if len(edges) > FEWEST_LINES else 2
    for row in rows:
        if len(edges[row].units) > depth + 1:
            groups[edges[row].shape(depth)].append(row)
    for unit, group in groups.items():
        if len(group) < max(fewest, SOME_LINES * len(edges)):
            continue
        shape = (*shared, unit)
        is_affix = (len(group) >= MOST_LINES * len(edges) or _is_set_apart(shape, edges, group)) and all(
            _fits(edges, other, group, depth + 1) - _fits(edges, other, group, cut)
            >= max(BETTER_FIT * len(group), fewest)
            for other in counterparts
        )
        if is_affix:
            yield shape
        yield from _affixes(edges, counterparts, group, shape, depth + 1 if is_affix else cut)


def _fits(edges: Sequence[_Edge], counterparts: Sequence[_Edge], rows: Sequence[int], depth: int) -> int:
    """How many of these lines, without so many units, have their counterpart's first word."""
    return sum(edges[row].first_word(depth) == (counterparts[row].first_word() or None) for row in rows)


def _is_set_apart(shape: Shape, edges: Sequence[_Edge], rows: Sequence[int]) -> bool:
    """Whether it has a word, and a mark stronger than a comma stands between it and most lines' rest."""

    def is_mark(unit: str) -> bool:
        return not unit[0].isalnum() and unit != ","

    is_before_mark = 2 * sum(edges[row].units[len(shape)] in ".!?" for row in rows) > len(rows)
    return any(map(str.isalpha, shape)) and (is_mark(shape[-1]) or is_before_mark)


PREFIX = Affix("a repeated prefix", at_end=False)
SUFFIX = Affix("a repeated suffix", at_end=True)
