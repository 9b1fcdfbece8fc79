"""A caller's frames and series. Pandas is slow to import, and is loaded already if there are any."""

import sys
from typing import TYPE_CHECKING, TypeGuard

from mtdisparity.io.tables import Row, Sheet, column_key

if TYPE_CHECKING:
    import pandas as pd


def is_frame(given: object) -> TypeGuard["pd.DataFrame"]:
    return "pandas" in sys.modules and isinstance(given, sys.modules["pandas"].DataFrame)


def is_series(given: object) -> TypeGuard["pd.Series"]:
    return "pandas" in sys.modules and isinstance(given, sys.modules["pandas"].Series)


def as_sheet(frame: "pd.DataFrame") -> Sheet:
    """The frame as the rows of a table, numbered from 1, so that it gets the checks that a file gets."""
    keys = [column_key(str(column)) for column in frame.columns]
    cells = frame.astype(object).where(frame.notna(), "").to_numpy()
    rows = [
        Row(n, {key: str(cell).strip() for key, cell in zip(keys, row, strict=True)})
        for n, row in enumerate(cells, 1)
    ]
    return Sheet(dict(zip(keys, map(str, frame.columns), strict=True)), rows)
