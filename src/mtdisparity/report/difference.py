"""A tested difference between two systems, under a metric or under the votes, and its wording."""

from typing import Any, NamedTuple

from mtdisparity.display.tables import Cell
from mtdisparity.display.wording import p_equals, p_value, signed, with_interval
from mtdisparity.judgments.votes import HUMAN, MODEL

ROUNDING = 0.005
"""The least change that shows in two decimals."""


class Difference(NamedTuple):
    """A tested difference between two systems. Its figures are positive where `system` is the better."""

    system: str
    baseline: str
    measure: str
    """A metric's label, or what the votes are called."""
    decimals: int
    direction: int
    plain: float
    gain: float
    """What was tested. It differs from `plain` only where HUMAN allows for who rated what."""
    low: float
    high: float
    significance: int
    is_tested: bool
    """False on one unit, and where ratings name no judge or each system has judges of its own."""
    row: Any
    """Its row of the tidy table, facing the same way."""

    @property
    def by(self) -> str:
        """The kind of part that it is of, such as a domain or a set, for a row of a breakdown."""
        return self.row.by

    @property
    def group(self) -> str:
        """The name of that part."""
        return self.row.group

    @property
    def outcome(self) -> int:
        """+1 or -1 if it is significant after correction, and otherwise 0."""
        return int(self.significance / 2)

    @property
    def kind(self) -> str:
        """The kind of judge; empty under a metric."""
        return getattr(self.row, "judge_kind", "")

    @property
    def judges(self) -> str:
        return "people" if self.kind == HUMAN else "a model"

    @property
    def evidence(self) -> str:
        """What a sentence says that it rests on."""
        return f"{self.judges}'s votes" if self.kind else self.measure

    @property
    def is_reversed_by_judge(self) -> bool:
        """Whether it is significant, and yet would have the other sign without one of the judges."""
        return bool(self.kind and self.outcome and self.row.reversed_by_judge)

    @property
    def is_adjusted(self) -> bool:
        """Whether allowing for the judges changes the figure. The interval is then the adjusted one's."""
        return abs(self.gain - self.plain) >= ROUNDING

    @property
    def change(self) -> str:
        """In the metric's own score, so that a fall in TER is negative."""
        return signed(self.direction * self.plain, self.decimals)

    @property
    def tested_change(self) -> str:
        return signed(self.direction * self.gain, self.decimals)

    @property
    def tested_measure(self) -> str:
        """The name of `tested_change` and of the interval."""
        if self.kind == MODEL:
            return self.evidence
        return f"adjusted {self.measure}" if self.is_adjusted else self.measure

    @property
    def estimate(self) -> str:
        """The change that was tested, with its interval."""
        bounds = (self.low, self.high) if self.direction > 0 else (-self.high, -self.low)
        return with_interval(self.direction * self.gain, *bounds, self.decimals, sign=True)

    @property
    def figures(self) -> str:
        if self.is_adjusted:
            return f"{self.measure} {self.change}, or {self.estimate} allowing for who rated what"
        return f"{self.measure} {self.estimate}" + (" (lower is better)" if self.direction < 0 else "")

    @property
    def p(self) -> str:
        """Corrected, for a table. Empty where no test is possible."""
        return "" if not self.is_tested else p_value(self.row.p_adjusted)

    @property
    def test_result(self) -> str:
        if not self.is_tested:
            return "not tested"
        p = p_equals(self.row.p_adjusted)
        if abs(self.significance) == 1:
            return f"significant by itself, but not after correcting for the many pairs compared ({p})"
        if p != p_equals(self.row.p):
            p = f"corrected {p}"
        return f"{'significant' if self.significance else 'not significant'} ({p})"

    @property
    def finding(self) -> str:
        """The figures and the test's result, as a clause."""
        figures = self.figures
        if self.kind == MODEL:
            figures = f"{self.evidence} give{figures.removeprefix(self.measure)}"
        return f"{figures}: {self.test_result}"

    def cell(self, **traits: Any) -> Cell:
        return Cell(self.estimate, significance=self.significance, **traits)
