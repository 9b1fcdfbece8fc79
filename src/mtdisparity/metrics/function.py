"""A Python function as a metric."""

import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real

from mtdisparity.errors import InputError
from mtdisparity.io.checksums import digest
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.costly import CostlyMetric, Item, Results
from mtdisparity.metrics.segment_cache import Result

_BY_NAME = ("source", "references")


@dataclass(frozen=True)
class Function(CostlyMetric):
    """Calls `function(output, reference)` for each distinct output of a segment.

    A parameter called `source` gets the source, and one called `references` all of the segment's.
    It returns None or NaN where it fails.
    """

    function: Callable[..., float] = field(default=len, repr=False)
    lower_is_better: bool = False
    version: str = ""
    """With one, its scores are cached under that and its name. We cannot see when a function changes."""

    scale = None

    def __post_init__(self) -> None:
        if not 1 <= len(self._roles) == len(set(self._roles)):
            raise InputError(
                f"the metric {self.name} must take (output, reference), and may take `source` too"
            )

    @property
    def reads(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(
            dict.fromkeys("source" if role == "source" else "references" for role in self._roles[1:])
        )

    @property
    def direction(self) -> int:
        return -1 if self.lower_is_better else 1

    def cache_version(self) -> str | None:
        return f"function-{digest([self.name, self.version])[:16]}" if self.version else None

    def measure_items(self, items: Sequence[Item]) -> Results:
        return ((item, Result(self._measure(item))) for item in items)

    def signatures(self, texts: Texts) -> dict[str, str]:
        return {self.name: "a function|mean of segments"}

    @cached_property
    def _roles(self) -> list[str]:
        """What each parameter that has no default is given."""
        parameters = inspect.signature(self.function).parameters.values()
        names = [p.name for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
        return (["output"] if names else []) + [
            name if name in _BY_NAME else "reference" for name in names[1:]
        ]

    def _measure(self, item: Item) -> float:
        given = item._asdict() | {"reference": next(iter(item.references), "")}
        if (score := self.function(*(given[role] for role in self._roles))) is None:
            return math.nan
        if not isinstance(score, Real):
            raise InputError(
                f"the metric {self.name} gave {score!r:.60} on segment {item.segment}; return one number"
            )
        return float(score)
