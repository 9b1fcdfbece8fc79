"""Names and lists that stay short, whatever the study."""

from collections.abc import Iterable

from mtdisparity.display.wording import counted, listed
from mtdisparity.report.results import Results

LONGEST_NAME = 6
"""In words."""


def shortened(text: str) -> str:
    """Long names often differ only at their ends, so the middle is left out."""
    words = text.split()
    return text if len(words) <= LONGEST_NAME else " ".join([*words[:2], "…", *words[-2:]])


def name(results: Results, system: str) -> str:
    label = shortened(results.label(system))
    return f"“{label}”" if "," in label else label


def some(items: Iterable[str], most: int, noun: str = "") -> str:
    """All of them, or the first few and the number of the rest."""
    names = list(dict.fromkeys(map(shortened, items)))
    if len(names) <= most + 1:
        return listed(names)
    rest = len(names) - most
    return listed([*names[:most], counted(rest, f"more {noun}") if noun else f"{rest} more"])
