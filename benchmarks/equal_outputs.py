"""Real outputs, mixed so that no system is better than another, and the product's test of their scores.

Outputs are always mixed by the true documents. `told` is the study as the test gets it, which may lack them.
Each function yields a p for each trial, without end.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, cycle

import numpy as np
from numpy.random import Generator
from real_studies import in_every_set

from mtdisparity.analysis.gains import decide_gain
from mtdisparity.analysis.shared_units import shared_units
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.corrections import adjust
from mtdisparity.stats.counts import Statistics
from mtdisparity.stats.jackknife import Jackknife, jackknife, mean_over_sets
from mtdisparity.study.model import Study

NEAR_TIE = 1
"""In points of the metric."""

Told = Callable[[Study], Study]


def near_ties(study: Study, metric: str = "bleu") -> list[tuple[str, str]]:
    score = study.scores[metric].corpus
    return [(a, b) for a, b in combinations(study.order, 2) if abs(score(a) - score(b)) < NEAR_TIE]


def document_coins(studies: Sequence[Study], random: Generator) -> list[np.ndarray]:
    """For each set, 0 or 1 for each segment. A document has the same in every set that translates it."""
    names = sorted({name for study in studies for name in study.documents.names})
    coins = dict(zip(names, random.integers(2, size=len(names)).tolist(), strict=True))
    return [np.array([coins[name] for name in study.documents.names]) for study in studies]


def swapped(studies: Sequence[Study], metric: str, told: Told, random: Generator) -> Iterator[float]:
    """Two near-tied systems change places in a random half of the documents."""
    pairs = [(study, told(study).units, pair) for study in studies for pair in near_ties(study, metric)]
    while True:
        study, units, pair = pairs[random.integers(len(pairs))]
        (coins,) = document_coins([study], random)
        ours, theirs = _mixed(study.scores[metric], pair, [coins, 1 - coins], units)
        yield decide_gain([ours], [theirs], 1).p


def many_systems(study: Study, metric: str, told: Told, random: Generator) -> Iterator[float]:
    """Each document's outputs are dealt anew to all systems. The p is the smallest against the baseline."""
    units = told(study).units
    while True:
        deals = random.random((len(study.order), study.units.max() + 1)).argsort(axis=0)[:, study.units]
        baseline, *others = _mixed(study.scores[metric], study.order, deals, units)
        yield adjust([decide_gain([other], [baseline], 1).p for other in others]).min()


def averaged(studies: Sequence[Study], metric: str, told: Told, random: Generator) -> Iterator[float]:
    """Two systems change places on the same source documents in every set. The p is of the mean gain."""
    units = shared_units(list(map(told, studies)))
    for pair in cycle(combinations(in_every_set(studies), 2)):
        by_set = [
            _mixed(study.scores[metric], pair, [coins, 1 - coins], own)
            for study, own, coins in zip(studies, units, document_coins(studies, random), strict=True)
        ]
        ours, theirs = map(mean_over_sets, zip(*by_set, strict=True))
        yield decide_gain([ours], [theirs], 1).p


def noisy_seeds(
    study: Study, runs: tuple[int, int], spread: float, told: Told, random: Generator
) -> Iterator[float]:
    """A run takes each document from the best system or the worst, at a rate that depends on its seed.

    `spread` is the standard deviation of that rate's effect, in BLEU.
    """
    bleu, units = study.scores["bleu"], told(study).units
    ends = min(study.order, key=bleu.corpus), max(study.order, key=bleu.corpus)
    while True:
        rates = random.normal(0.5, spread / (bleu.corpus(ends[1]) - bleu.corpus(ends[0])), (sum(runs), 1))
        choices = (random.random((sum(runs), study.units.max() + 1)) < rates).astype(int)[:, study.units]
        found = _mixed(bleu, ends, choices, units)
        yield decide_gain(found[: runs[0]], found[runs[0] :], 1).p


def _mixed(
    scores: Scores, systems: Sequence[str], outputs: Sequence[np.ndarray], units: np.ndarray
) -> list[Jackknife]:
    """Of each output. An output says, for each segment, which of the systems it is taken from."""
    counts, rows = np.array([scores.counts[system] for system in systems]), np.arange(len(units))
    return [jackknife(Statistics(counts[one, rows], scores.metric.corpus_score), units) for one in outputs]
