"""Real outputs, mixed so that no system is better than another, and the product's test of their BLEU."""

from collections.abc import Iterator, Sequence
from itertools import combinations, cycle

import numpy as np
from mtdisparity.stats.halves import Halved, Halves, mean_of
from numpy.random import Generator
from real_studies import in_every_set

from mtdisparity.meta.gains import decide_gain
from mtdisparity.meta.settings import Settings
from mtdisparity.stats.corrections import adjust
from mtdisparity.stats.counts import Statistics
from mtdisparity.study.model import Study
from mtdisparity.suite.units import shared_units

SETTINGS = Settings(draws=2000)
NEAR_TIE = 1
"""In BLEU."""


def near_ties(study: Study) -> list[tuple[str, str]]:
    bleu = study.main_metric.corpus
    return [(a, b) for a, b in combinations(study.order, 2) if abs(bleu(a) - bleu(b)) < NEAR_TIE]


def mixed(study: Study, systems: Sequence[str], choices: np.ndarray) -> Statistics:
    """Of an output that takes each segment from the system that `choices` numbers."""
    scores = study.main_metric
    counts = np.array([scores.counts[system] for system in systems])
    return Statistics(counts[choices, np.arange(study.size)], scores.metric.corpus_score)


def document_coins(studies: Sequence[Study], random: Generator) -> list[np.ndarray]:
    """For each set, 0 or 1 for each segment. A document has the same in every set that translates it."""
    names = sorted({name for study in studies for name in study.documents.names})
    coins = dict(zip(names, random.integers(2, size=len(names)).tolist(), strict=True))
    return [np.array([coins[name] for name in study.documents.names]) for study in studies]


def swapped(
    study: Study, random: Generator, documents: int = 0, unequal: bool = False, by_segment: bool = False
) -> Iterator[float]:
    """The p of near-tied systems that change places in a random half of the documents, or of so many."""
    for pair in cycle(near_ties(study)):
        units = random.permutation(study.units.max() + 1)[study.units]
        if unequal:  # All but 20 documents are joined into three.
            units = np.where(units < 23, units, units % 3)
        rows = np.flatnonzero(units < documents) if documents else np.arange(study.size)
        coins = random.integers(2, size=units.max() + 1)[units]
        tested = rows if by_segment else units[rows]
        halves = SETTINGS.halves(tested)
        ours, theirs = _halve(
            halves, [mixed(study, pair, c).select(rows) for c in (coins, 1 - coins)], tested
        )
        yield decide_gain(halves, [ours], [theirs], 1).p


def many_systems(study: Study, random: Generator) -> Iterator[float]:
    """The smallest corrected p of all pairs, when each document's outputs are dealt anew to the systems."""
    # A corrected p lies far out in the tail, where fewer draws than users get would only bound it.
    halves, count = Settings().halves(study.units), len(study.order)
    while True:
        deals = random.random((count, halves.units)).argsort(axis=0)[:, study.units]
        systems = _halve(halves, [mixed(study, study.order, deal) for deal in deals], study.units)
        yield adjust([decide_gain(halves, [a], [b], 1).p for a, b in combinations(systems, 2)]).min()


def noisy_seeds(study: Study, random: Generator, runs: tuple[int, int], spread: float) -> Iterator[float]:
    """A run takes each document from the best system or the worst, at a rate that depends on its seed.

    `spread` is the standard deviation of that rate's effect, in BLEU.
    """
    bleu = study.main_metric.corpus
    ends, halves = (min(study.order, key=bleu), max(study.order, key=bleu)), SETTINGS.halves(study.units)
    while True:
        rates = random.normal(0.5, spread / (bleu(ends[1]) - bleu(ends[0])), (sum(runs), 1))
        choices = (random.random((sum(runs), halves.units)) < rates).astype(int)[:, study.units]
        found = _halve(halves, [mixed(study, ends, choice) for choice in choices], study.units)
        yield decide_gain(halves, found[: runs[0]], found[runs[0] :], 1).p


def averaged(studies: Sequence[Study], random: Generator, joined: bool = True) -> Iterator[float]:
    """The p of the mean gain, when two systems change places on the same source documents in every set.

    Unless `joined`, each set's documents are taken to be independent of the others'.
    """
    apart = [study.units * len(studies) + place for place, study in enumerate(studies)]
    units = shared_units(studies) if joined else apart
    halves = SETTINGS.halves(np.concatenate(units))
    for pair in cycle(combinations(in_every_set(studies), 2)):
        by_set = [
            _halve(halves, [mixed(study, pair, choices) for choices in (coins, 1 - coins)], own)
            for study, own, coins in zip(studies, units, document_coins(studies, random), strict=True)
        ]
        ours, theirs = map(mean_of, zip(*by_set, strict=True))
        yield decide_gain(halves, [ours], [theirs], 1).p


def _halve(halves: Halves, outputs: Sequence[Statistics], units: np.ndarray) -> list[Halved]:
    return list(halves.score({place: (output, units) for place, output in enumerate(outputs)}).values())
