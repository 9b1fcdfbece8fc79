"""The document and the domain of each segment of a test set."""

import csv
import logging
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

from mtdisparity.errors import InputError
from mtdisparity.io.delimited import Cells, is_named_csv
from mtdisparity.io.headers import below_titles, find_header
from mtdisparity.io.lines import normalize
from mtdisparity.io.lining_up import pass_over_empty_rows
from mtdisparity.io.segments import locate, read_segments
from mtdisparity.io.tables import SEPARATORS, column_key, read_headless
from mtdisparity.io.tidy import format_rows

logger = logging.getLogger(__name__)

Labels: TypeAlias = str | PathLike[str] | Iterable[object]
"""A file, or a name for each segment in a list or series."""

DOMAIN, DOCUMENT, _NUMBER = "domain", "document", "number"
_HEADINGS = {
    DOMAIN: re.compile("domains?|genre|category|topic"),
    DOCUMENT: re.compile("(doc(ument)?s?|file|article)(_?(id|name))?"),
    _NUMBER: re.compile("(segment|seg|line)(_?(id|no|number))?"),
}


class Documents(NamedTuple):
    """Each segment's domain and document. Where either is unknown, its list holds only empty strings."""

    domains: list[str]
    names: list[str]

    def lines(self) -> list[str]:
        return format_rows([(DOMAIN, DOCUMENT), *zip(self.domains, self.names, strict=True)]).splitlines()


def read_documents(
    documents: Labels | None,
    size: int,
    skip_lines: int | None = 0,
    encoding: str = "utf-8",
    *,
    domains: Labels | None = None,
    is_stored: bool = False,
) -> Documents | None:
    """None if neither is given. `domains` takes the place of any that the documents file has.

    A file has a line a segment: `domain<TAB>document` as at WMT, or one name, with or without a header.
    `FILE:COLUMN` is that column of a table.
    It may lack the lines that `skip_lines` drops; if that is None, any number come before the segments.
    """
    found: dict[str, list[str]] = {}
    for role, given in ((DOCUMENT, documents), (DOMAIN, domains)):
        if isinstance(given, str | PathLike) and locate(given)[1]:
            found[role] = _read_column(given, role, size, skip_lines, encoding)
        elif isinstance(given, str | PathLike):
            columns = _read_file(Path(given), role, size, skip_lines, encoding, is_stored)
            found |= columns if role == DOCUMENT else {DOMAIN: columns[DOMAIN]}
        elif given is not None:
            found[role] = _in_memory(given, role, size)
    if isinstance(documents, str | PathLike) and DOMAIN not in found and not locate(documents)[1]:
        fix = "if they are domains, give the file as --domains or `test.domains`"
        logger.info("%s has one column, read as the names of documents; %s", documents, fix)
    return Documents(*(found.get(role, [""] * size) for role in (DOMAIN, DOCUMENT))) if found else None


def _in_memory(given: Iterable[object], role: str, size: int) -> list[str]:
    import pandas as pd  # The workflow imports this module, and must start quickly.

    if not isinstance(given, Iterable) or isinstance(given, pd.DataFrame | dict):
        raise InputError(f"give the {role}s as a file, or as a list or series with a name for each segment")
    names = (
        pd.Series(list(given), dtype=object).map(str, na_action="ignore").fillna("").map(normalize).tolist()
    )
    if len(names) != size:
        raise InputError(f"there are {len(names)} {role}s, but {size} segments; give one for each segment")
    if "" in names:
        raise InputError(f"segment {names.index('') + 1} has no {role}; give every segment one")
    return names


def _read_column(
    given: str | PathLike[str], role: str, size: int, skip_lines: int | None, encoding: str
) -> list[str]:
    names = read_segments(given, encoding=encoding)
    pass_over_empty_rows([names], size)
    _require_size(len(names), size, skip_lines, Path(given))
    if "" in (kept := names[len(names) - size :]):
        raise InputError(f"segment {kept.index('') + 1} has no {role}; give every segment one", given)
    return kept


def _require_size(count: int, size: int, skip_lines: int | None, path: Path) -> None:
    if count < size or (skip_lines is not None and count not in (size, size + skip_lines)):
        cause = f"there are {count} lines, but the test set has {size} segments"
        raise InputError(f"{cause}; give a line for each", path)


