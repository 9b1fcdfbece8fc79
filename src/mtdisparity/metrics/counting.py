"""N-gram counts as sacreBLEU defines them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mtdisparity.metrics.base import Lines

# sacreBLEU holds the n-grams of all the references that it is given at once.
SEGMENTS_PER_CALL = 100


def count_with(metric: Any, hypotheses: Lines, references: Sequence[Lines]) -> NDArray[np.int64]:
    """sacreBLEU's counts for each segment, from the method that its own bootstrap uses."""
    rows = []
    for start in range(0, len(hypotheses), SEGMENTS_PER_CALL):
        part = slice(start, start + SEGMENTS_PER_CALL)
        rows += metric._extract_corpus_statistics(hypotheses[part], [lines[part] for lines in references])
    return np.array(rows, dtype=np.int64)


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> NDArray[np.float64]:
    """A quotient that is 0 where the denominator is."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(np.greater(denominator, 0), np.divide(numerator, denominator), 0.0)
