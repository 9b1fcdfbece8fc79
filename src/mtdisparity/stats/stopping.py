"""Stopping a comparison as soon as it is settled, with no more false winners than a single test finds.

The rule looks after each eighth of a planned sample. A winner must pass O'Brien and Fleming's (1979) bound,
and a lead too small to catch up ends the comparison as undecided. The bound takes no credit for that second
kind of stop, so going on after "undecided" does not raise the rate of false winners.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

LOOKS = 8
CONTINUE, WINNER, UNDECIDED = "continue", "winner", "undecided"
POWER = 0.8
# The integrals below lose their precision beyond this constant, whose level is about 1e-15.
_LARGEST_CONSTANT = 8.0
_NODES = 32


class Look(NamedTuple):
    """What the rule makes of the first `segments` outcomes. HUMAN and its interval run from -100 to 100."""

    number: int
    decision: str
    segments: int
    units: int
    human: float
    low: float | None
    high: float | None
    """None if there is no test: there is one unit, or none leans either way."""
    z: float
    error: float
    """The standard error of HUMAN, if the systems are equal."""
    comparisons: int

    @property
    def p(self) -> float | None:
        """The smallest level at which this look would have found a winner (Jennison and Turnbull, 1989)."""
        if self.low is None:
            return None
        return min(1.0, self.comparisons * false_alarm_rate(self.z * math.sqrt(self.number / LOOKS)))


def look_sizes(planned: int) -> list[int]:
    """How many segments each look needs: 38, 75, 113, ... of 300."""
    return [math.ceil(planned * number / LOOKS) for number in range(1, LOOKS + 1)]


def take_looks(
    outcomes: ArrayLike,
    planned: int,
    units: ArrayLike | None = None,
    alpha: float = 0.05,
    comparisons: int = 1,
) -> Iterator[Look]:
    """The looks that these outcomes allow, up to the first that stops.

    `outcomes` are +1, -1 or 0 for each segment, in the order judged, and `units` name their documents or
    blocks. Without `units`, the segments are taken to be independent.
    """
    for number, size in enumerate(look_sizes(planned), 1):
        if size > np.size(outcomes):
            return
        yield (look := take_look(number, outcomes, planned, units, alpha, comparisons))
        if look.decision != CONTINUE:
            return


def take_look(
    number: int,
    outcomes: ArrayLike,
    planned: int,
    units: ArrayLike | None = None,
    alpha: float = 0.05,
    comparisons: int = 1,
) -> Look:
    """One look, whatever the earlier ones said. The `comparisons` of a campaign share `alpha` equally."""
    size = look_sizes(planned)[number - 1]
    leads = np.asarray(outcomes, dtype=float)[:size]
    if units is not None:
        leads = np.bincount(np.unique(np.asarray(units)[:size], return_inverse=True)[1], leads)
    lead, spread = float(leads.sum()), math.sqrt(np.square(leads).sum())
    z, human, error = abs(lead) / spread if spread else 0.0, 100 * lead / size, 100 * spread / size
    decision = UNDECIDED if number == LOOKS or z < _hopeless_below(number) else CONTINUE
    look = Look(number, decision, size, len(leads), human, None, None, z, error, comparisons)
    if len(leads) < 2 or not spread:
        return look
    low, high = interval(number, human, error, alpha / comparisons)
    return look._replace(decision=decision if low < 0 < high else WINNER, low=low, high=high)


def interval(number: int, human: float, error: float, alpha: float) -> tuple[float, float]:
    """HUMAN's interval at this look. It leaves out 0 just when z passes the look's bound."""
    reach = bound_constant(alpha) * math.sqrt(LOOKS / number) * error
    return max(-100.0, human - reach), min(100.0, human + reach)


@cache
def bound_constant(alpha: float) -> float:
    """The last look's bound on z: 2.072 at 5%. Look k's is sqrt(8 / k) times as high."""
    return -_solve(lambda lower: false_alarm_rate(-lower) / 2, alpha / 2, NormalDist().inv_cdf(alpha / 2))


def false_alarm_rate(constant: float) -> float:
    """The chance that equal systems pass the bound with this constant at any look."""
    return 2 * _chance_of_winning(min(constant, _LARGEST_CONSTANT), 0, gives_up=False)


@cache
def detectable_z(alpha: float) -> float:
    """The z that the whole sample must be heading for, if the better system is to win 80% of the time."""
    constant = bound_constant(alpha)
    return _solve(lambda z: _chance_of_winning(constant, z, gives_up=True), POWER, constant + 1)


def _solve(chance: Callable[[float], float], wanted: float, start: float) -> float:
    """Where a rising chance is the one wanted. As a normal quantile, each of ours has a slope of about 1."""
    quantile, place = NormalDist().inv_cdf, start
    for _ in range(100):
        step = quantile(wanted) - quantile(chance(place))
        place += step
        if abs(step) < 1e-9:
            break
    return place


def _hopeless_below(number: int) -> float:
    return 0.3 * number - 0.8


def _chance_of_winning(constant: float, final_z: float, gives_up: bool) -> float:
    """The chance of passing the upper bound, by the recursion of Armitage, McPherson and Rowe (1969).

    z x sqrt(look) is a walk with a standard normal step for each look, and the bound on it is flat.
    """
    edge, drift = constant * math.sqrt(LOOKS), final_z / math.sqrt(LOOKS)
    nodes, weights = _quadrature()
    places, chances, won = np.zeros(1), np.ones(1), 0.0
    for number in range(1, LOOKS + 1):
        tails = [math.erfc(gap / math.sqrt(2)) / 2 for gap in (edge - places - drift).tolist()]
        won += float((chances * tails).sum())
        # The walks that go on lie between the hopeless and the bound, on either side of 0.
        inner = min(edge, max(0, _hopeless_below(number)) * math.sqrt(number)) if gives_up else 0
        above = inner + (edge - inner) * (nodes + 1) / 2
        reached = np.concatenate([-above, above])
        steps = np.exp(-np.square(reached[:, None] - places - drift) / 2) / math.sqrt(2 * math.pi)
        places, chances = reached, (steps * chances).sum(axis=1) * np.tile(weights, 2) * (edge - inner) / 2
    return won


@cache
def _quadrature() -> tuple[np.ndarray, np.ndarray]:
    return np.polynomial.legendre.leggauss(_NODES)
