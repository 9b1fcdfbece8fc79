"""Cutting lines into cells: which separator, whether quotes are text, and the rows that result."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from mtdisparity.errors import InputError

logger = logging.getLogger(__name__)

CSV_SEPARATORS = (";", ",")
SAMPLE_ROWS = 50

Cells = tuple[int, list[str]]
"""The number of a row's first line, and its cells."""


def is_named_csv(path: Path) -> bool:
    return ".csv" in path.name.lower()


def guess_separator(
    sample: Sequence[str],
    candidates: Sequence[str],
    quoted: bool,
    headings_in: Callable[[list[str]], int] = lambda cells: 0,
) -> str | None:
    """The candidate that shows the most expected headings, or else cuts the most lines into as many cells.

    The earlier candidate wins a tie. None if no candidate does either.
    """
    bare = re.sub('"[^"]*"', "", "\n".join(sample)).split("\n") if quoted else sample

    def fit(separator: str) -> tuple[int, int]:
        rows = (line.split(separator) for line in sample)
        headings, width = max(((headings_in(cells), len(cells)) for cells in rows), default=(0, 0))
        if headings:
            return headings, width
        counts = Counter(line.count(separator) for line in bare if separator in line)
        return 0, max(counts.values(), default=0)

    best = max(candidates, key=fit)
    return best if any(fit(best)) else None


def is_quoted(text: str, separator: str, quoting: str, path: Path) -> bool:
    """Corpus tools write quotes as they are; spreadsheets wrap the cell in quotes and double those inside."""
    if quoting != "auto":
        return quoting == "csv"
    if separator in CSV_SEPARATORS or len(separator) > 1:
        return separator in CSV_SEPARATORS
    edge = re.escape(separator)
    quoted_cell = re.compile(rf'(?<![^\n{edge}])"((?:[^"]|"")*+)"(?={edge}| *\r?$)', re.MULTILINE)
    cells, rest = quoted_cell.findall(text), quoted_cell.sub("", text)
    if not cells or '"' in rest:
        return False
    needed_quotes = any(re.search(f'["\n{edge}]', cell) for cell in cells)
    only_numbers_are_bare = re.fullmatch(rf"[-+.,\d\s{edge}]*", rest)
    if needed_quotes or only_numbers_are_bare or is_named_csv(path):
        return True
    fix = "a name ending in .csv, or for a corpus `quoting: csv` removes them"
    logger.warning("warning: %s: quotes around whole cells are kept as text; %s", path, fix)
    return False


def plain_rows(lines: Iterable[str], separator: str, first_line: int = 1) -> Iterator[Cells]:
    core = separator.strip(" ")
    # The spaces of ` ||| ` are often gone beside an empty cell.
    padded = core and separator == f" {core} "
    split = re.compile(rf"(?<!\S){re.escape(core)}(?!\S)" if padded else re.escape(separator)).split
    return enumerate(map(split, lines), first_line)


def quoted_rows(
    lines: Iterable[str], separator: str, path: Path, first_line: int = 1, strict: bool = False
) -> Iterator[Cells]:
    """Rows as CSV quotes them, from lines with their ends. `strict` refuses text after a closing quote."""
    past_the_end = False

    def watched_lines() -> Iterator[str]:
        nonlocal past_the_end
        yield from lines
        past_the_end = True

    reader = csv.reader(watched_lines(), delimiter=separator, skipinitialspace=True, strict=strict)
    line = first_line
    cause = "a quotation mark is never closed; close or remove it"
    try:
        for cells in reader:
            if past_the_end:
                raise InputError(cause, path, line)
            yield line, cells
            line = first_line + reader.line_num
    except csv.Error as error:
        if "limit" in str(error):
            cause = f"a cell is longer than the limit of {csv.field_size_limit():,} characters, or {cause}"
        elif strict:
            cause = "a quote is unclosed or stray; mend the row, or set `quoting` (--quoting) to none"
        raise InputError(cause, path, line) from None
