"""Turning a row about two systems round, so that its baseline becomes its system."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

_SWAPPED = (
    ("system", "baseline"),
    ("low", "high"),
    ("units_ahead", "units_behind"),
    ("wins", "losses"),
    ("votes_won", "votes_lost"),
    ("sets_won", "sets_lost"),
)
_NEGATED = ("gain", "preference", "adjusted", "low", "high")


def turned(row: Mapping[str, Any] | pd.DataFrame) -> dict[str, Any]:
    """The values of a row, or the columns of a table, as seen from the other system.

    >>> turned({"system": "new", "baseline": "old", "low": 1, "high": 3, "p": 0.01})
    {'system': 'old', 'baseline': 'new', 'low': -3, 'high': -1, 'p': 0.01}
    """
    other = {a: b for names in _SWAPPED for a, b in (names, names[::-1])}
    swapped = {name: row[other.get(name, name)] for name in row}
    return {name: -value if name in _NEGATED else value for name, value in swapped.items()}


def against(row: Any, baseline: str) -> Any:
    """A row from `itertuples`, facing so that this one of its two systems is the baseline."""
    return row if row.baseline == baseline else row._replace(**turned(row._asdict()))


def facing(pairs: pd.DataFrame, order: Sequence[str]) -> pd.DataFrame:
    """The table with each pair facing so that its baseline is the earlier in `order`."""
    places = {system: place for place, system in enumerate(order)}
    is_right = pairs["system"].astype(str).map(places) > pairs["baseline"].astype(str).map(places)
    if is_right.all():
        return pairs
    return pd.concat([pairs[is_right], pd.DataFrame(turned(pairs[~is_right]))]).sort_index()
