"""Real ratings, dealt anew so that no system is better than another, and the product's test of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from equal_outputs import Told
from numpy.random import Generator

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.preferences import decide_preference
from mtdisparity.judgments.aggregate import by_comparison
from mtdisparity.stats.corrections import adjust
from mtdisparity.study.model import Study

ALPHA = 0.05


class Redealing:
    """Who rated what stays as it was. A judge's scores for one output's document become those that they gave
    to a random one, as long or longer. This keeps each judge's severity, and the way that a document's scores
    rise and fall together.
    """

    def __init__(self, study: Study, told: Told) -> None:
        analysis = Analysis(told(study))
        votes = analysis.segment_votes
        self.ballots = dict(analysis.judged_pairs[""].ballots(votes, analysis.study.units_of))
        self._rows = {pair: votes["segment"].to_numpy()[of] - 1 for pair, of in by_comparison(votes).items()}
        self._study, self._places = study, {name: place for place, name in enumerate(study.order)}

        ratings = pd.DataFrame(r for r in study.judgments.ratings if r.system in study.systems)
        rows = ratings["segment"].to_numpy() - 1
        groups = ratings.groupby(["judge", "system", study.units[rows]]).indices.values()
        judge = pd.factorize(ratings["judge"], sort=True)[0]
        # In this order, the groups that may stand in for one follow each other.
        groups = sorted(groups, key=lambda group: (judge[group[0]], len(group)))
        judges, self._lengths = np.array([(judge[group[0]], len(group)) for group in groups]).T
        keys, order = judges * (self._lengths.max() + 1) + self._lengths, np.concatenate(groups)
        self._stand_ins = np.searchsorted(keys, keys), np.searchsorted(judges, judges, side="right")
        self._scores = (ratings["score"] * ratings["direction"]).to_numpy()[order]
        self._outputs = (ratings["system"].map(self._places).to_numpy() * study.size + rows)[order]

    def deal(self, random: Generator) -> Callable[[tuple], float]:
        """The p of any pair, in one new deal."""
        starts, shape = np.cumsum(self._lengths) - self._lengths, (len(self._places), self._study.size)
        moves = np.repeat(starts[random.integers(*self._stand_ins)] - starts, self._lengths)
        scores = self._scores[np.arange(len(moves)) + moves]
        totals, counts = (np.bincount(self._outputs, weights, np.prod(shape)) for weights in (scores, None))
        means = (totals / np.maximum(counts, 1)).reshape(shape)

        def p(pair: tuple) -> float:
            ours, theirs = (means[self._places[name], self._rows[pair]] for name in pair[1:])
            outcomes = np.sign(np.round(ours - theirs, 9)).astype(int)
            return decide_preference([replace(self.ballots[pair], outcomes=outcomes)], ALPHA)["p"]

        return p


def redealt(studies: Sequence[Study], told: Told, random: Generator) -> Iterator[float]:
    """The p of a random pair, in each deal. NaN where there is no test."""
    pairs = [(one, pair) for one in (Redealing(study, told) for study in studies) for pair in one.ballots]
    while True:
        ratings, pair = pairs[random.integers(len(pairs))]
        yield ratings.deal(random)(pair)


def many_systems(study: Study, told: Told, random: Generator) -> Iterator[float]:
    """The smallest corrected p against a random baseline, in each deal."""
    ratings = Redealing(study, told)
    while True:
        p, baseline = ratings.deal(random), random.choice(study.order)
        yield np.nanmin(adjust([p(pair) for pair in ratings.ballots if baseline in pair[1:]]))
