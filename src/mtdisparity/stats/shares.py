"""Intervals for shares of comparisons, which are not independent: one segment serves many pairs."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Share(NamedTuple):
    n: int
    percent: float
    low: float
    high: float


def share(hits: ArrayLike, segments: ArrayLike, confidence: float = 0.95) -> Share:
    """The share of true values, with Wilson's (1927) interval on Kish's effective sample size.

    With one comparison a segment it is Wilson's own: 8 of 10 is 80%, from 49.0 to 94.3.
    """
    values = np.asarray(hits, dtype=float)
    if not values.size:
        return Share(0, math.nan, math.nan, math.nan)
    clusters = np.unique(np.asarray(segments), return_inverse=True)[1]
    rate = float(values.mean())
    variance = float(np.sum(np.bincount(clusters, values - rate) ** 2)) / values.size**2
    size = min(values.size, rate * (1 - rate) / variance) if variance > 1e-18 else int(clusters.max()) + 1
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (rate + z**2 / (2 * size)) / (1 + z**2 / size)
    reach = z * math.sqrt(rate * (1 - rate) / size + z**2 / (4 * size**2)) / (1 + z**2 / size)
    return Share(values.size, 100 * rate, 100 * max(0, centre - reach), 100 * min(1, centre + reach))


def share_difference(first: Share, second: Share) -> tuple[float, float, float]:
    """`first` less `second`, with Newcombe's (1998) interval: 56/70 less 48/80 is 20, from 5.2 to 33.4."""
    delta = first.percent - second.percent
    below = math.hypot(first.percent - first.low, second.high - second.percent)
    above = math.hypot(first.high - first.percent, second.percent - second.low)
    return delta, delta - below, delta + above
