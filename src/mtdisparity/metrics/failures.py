"""Segments on which a metric failed for some system. They are left out for all systems."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from mtdisparity.errors import Distrust

LeftOut = Mapping[int, Mapping[str, float]]
"""By the segment's index, each system's own score there, which is NaN where the metric failed."""
MANY_FAILED = 0.1
"""A larger share of the segments sets the metric aside."""


def failure_warnings(name: str, label: str, left_out: LeftOut, scored: int) -> Iterator[str]:
    """`scored` is the number of segments that remain."""
    if not left_out:
        return
    failed = Counter(system for row in left_out.values() for system in row if math.isnan(row[system]))
    total = scored + len(left_out)
    reason = f"{label} failed on {len(left_out):,} of {total:,} segments"
    whose = ", ".join(f"{count:,} for {system}" for system, count in failed.most_common())
    text = f"{reason} ({whose}; the first is line {min(left_out) + 1}), which are left out for all systems"
    yield Distrust(text, reason, metrics=[name]) if len(left_out) > MANY_FAILED * total else text
