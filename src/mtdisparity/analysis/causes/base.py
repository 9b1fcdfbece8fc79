"""What a cause provides: a tidy table, a sentence when it fires, and tables for the report."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar, NamedTuple

import pandas as pd

from mtdisparity.analysis.settings import Settings
from mtdisparity.display.tables import Table
from mtdisparity.study.model import Study

SHOWN_ROWS = 5


class Caution(NamedTuple):
    """One short sentence on why a score may mislead."""

    text: str
    systems: tuple[str, ...] = ()
    """The systems that it is about. The verdict gives it only for a pair that includes them all."""
    metric: str = ""
    """The metric that it is about. Empty if it bears on every metric."""
    undermines: str = ""
    """Why a gain by one of these systems is not to be trusted, in a few words. Empty if it still is."""
    evidence: str = ""
    """The name of the report's table that shows it."""
    is_pressing: bool = False
    """Whether the verdict gives it even where room is short."""
    is_spelling: bool = False
    """Whether a gain without spelling has left it behind, and so is not undermined."""


class Cause(ABC):
    """One reason why a score may mislead, as it appears in one study.

    `votes` has a row for each judged segment of each pair of systems, with the judges' `outcome`.
    """

    text_columns: ClassVar[tuple[str, ...]] = ()
    in_verdict: ClassVar[bool] = True
    """Whether its cautions reach the verdict. If not, they are only notes under its table."""

    def __init__(self, study: Study, votes: pd.DataFrame, settings: Settings) -> None:
        self.study, self.votes, self.settings = study, votes, settings

    @cached_property
    def found(self) -> pd.DataFrame:
        """The tidy table, measured once."""
        return self.measure()

    @abstractmethod
    def measure(self) -> pd.DataFrame:
        """The tidy table."""

    def cautions(self) -> Iterator[Caution]:
        """A sentence for each finding, the gravest first."""
        return iter(())

    def tables(self) -> dict[str, Table | None]:
        """The report's tables, by file name. The report unfolds one that a caution points to."""
        return {}