def _read_file(
    path: Path, role: str, size: int, skip_lines: int | None, encoding: str, is_stored: bool
) -> dict[str, list[str]]:
    """The columns by role. `role` is that of a single column with no heading."""
    rows = read_headless(
        path, encoding, quoting="auto", separators=SEPARATORS if is_named_csv(path) else ["\t"]
    )
    rows = [(line, [*map(normalize, cells)]) for line, cells in _in_columns(rows, role)]
    roles, rows = _below_header(rows) or _without_header(rows, role, size + (skip_lines or 0), path)
    _require_size(len(rows), size, skip_lines, path)
    if _NUMBER in roles and _counts(numbers := _column(rows, roles.index(_NUMBER))):
        rows = [row for _, row in sorted(zip(map(int, numbers), rows, strict=True))]
    rows = rows[len(rows) - size :]
    columns = {kind: _column(rows, roles.index(kind)) for kind in (DOMAIN, DOCUMENT) if kind in roles}
    # A results folder stores domains alone under both headings.
    has_only_domains = DOCUMENT not in columns or (is_stored and not any(columns[DOCUMENT]))
    needed = DOMAIN if has_only_domains else role
    for (line, _), name in zip(rows, columns.get(needed, [""] * size), strict=True):
        if not name:
            raise InputError(f"the {needed} is missing; write domain<TAB>document on every line", path, line)
    return columns


def _in_columns(rows: list[Cells], role: str) -> list[Cells]:
    """Lines with no tab, cut where something else clearly stands for one."""
    lines = [cells[0] for _, cells in rows if len(cells) == 1]
    if len(lines) < len(rows):
        starts = tuple({f"{cells[0]} " for _, cells in rows if len(cells) > 1})
        return [
            (line, cells[0].split(maxsplit=1) if len(cells) == 1 and cells[0].startswith(starts) else cells)
            for line, cells in rows
        ]
    for separator in (*SEPARATORS[1:], " "):
        table = [next(csv.reader([normalize(line)], delimiter=separator), []) for line in lines]
        cut = [(line, cells) for (line, _), cells in zip(rows, table, strict=True)]
        is_numbered = len(set(map(len, table))) == 1 < len(table[0]) and _counts(_column(cut, 0))
        if (
            len((_below_header(cut) or [[]])[0]) > 1
            or is_numbered
            or (role == DOCUMENT and _are_pairs(table))
        ):
            return cut
    return rows


def _are_pairs(table: Sequence[list[str]]) -> bool:
    """Whether lines are a domain and a document, and not names such as `Manual, part 1` or `Chapter 2`."""
    if not table or any(len(cells) != 2 or cells[1].startswith(" ") for cells in table):
        return False
    domains, names = map(set, zip(*table, strict=True))
    one_domain_each = len(set(map(tuple, table))) == len(names)
    if all(map(str.isdecimal, names)):
        return one_domain_each and 1 < len(domains) < len(names)
    return one_domain_each and (len(domains) < len(names) or not any(map(str.isalpha, names)))


def _below_header(rows: list[Cells]) -> tuple[list[str], list[Cells]] | None:
    """Each column's role, and the rows."""

    def roles(cells: list[str]) -> list[str]:
        keys = map(column_key, cells)
        return [next((role for role, usual in _HEADINGS.items() if usual.fullmatch(key)), "") for key in keys]

    def headings_in(cells: list[str]) -> int:
        named = [role for role in roles(cells) if role]
        return len(named) if {DOMAIN, DOCUMENT} & set(named) else 0

    header, below = find_header(rows, headings_in)
    return (roles(header[1]), list(below)) if header else None


def _without_header(rows: list[Cells], role: str, most: int, path: Path) -> tuple[list[str], list[Cells]]:
    if len(rows) > most:
        rows = below_titles(rows, lambda cells: any(cells[1:]))
    width = max((place for _, cells in rows for place, cell in enumerate(cells, 1) if cell), default=1)
    numbered = [_NUMBER] if width > 1 and _numbers_lines(_column(rows, 0), _column(rows, width - 1)) else []
    if width - len(numbered) == 1:
        return [*numbered, role], rows
    groups = groupby(rows, lambda row: row[1][len(numbered)])
    runs = [_column(list(run), len(numbered) + 1) for _, run in groups]
    restarts = len(runs) > 1 and all(_counts(run) and run[0] == runs[0][0] for run in runs)
    if restarts or (len(rows) > 1 and _counts(_column(rows, len(numbered) + 1))):
        cause = "one column numbers the lines, so it is unclear which holds the documents"
        raise InputError(f"{cause}; add a header, such as document<TAB>segment", path)
    return [*numbered, DOMAIN, DOCUMENT], rows


def _numbers_lines(cells: Sequence[str], names: Sequence[str]) -> bool:
    """Numbers could stand for domains, but not if each line has its own, or a document has several."""
    are_of_lines = len(set(cells)) == len(cells) or len(set(zip(cells, names, strict=True))) > len(set(names))
    return all(map(str.isdecimal, cells)) and are_of_lines


def _column(rows: Sequence[Cells], place: int) -> list[str]:
    return [cells[place] if place < len(cells) else "" for _, cells in rows]


def _counts(cells: Sequence[str]) -> bool:
    """Whether these are the numbers of as many lines, in any order, from 0 or 1."""
    written = set(cells)
    return any(written == set(map(str, range(first, first + len(cells)))) for first in (0, 1))
