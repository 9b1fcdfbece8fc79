"""One pair's judged segments, with who judged each: what the test of HUMAN is made from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from mtdisparity.analysis.raters import Raters, RatingDesign
from mtdisparity.judgments.aggregate import COMPARISON, by_comparison, segment_scores
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.judgments.votes import SCORE_DIFFERENCE, STAND_INS
from mtdisparity.stats.jackknife import Jackknife, degrees_of_freedom
from mtdisparity.stats.judges import JudgeRegression
from mtdisparity.study.model import DOCUMENT, Study

_FEWEST_STRETCHES = 8
_ENOUGH_FREEDOM = 20
"""From here on, Student's t hardly changes."""

Pair = tuple[str, str, str]
"""A kind of judge, a system and its baseline."""


@dataclass(frozen=True)
class Ballots:
    """One pair's judged segments in one test set, in file order."""

    outcomes: np.ndarray
    units: np.ndarray
    design: RatingDesign
    cast: np.ndarray
    """A row for each vote that a judge cast on both outputs: its place in `outcomes`, the judge, the vote."""
    margin: int
    names_no_judge: bool
    has_documents: bool

    @property
    def has_two_raters(self) -> bool:
        return bool(self._shares.size)

    def jackknife(self) -> Jackknife:
        """The jackknife of HUMAN, adjusted for who rated what."""
        fit, design = self._fit, self.design
        units, places, sizes = np.unique(self.units, return_inverse=True, return_counts=True)
        shares, alone = sizes / len(places), np.bincount(places, self.outcomes) / sizes
        rows = fit.grouped(_rows_by(design.units))
        found = Jackknife(fit.constant, units, shares, fit.without_each(rows), fit.without_each_vote(), alone)
        if self.has_two_raters and (freedom := fit.freedom(rows)) < min(
            degrees_of_freedom(shares) / 3, _ENOUGH_FREEDOM
        ):
            found = replace(found, most_freedom=freedom)
        # Raters are mostly dealt whole documents, so a change of raters hints at where one ends.
        if self.has_documents or design.stretches[-1] < _FEWEST_STRETCHES:
            return found
        return replace(found, by_judges=fit.without_each(fit.grouped(_rows_by(design.stretches))))

    def without_each_judge(self) -> list[float]:
        """How HUMAN changes without the segments that a judge rated, or without the votes that they cast."""
        rated = self._fit.grouped([np.flatnonzero(rows) for rows in self.design.rated.T])
        changes = list(self._fit.without_each(rated))
        (places, judges, votes), size = self.cast.T, len(self.outcomes)
        for judge in np.unique(judges):
            others = judges != judge
            sums = np.bincount(places[others], votes[others], size)
            has_others, has_own = (np.bincount(places[of], minlength=size) > 0 for of in (others, ~others))
            outcomes = np.where(has_own, np.sign(sums) * (np.abs(sums) >= self.margin), self.outcomes)
            if others.any() or self.design.judges:
                changes.append(100 * (outcomes[has_others | ~has_own].mean() - self.outcomes.mean()))
        return changes

    @cached_property
    def _shares(self) -> np.ndarray:
        """Without the judges who always rated both outputs."""
        return self.design.shares[:, np.abs(self.design.shares).sum(axis=0) > 1e-9]

    @cached_property
    def _fit(self) -> JudgeRegression:
        return JudgeRegression(100.0 * self.outcomes, self.design.rows, self._shares)


class JudgedPairs:
    """A study's votes and ratings, arranged so that the ballots of any pair and part are quick to find."""

    def __init__(self, study: Study, order: Sequence[str], margin: int) -> None:
        """Of any two systems, the earlier in `order` is the pair's baseline."""
        self.study, self._margin = study, margin
        self.votes = votes = VoteTable.of(study.judgments.votes).facing(order).frame
        self.segment_votes = segment_scores(votes, margin).rename(columns={"human": "vote_sum"})
        self._raters = {
            kind: Raters(
                (rating for rating in study.judgments.ratings if rating.judge_kind == kind), study.size
            )
            for kind in votes["judge_kind"].unique()
        }
        cast = votes[~votes["judge"].isin(STAND_INS)]
        columns = np.column_stack([cast["segment"] - 1, cast["judge"].cat.codes, cast["vote"]]).astype(int)
        self._cast = {
            pair: columns[of] for pair, of in cast.groupby(COMPARISON, observed=True).indices.items()
        }
        from_ratings = votes.loc[votes["judge"] == SCORE_DIFFERENCE, COMPARISON].drop_duplicates()
        self._from_ratings = set(from_ratings.itertuples(index=False, name=None))

    def ballots(
        self, segment_votes: pd.DataFrame, units_of: Callable[[np.ndarray], np.ndarray]
    ) -> Iterator[tuple[Pair, Ballots]]:
        """The ballots of each pair in `segment_votes`. `units_of` gives the units of the judged rows."""
        segments, outcomes = (segment_votes[column].to_numpy(int) for column in ("segment", "outcome"))
        has_documents = self.study.unit == DOCUMENT
        for pair, places in by_comparison(segment_votes).items():
            (kind, system, baseline), rows = pair, segments[places] - 1
            design = self._raters[kind].design(system, baseline, rows, units := units_of(rows))
            cast = self._cast.get(pair, np.empty((0, 3), int))
            cast = cast[np.isin(cast[:, 0], rows)]
            cast[:, 0] = np.searchsorted(rows, cast[:, 0])
            # A votes file may hold votes that were made from ratings, without saying whose those were.
            unnamed = "" in design.judges or (pair in self._from_ratings and not design.judges)
            yield pair, Ballots(outcomes[places], units, design, cast, self._margin, unnamed, has_documents)


def _rows_by(groups: np.ndarray) -> list[np.ndarray]:
    """The rows of each group, in the order of the groups' numbers."""
    order = np.argsort(groups, kind="stable")
    starts = np.flatnonzero(np.diff(groups[order])) + 1
    return [order[start:end] for start, end in pairwise([0, *starts.tolist(), len(order)])]
