"""Finding a table's header, below any titles. Every reader of tables says only which headings it knows."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from statistics import multimode
from typing import NamedTuple

from mtdisparity.io.delimited import SAMPLE_ROWS, Cells

CountHeadings = Callable[[list[str]], int]
"""How many of a row's cells are known headings."""


class Table(NamedTuple):
    header: Cells | None
    rows: Iterator[Cells]
    """Those below the header, or all of them if there is none."""


def find_header(rows: Iterable[Cells], headings_in: CountHeadings, required: int = 0) -> Table:
    """The first row near the top that has the `required` number of headings.

    If none are required, there may be no header, and a document may be called `doc`. A row with only one
    heading must then be the first full row, and differ from its neighbours.
    """
    rest = iter(rows)
    top = list(_top(rest))
    filled = [(place, cells) for place, (_, cells) in enumerate(top) if any(cells)]
    width = max(multimode(_width(cells) for _, cells in filled), default=0)
    first_full = next((place for place, cells in filled if _width(cells) >= width), 0)
    for index, (place, cells) in enumerate(filled):
        count = headings_in(cells)
        is_alone = sum(cells == near for _, near in filled[max(0, index - 1) : index + 2]) == 1
        stands_out = (place == first_full or width == 1) and is_alone
        if count >= required if required else count > 1 or (count and stands_out):
            return Table(top[place], chain(top[place + 1 :], rest))
    return Table(None, chain(top, rest))


def below_titles(rows: Iterable[Cells], is_data: Callable[[list[str]], bool]) -> list[Cells]:
    """A table with no header, from its first row of data. All rows if none near the top is one."""
    first, rest = find_header(rows, is_data, required=1)
    return [first, *rest] if first else list(rest)


def _top(rows: Iterator[Cells]) -> Iterator[Cells]:
    """The rows among which a header may stand. Empty ones don't count toward the limit."""
    filled = 0
    while filled < SAMPLE_ROWS and (row := next(rows, None)):
        filled += any(row[1])
        yield row


def _width(cells: list[str]) -> int:
    return max(place for place, cell in enumerate(cells, 1) if cell)
