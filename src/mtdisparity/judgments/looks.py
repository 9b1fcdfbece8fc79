"""Where a comparison under a stopping plan stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mtdisparity.stats.stopping import CONTINUE, UNDECIDED, WINNER, Look, interval


@dataclass(frozen=True)
class PairStatus:
    """A pair of systems at its latest look, or at the one that stopped it.

    Votes that came after that look are in none of these figures, so reading them is never a further look.
    """

    judge_kind: str
    system: str
    baseline: str
    planned: int
    """The segments that the last look needs."""
    judged: int = 0
    """How many of them have their votes."""
    unit: str = "segment"
    """Or "block" or "document"."""
    look: int = 0
    """0 before the first, when there are no figures yet."""
    decision: str = CONTINUE
    segments: list[int] = field(default_factory=list)
    """The numbers of those that count, in the order judged."""
    units: int = 0
    wins: int = 0
    losses: int = 0
    human: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    """Like the interval, it allows for the looks and the other systems, and is None without a test."""
    error: float = 0.0
    comparisons: int = 1
    """This and `error` are as in `Look`, and give the interval at any other level."""
    caveat: str = ""
    """A sentence on why false winners may be more frequent than the level says; empty while that holds."""

    @property
    def ties(self) -> int:
        return len(self.segments) - self.wins - self.losses

    def at(self, look: Look, segments: Sequence[int], outcomes: Sequence[int]) -> "PairStatus":
        """This pair at a look that was taken on these segments' outcomes."""
        counted = list(outcomes[: look.segments])
        return replace(
            self,
            look=look.number,
            decision=look.decision,
            segments=list(segments[: look.segments]),
            units=look.units,
            wins=counted.count(1),
            losses=counted.count(-1),
            human=look.human,
            low=look.low,
            high=look.high,
            p=look.p,
            error=look.error,
            comparisons=look.comparisons,
        )

    def at_level(self, alpha: float) -> "PairStatus":
        """The same look at another level. The interval holds there too, wherever judging stopped."""
        if self.human is None or self.low is None:
            return self
        low, high = interval(self.look, self.human, self.error, alpha / self.comparisons)
        otherwise = CONTINUE if self.decision == CONTINUE else UNDECIDED
        return replace(self, low=low, high=high, decision=otherwise if low < 0 < high else WINNER)
