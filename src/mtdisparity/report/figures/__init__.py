"""The figures of a report."""

from pathlib import Path
from typing import NamedTuple


class Picture(NamedTuple):
    """A figure that has been saved as PNG and PDF."""

    stem: Path
    """Its files' path, without the extension."""
    title: str
    caption: str
    important: bool = False
    """The page shows it unfolded."""
