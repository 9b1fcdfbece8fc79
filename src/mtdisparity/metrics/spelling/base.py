"""What a kind of difference in spelling provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mtdisparity.metrics.base import Lines


class Finding(NamedTuple):
    """Something in one text that no finished translation has."""

    text: int
    """Its place among the outputs and then the references."""
    fault: str
    """What follows the text's name in a sentence."""
    share: float
    """Of its lines."""


class Removal(NamedTuple):
    outputs: list[Lines]
    references: list[Lines]
    findings: Sequence[Finding] = ()


@dataclass(frozen=True)
class Kind(ABC):
    """One way in which two texts may differ while their words are the same."""

    name: str
    """As it follows "without" in a sentence."""

    @abstractmethod
    def remove(self, outputs: Sequence[Lines], references: Sequence[Lines]) -> Removal:
        """The same texts without it."""

    def example(self, ours: Lines, theirs: Lines) -> tuple[str, str] | None:
        """What one text writes, and what the other has in its place, unless a finding says so."""
        return None
