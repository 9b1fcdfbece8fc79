"""A pandas frame as the rows of a table, so that it gets the checks that a file gets."""

import pandas as pd

from mtdisparity.io.tables import Row, Sheet, column_key


def as_sheet(frame: pd.DataFrame) -> Sheet:
    """Its rows are numbered from 1."""
    keys = [column_key(str(column)) for column in frame.columns]
    cells = frame.astype(object).where(frame.notna(), "").to_numpy()
    rows = [
        Row(n, {key: str(cell).strip() for key, cell in zip(keys, row, strict=True)})
        for n, row in enumerate(cells, 1)
    ]
    return Sheet(dict(zip(keys, map(str, frame.columns), strict=True)), rows)
