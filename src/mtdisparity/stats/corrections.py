"""Corrections for many comparisons."""

import numpy as np
from numpy.typing import ArrayLike


def adjust(p_values: ArrayLike, method: str = "holm") -> np.ndarray:
    """Holm's (1979) or Benjamini and Hochberg's (1995) adjusted p-values.

    0.01, 0.04 and 0.03 become 0.03, 0.06 and 0.06 by the first, and 0.03, 0.04 and 0.04 by the second.
    """
    values = np.asarray(p_values, dtype=float)
    order, count = np.argsort(values, kind="stable"), len(values)
    adjusted = np.empty(count)
    if method == "holm":
        adjusted[order] = np.maximum.accumulate(values[order] * np.arange(count, 0, -1))
    else:
        adjusted[order] = np.minimum.accumulate((values[order] * count / np.arange(1, count + 1))[::-1])[::-1]
    return np.minimum(adjusted, 1)
