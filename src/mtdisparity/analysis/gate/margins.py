"""The size of a loss on each metric's own scale."""

import math

import numpy as np

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.errors import InputError

LARGEST_MARGIN = 0.2
"""Of the metric's scale."""
_USUAL_WIDTHS = (1, 2.5, 5, 10)
"""Times a power of ten: scores run up to 1, 5, 25 or 100, for example."""


def scale_width(analysis: Analysis, metric: str) -> float:
    """The width of the metric's range. That of stored scores is the round number that holds the baseline's.

    The candidates' scores play no part, so that a ruined output can't widen what the gate allows.
    """
    studies = list(analysis.suite.studies.values())
    if known := studies[0].scores[metric].metric.scale:
        return known
    values = np.concatenate([study.scores[metric].segments[study.baseline] for study in studies])
    # Learned metrics overshoot their range on some segments.
    size = float(np.nanquantile(np.abs(values), 0.9)) or 1
    unit = 10.0 ** math.floor(math.log10(size))
    return next(unit * width for width in _USUAL_WIDTHS if unit * width >= size)


def require_sane_margin(analysis: Analysis, margin: float) -> None:
    """Refuse a margin that is no size, or that is plainly not on the first metric's scale."""
    if not 0 <= margin < math.inf:
        raise InputError(f"the margin is the size of a loss, so it must be 0 or more, not {margin:g}")
    if not margin:
        return
    if not analysis.scales:
        raise InputError("the margin is in the first metric's points, but there is no metric; leave it out")
    metric, scale = next(iter(analysis.scales.items()))
    if margin > LARGEST_MARGIN * (width := scale_width(analysis, metric)):
        raise InputError(
            f"a margin of {margin:g} {scale.label} would let almost any loss pass, since {scale.label} has a "
            f"range of about {width:g}; give at most {LARGEST_MARGIN * width:g}, or put the metric that you "
            "meant first"
        )
