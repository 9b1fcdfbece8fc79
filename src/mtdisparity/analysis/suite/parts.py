"""Each set's own results, gathered into one table and corrected for their number."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd

from mtdisparity.analysis.gains import corrected
from mtdisparity.analysis.settings import Settings

_SWAPPED = (("system", "baseline"), ("low", "high"), ("units_ahead", "units_behind"), ("wins", "losses"))
_NEGATED = ("gain", "preference", "adjusted", "low", "high")


def stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """With a first column, `set`."""
    filled = {name: table for name, table in tables.items() if len(table)} or tables
    return pd.concat(filled, names=["set"]).reset_index("set").reset_index(drop=True)


def facing(pairs: pd.DataFrame, order: Sequence[str]) -> pd.DataFrame:
    """With each pair turned so that its baseline is the earlier in `order`."""
    places = {system: place for place, system in enumerate(order)}
    turned = pairs.rename(
        columns={a: b for names in _SWAPPED if names[0] in pairs for a, b in (names, names[::-1])}
    )
    turned = turned.assign(**{column: -turned[column] for column in _NEGATED if column in pairs})
    is_right = pairs["system"].map(places) > pairs["baseline"].map(places)
    return pd.concat([pairs[is_right], turned[~is_right]]).sort_index()


def corrected_over_sets(
    tests: pd.DataFrame, measure: str, baselines: Collection[str], settings: Settings
) -> pd.DataFrame:
    """Tests against the baselines, corrected over all sets, and never bolder than in a set's own report."""
    tests = tests[tests["baseline"].isin(baselines) | tests["system"].isin(baselines)]
    over_sets = corrected(tests, [measure], settings)["p_adjusted"]
    return tests.assign(p_adjusted=np.maximum(over_sets, tests["p_adjusted"].astype(float)))
