"""The document and the domain of each segment of a test set."""

from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.io.tables import column_key, read_headless
from mtdisparity.io.tidy import format_rows

_HEADINGS = {"domain": 0, "document": 1, "doc": 1, "doc_id": 1, "docid": 1, "document_id": 1}


class Documents(NamedTuple):
    domains: list[str]
    """Empty strings if there are none."""
    names: list[str]

    def lines(self) -> list[str]:
        return format_rows([("domain", "document"), *zip(self.domains, self.names, strict=True)]).splitlines()


def read_documents(path: Path, size: int, skip_lines: int = 0, encoding: str = "utf-8") -> Documents:
    """A line a segment: `domain<TAB>document` as at WMT, or the document alone, with or without a header."""
    rows = [(line, [*map(normalize, cells)]) for line, cells in read_headless(path, encoding, quoting="auto")]
    places = [_HEADINGS.get(column_key(cell)) for _, cells in rows[:1] for cell in cells]
    if 1 in places and len(rows) != size + skip_lines:
        rows = rows[1:]
    else:
        places = [0, 1] if any(cell for _, cells in rows for cell in cells[1:]) else [1]
    if len(rows) not in (size, size + skip_lines):
        cause = f"there are {len(rows)} lines, but the test set has {size} segments"
        raise InputError(f"{cause}; give a line of domain<TAB>document for each", path)
    documents = Documents([], [])
    for line, cells in rows[-size:]:
        found = dict(zip(places, cells, strict=False))
        if not found.get(1):
            raise InputError("the document is missing; write domain<TAB>document on every line", path, line)
        documents.domains.append(found.get(0, ""))
        documents.names.append(found[1])
    return documents
