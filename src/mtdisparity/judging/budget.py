"""How many segments a number of votes pays for, and how small a difference they can find."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import NormalDist

import numpy as np

from mtdisparity.judging.drawing import sampled_segment
from mtdisparity.judging.questions import questions_of
from mtdisparity.judging.sample import Design, Sample, SampledSegment
from mtdisparity.stats.stopping import POWER, bound_constant, detectable_z
from mtdisparity.study.model import BLOCK, Study

# What must be assumed before anyone has voted: how often one of two outputs is preferred, and how votes
# within a document or a block correlate. All are WMT24's means, as benchmarks/stopping.py prints them.
DECIDED_SHARE = 0.9
WITHIN_DOCUMENTS, WITHIN_BLOCKS = 0.3, 0.04


def affordable(
    study: Study, design: Design, systems: Sequence[str], order: Iterable[int]
) -> list[SampledSegment]:
    """The segments that the design's budget pays for, after its checks. Identical outputs cost nothing."""
    left, segments = (design.budget or 0) - _checks(design), []
    for rank, number in enumerate(order):
        segment = sampled_segment(study, number, [study.baseline, *systems])
        left -= len(questions_of(segment, systems, study.baseline)) * design.votes_wanted(rank, design.judges)
        if left < 0:
            break
        segments.append(segment)
    return segments


def cost(sample: Sample) -> int:
    """The answers that the whole sample takes."""
    design = sample.design
    return _checks(design) + sum(
        len(questions_of(segment, sample.systems, sample.baseline)) * design.votes_wanted(rank, design.judges)
        for rank, segment in enumerate(sample.segments)
    )


def has_votes_to_spare(sample: Sample) -> bool:
    """Whether the test set ran out before the budget did."""
    design = sample.design
    dearest_segment = len(sample.systems) * (design.votes_wanted(0, design.judges) + 1)
    return (design.budget or 0) - cost(sample) >= dearest_segment


def smallest_lead(sizes: Sequence[int], unit: str, alpha: float, stop_early: bool = True) -> float | None:
    """The wins less losses per vote that are found four times in five, by units with so many votes each."""
    correlation = WITHIN_BLOCKS if unit == BLOCK else WITHIN_DOCUMENTS
    quantile, votes = NormalDist().inv_cdf, np.asarray(sizes)
    bound = bound_constant(alpha) if stop_early else quantile(1 - alpha / 2)
    allowance = detectable_z(alpha) - bound if stop_early else quantile(POWER)
    leads = np.linspace(0, DECIDED_SHARE, 901)
    variance = (DECIDED_SHARE - leads**2) * (votes * (1 + (votes - 1) * correlation)).sum()
    # z divides by the units' squared leads, which hold the true lead as well as the noise.
    divisor = np.sqrt(variance + leads**2 * np.square(votes).sum())
    found = leads[leads * votes.sum() >= bound * divisor + allowance * np.sqrt(variance)]
    return float(found[0]) if found.size else None


def _checks(design: Design) -> int:
    return design.judges * (design.damaged_checks + design.repeated_checks)


def detectable_in(sample: Sample) -> float | None:
    """The smallest HUMAN that is found four times in five, for the system that needs the largest.

    None if no lead would be large enough.
    """
    design, segments = sample.design, sample.segments
    asked = [
        Counter(s.unit for s in segments if s.outputs[system] != s.outputs[sample.baseline])
        for system in sample.systems
    ]
    asked, found = [sizes for sizes in asked if sizes], []
    for sizes in asked:
        alpha = design.alpha / len(asked)
        if lead := smallest_lead(list(sizes.values()), sample.unit, alpha, design.stop_early):
            found.append(100 * lead * sizes.total() / len(segments))
    return max(found, default=None)
