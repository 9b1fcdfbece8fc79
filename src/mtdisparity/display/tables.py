"""A table of text cells with their marks, and its Markdown, in which every cell stays text."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Self

from mtdisparity.display.views import View

MARKS = {2: "▲", 1: "△", 0: "", -1: "▽", -2: "▼"}
"""By significance: better or worse, and significantly so after correction (2) or only before it (1)."""
_NUMERIC = re.compile(r"[<\[]? ?[+\-−]?\d[\d\s.,%/+\-−±\[\]()*]*")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*|~$]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])")


class Cell(str):
    """Text that is the best of its column, is marked as significant, or leads to a view of the explorer."""

    best: bool
    significance: int
    view: View | None
    shade: float
    """In a heat map, from -1 for much worse to 1 for much better."""

    def __new__(
        cls, text: str, best: bool = False, significance: int = 0, view: View | None = None, shade: float = 0
    ) -> Self:
        cell = super().__new__(cls, text)
        cell.best, cell.significance, cell.view, cell.shade = bool(best), int(significance), view, shade
        return cell

    @property
    def mark(self) -> str:
        return MARKS[self.significance]


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    flush_left: bool = False
    """For columns that mix words and figures."""
    important: bool = False
    """The page shows it unfolded."""
    folded_from: int | None = None
    """The page folds the rows from this one on."""
    fold_label: str = ""
    label: str = ""
    """What a paper refers to it by, in LaTeX."""
    pieces: Mapping[str, "Table"] = field(default_factory=dict)
    """By name, the narrower tables that are shown in place of a wide one."""

    @property
    def cells(self) -> list[list[Cell]]:
        return [[text if isinstance(text, Cell) else Cell(text) for text in row] for row in self.rows]

    @property
    def numeric(self) -> list[bool]:
        """Which columns hold figures, and so are set flush right."""
        if self.flush_left:
            return [False] * len(self.header)
        columns = ([row[index] for row in self.rows] for index in range(len(self.header)))
        return [index > 0 and any(map(_NUMERIC.fullmatch, cells)) for index, cells in enumerate(columns)]

    @property
    def marked(self) -> list[bool]:
        """Which columns leave room for a mark, so that their figures stay in line."""
        cells = self.cells
        return [any(row[index].significance for row in cells) for index in range(len(self.header))]

    def without_empty_columns(self) -> "Table":
        kept = [any(row[index] for row in self.rows) for index in range(len(self.header))]
        header, *rows = ([*compress(row, kept)] for row in (self.header, *self.rows))
        return replace(self, header=header, rows=rows)

    def piece(self, columns: Iterable[int], title: str = "") -> "Table":
        """The first column and these, with the rows that have something in them."""
        kept = [0, *columns]
        header, *rows = ([row[index] for index in kept] for row in (self.header, *self.rows))
        return Table(title, header, [row for row in rows if any(row[1:])])

    def split(self) -> list["Table"]:
        """Its pieces, or else itself. They have only their own titles, and the last has the notes."""
        *first, last = self.pieces.values() or [replace(self, title="")]
        return [*first, replace(last, notes=self.notes)]

    def without_notes(self, notes: Collection[str]) -> "Table":
        return replace(self, notes=[note for note in self.notes if note not in notes])


def significance(gain: float, p: float, p_adjusted: float, alpha: float) -> int:
    """The one rule by which tables and figures mark a difference: a key of `MARKS`."""
    level = int(p < alpha) + int(p_adjusted < alpha)
    return level if gain > 0 else -level if gain < 0 else 0


def true_minus(text: str) -> str:
    """Turn the hyphen of a negative number into a minus sign."""
    return re.sub(r"(?<![^\s(\[])-(?=\d)", "−", text)


def display_width(text: str) -> int:
    """In a terminal's columns, of which a Chinese character takes two."""
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)


def escape_markdown(text: str) -> str:
    escaped = _MARKDOWN_SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"<(?![\d ])", "&lt;", re.sub(r"&(?=#?\w+;)", "&amp;", escaped))


def markdown_code(text: str) -> str:
    """Between more backticks than it holds in a row. Nothing for an empty text."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return text and f"{fence}{' ' * (len(fence) > 1)}{text}{' ' * (len(fence) > 1)}{fence}"


def to_markdown(table: Table) -> str:
    """The table and its notes, padded so that it also reads well in a terminal."""
    cells = table.cells
    columns = [
        _markdown_column(heading, [row[index] for row in cells], right)
        for index, (heading, right) in enumerate(zip(table.header, table.numeric, strict=True))
    ]
    grid = "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
    return "\n\n".join([grid, *map(escape_markdown, table.notes)]) + "\n"


def _markdown_column(heading: str, cells: Sequence[Cell], right: bool) -> list[str]:
    endings = ["**" * cell.best + (cell.mark and f" {cell.mark}") for cell in cells]
    room = max(map(len, endings), default=0) if right else 0
    texts = [
        "**" * cell.best + escape_markdown(cell) + ending.ljust(room)
        for cell, ending in zip(cells, endings, strict=True)
    ]
    texts.insert(0, escape_markdown(heading))
    width = max(3, *map(display_width, texts))
    gaps = [" " * (width - display_width(text)) for text in texts]
    padded = [gap + text if right else text + gap for text, gap in zip(texts, gaps, strict=True)]
    return [padded[0], "-" * (width - 1) + (":" if right else "-"), *padded[1:]]
