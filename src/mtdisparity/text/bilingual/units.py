"""What every bilingual format yields."""

from typing import NamedTuple


class Unit(NamedTuple):
    id: str
    """Empty if the file gives none."""
    source: str
    target: str
    is_fuzzy: bool = False
