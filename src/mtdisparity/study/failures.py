"""Keeping a system from gaining by a metric's failures.

Segments where a metric failed are left out, and they may be a system's worst. So the test against the
baseline is made again with the worst score for each failure. If the answer changes, the metric is set aside.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from mtdisparity.errors import Distrust
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.counts import Statistics
from mtdisparity.stats.jackknife import jackknife

if TYPE_CHECKING:
    from mtdisparity.study.model import Study


def decisive_failures(study: "Study") -> Iterator[Distrust]:
    baselines = dict.fromkeys([study.baseline, *study.specification.analysis.other_baselines])
    pairs = [(name, base) for base in baselines for name in study.order[1:] if name != base]
    for scores in (found for found in study.scores.values() if found.left_out):
        for pair in pairs:
            for system, rival in (pair, pair[::-1]):
                if _gains_by_failures(study, scores, system, rival, len(pairs)):
                    label = study.label(system)
                    reason = f"the outputs of {label} that {scores.label} failed on could change the answer"
                    change = f"with the worst score there, {label} does worse against {study.label(rival)}"
                    yield Distrust(f"{reason}: {change}", reason, study.runs(pair[0]), [scores.name])


def _gains_by_failures(study: "Study", scores: Scores, system: str, rival: str, tests: int) -> bool:
    ours, theirs = (_merits(scores, study.runs(name)) for name in (system, rival))
    shared = ~np.isnan(scores.segments[system])
    failed = np.isnan(ours).any(axis=0) & ~np.isnan(theirs).any(axis=0)
    if not (shared.any() and failed.any()):
        return False
    known = scores.metric.worst
    worst = np.nanmin(_merits(scores, list(scores.segments))) if known is None else scores.direction * known
    gains = np.where(np.isnan(ours), worst, ours).mean(axis=0) - theirs.mean(axis=0)
    alpha = 1 - study.specification.human.confidence

    def outcomes(chosen: np.ndarray) -> np.ndarray:
        """1, 0 or -1, at each end of the levels that a correction for several tests may ask for."""
        rows = np.flatnonzero(chosen)
        counts = Statistics(np.column_stack([gains[rows], np.ones(len(rows))]), scores.metric.corpus_score)
        test = jackknife(counts, study.units_of(rows)).test()
        return np.sign(test.gain) * (test.p < np.array([alpha, alpha / tests]))

    return bool((outcomes(shared | failed) < outcomes(shared)).any())


def _merits(scores: Scores, runs: Sequence[str]) -> np.ndarray:
    """Each run's own scores, with those of the segments left out. Higher is better."""
    table = np.array([scores.segments[run] for run in runs])
    for index, row in scores.left_out.items():
        table[:, index] = [row[run] for run in runs]
    return scores.direction * table
