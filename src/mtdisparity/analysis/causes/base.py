"""What a cause provides: a tidy table, a sentence when it fires, and tables for the report."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import pandas as pd

from mtdisparity.display.tables import Table

if TYPE_CHECKING:
    from mtdisparity.analysis.analysis import Analysis

SHOWN_ROWS = 5


class Caution(NamedTuple):
    """One short sentence on why a score may mislead."""

    text: str
    systems: tuple[str, ...] = ()
    """The verdict gives it when all of these are in the pair that it answers for. Empty for any pair."""
    metric: str = ""
    """Empty if it bears on every metric."""
    undermines: str = ""
    """Why a gain by one of these systems is not to be trusted, in a few words, if it is that grave."""
    evidence: str = ""
    """The name of the report's table that shows it."""


class Cause(ABC):
    """One reason why a score may mislead, as it appears in one study."""

    text_columns: ClassVar[tuple[str, ...]] = ()
    in_verdict: ClassVar[bool] = True
    """False for what is true of a metric whatever the systems. That is said only in the report."""

    def __init__(self, analysis: "Analysis", name: str) -> None:
        self.analysis, self.study, self.name = analysis, analysis.study, name

    @cached_property
    def found(self) -> pd.DataFrame:
        return self.analysis.read(self.name) if self.analysis.folder else self.measure()

    @abstractmethod
    def measure(self) -> pd.DataFrame:
        """The tidy table."""

    def cautions(self) -> Iterator[Caution]:
        """From `found`, the gravest first."""
        return iter(())

    def tables(self) -> dict[str, Table | None]:
        """From `found`, by file name. The report unfolds the first when the cause fires."""
        return {}
