"""Would people agree? The chance that they rank one system above another, from chrF's wins and losses.

benchmarks/forecast.py fits the rule on WMT's campaigns of 2020 to 2023, and checks it on WMT24.
"""

from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mtdisparity.analysis.errors import flagged
from mtdisparity.checks.registry import BROKEN
from mtdisparity.metrics.chrf import Chrf
from mtdisparity.metrics.scores import Scores
from mtdisparity.study.model import Study

SLOPE, STRETCH = 1.06, 10
FEWEST_SEGMENTS = 50
MOST_BROKEN = 0.05
"""Of a system's outputs."""
METRIC = "chrf"
_CHRF = Chrf(METRIC)
_FLAWS = {"in the wrong script": ("wrong_script",), "broken": BROKEN}


def chance(net_wins: ArrayLike, slope: float = SLOPE) -> np.ndarray:
    """`net_wins` is the share of segments that a system wins by chrF, less the share that it loses."""
    return 1 / (1 + np.exp(-slope * np.arcsinh(STRETCH * np.asarray(net_wins))))


def forecast(study: Study) -> pd.DataFrame:
    """A row for each pair. Where the rule is known to fail, `withheld` says why, and `chance` is empty."""
    chrf = _segment_chrf(study)
    flaws = {system: _flaw(study, system) for system in study.order}
    # A stored metric is taken to be a neural one, as nearly all are.
    neural = {
        scores: {system: scores_of.direction * study.mean_score(scores, system) for system in study.order}
        for scores, scores_of in study.scores.items()
        if scores_of.metric.costly or not scores_of.metric.reads
    }
    rows = []
    for baseline, system in combinations(study.order, 2):
        net = float(np.sign(np.round(chrf[system] - chrf[baseline], 6)).mean()) if chrf else np.nan
        opposed = [name for name, merit in neural.items() if (merit[system] - merit[baseline]) * net < 0]
        reasons = [
            "it needs a reference" if not chrf else "",
            f"it needs {FEWEST_SEGMENTS} segments or more" if study.size < FEWEST_SEGMENTS else "",
            flaws[system] or flaws[baseline],
            "one side was tuned for chrF, which it rests on"
            if study.flattered(_CHRF.name, system, baseline)
            else "",
            *(f"{study.scores[name].label} disagrees with chrF, which it rests on" for name in opposed),
        ]
        withheld = next(filter(None, reasons), "")
        rows.append((system, baseline, np.nan if withheld else float(chance(net)), net, withheld))
    return pd.DataFrame(rows, columns=["system", "baseline", "chance", "net_wins", "withheld"])


def _segment_chrf(study: Study) -> dict[str, np.ndarray]:
    """For each system, the mean of its runs. Nothing without a reference."""
    if not any(map(any, study.references)) or len(study.order) < 2:
        return {}
    own: Scores | None = study.scores.get(_CHRF.name)
    by_run = (
        own.segments if own else {run: _CHRF.segment_scores(n) for run, n in _CHRF.count(study.texts).items()}
    )
    return {system: np.mean([by_run[run] for run in study.runs(system)], axis=0) for system in study.order}


def _flaw(study: Study, system: str) -> str:
    if reason := study.distrust(_CHRF.name, system):
        return reason
    shares = {words: flagged(study, system, checks).mean() for words, checks in _FLAWS.items()}
    flaws = (
        f"{share:.0%} of the outputs of {study.label(system)} are {words}"
        for words, share in shares.items()
        if share >= MOST_BROKEN
    )
    return next(flaws, "")
