"""Many votes at once, held as columns. The ratings of a hundred systems make over a million."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from mtdisparity.judgments.ratings import Rating, by_output, mean_score
from mtdisparity.judgments.votes import SCORE_DIFFERENCE, Vote

_SIDES = ("system", "baseline")
_TEXTS = ("judge", "text_hash", "judge_kind")


class VoteTable(Sequence[Vote]):
    """A list of votes that can't be changed. `frame` has a column for each field, with text as categories."""

    def __init__(self, frame: pd.DataFrame) -> None:
        # Categories in alphabetical order sort as the names would. Both sides number the systems alike.
        types = {name: _categories(frame[name]) for name in _TEXTS}
        types |= dict.fromkeys(_SIDES, _categories(*(frame[side] for side in _SIDES)))
        self.frame = frame[list(Vote._fields)].astype({"segment": "int32", "vote": "int8"})
        for name, categories in types.items():
            self.frame[name] = self.frame[name].astype("category").cat.set_categories(categories)

    @classmethod
    def of(cls, votes: Iterable[Vote] = ()) -> "VoteTable":
        return votes if isinstance(votes, VoteTable) else cls(pd.DataFrame(list(votes), columns=Vote._fields))

    def __add__(self, other: Iterable[Vote]) -> "VoteTable":
        if not (later := VoteTable.of(other)) or not self:
            return later or self
        frames = self.frame, later.frame
        columns = {
            name: pd.api.types.union_categoricals([frame[name] for frame in frames])
            for name in (*_SIDES, *_TEXTS)
        }
        numbers = {name: np.concatenate([frame[name] for frame in frames]) for name in ("segment", "vote")}
        return VoteTable(pd.DataFrame(columns | numbers))

    def facing(self, order: Sequence[str] = ()) -> "VoteTable":
        """The same votes, turned so that each pair of systems faces one way.

        The baseline is the one that comes first in `order`; with no order, the pair's first vote decides.
        """
        frame, places = self.frame, {name: place for place, name in enumerate(order)}
        names = frame["system"].cat.categories
        ranks = np.array([places.get(name, 0) for name in names], int)
        systems, baselines = (frame[side].cat.codes.to_numpy(np.int32) for side in _SIDES)
        pairs = np.minimum(systems, baselines) * len(names) + np.maximum(systems, baselines)
        _, first, pair_of = np.unique(pairs, return_index=True, return_inverse=True)
        is_earlier = ranks[systems[first]] < ranks[baselines[first]]
        turned = baselines != np.where(is_earlier, systems[first], baselines[first])[pair_of]
        if not turned.any():
            return self
        hashes = frame["text_hash"].cat.set_categories(frame["text_hash"].cat.categories.union([""]))
        return VoteTable(
            frame.assign(
                system=pd.Categorical.from_codes(np.where(turned, baselines, systems), names),
                baseline=pd.Categorical.from_codes(np.where(turned, systems, baselines), names),
                vote=np.where(turned, -frame["vote"], frame["vote"]),
                text_hash=hashes.mask(turned, ""),  # It was of the outputs in their other order.
            )
        )

    def __len__(self) -> int:
        return len(self.frame)

    def __iter__(self) -> Iterator[Vote]:
        return map(Vote._make, self.frame.itertuples(index=False, name=None))

    def __getitem__(self, place: Any) -> Any:
        is_slice = isinstance(place, slice)
        chosen = VoteTable(self.frame.iloc[place if is_slice else [place]].reset_index(drop=True))
        return chosen if is_slice else next(iter(chosen))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


def votes_from_ratings(ratings: Iterable[Rating], systems: Collection[str], tie_band: float) -> VoteTable:
    """One vote for each two of `systems` that were rated on a segment, all under one protocol."""
    rated = [
        (output.judge_kind, output.segment, output.system, output.direction * mean_score(given))
        for output, given in by_output(ratings).items()
        if output.system in systems
    ]
    merits = pd.DataFrame(sorted(rated), columns=["judge_kind", "segment", "system", "merit"])
    merits = merits.astype(
        {"judge_kind": "category", "segment": "int32", "system": "category", "merit": float}
    )
    # Each output meets the later ones of its segment.
    later = merits.groupby(["judge_kind", "segment"], observed=True).cumcount(ascending=False).to_numpy(int)
    first = np.repeat(np.arange(len(merits)), later)
    second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(later) - later, later)
    lead = np.round(merits["merit"].to_numpy()[first] - merits["merit"].to_numpy()[second], 9)
    columns = {name: merits[name].array[first] for name in ("judge_kind", "segment", "system")}
    columns |= {"baseline": merits["system"].array[second], "vote": np.sign(lead) * (np.abs(lead) > tie_band)}
    for name, text in (("judge", SCORE_DIFFERENCE), ("text_hash", "")):
        columns[name] = pd.Categorical.from_codes(np.zeros(len(lead), np.int8), [text])
    return VoteTable(pd.DataFrame(columns))


def _categories(*columns: pd.Series) -> pd.Index:
    return pd.Index(sorted({name for column in columns for name in column.unique()}), dtype=object)
