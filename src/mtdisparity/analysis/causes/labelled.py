"""The errors that raters labelled, as penalties by category."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.judgments.model import Judgments


class Labelled(NamedTuple):
    """The comparisons of two outputs that one kind of judge rated, with each output's penalties."""

    kind: str
    pairs: pd.DataFrame
    categories: pd.Index
    ours: np.ndarray
    theirs: np.ndarray


def labelled_comparisons(judgments: Judgments, judged: pd.DataFrame) -> Iterator[Labelled]:
    """Under each kind's main protocol. Nothing where no error has a category."""
    output, spans = ["system", "segment"], judgments.spans()
    for kind, errors in spans[(spans["category"] != "") & (spans["weight"] > 0)].groupby("judge_kind"):
        ratings = judgments.mean_ratings().query("judge_kind == @kind")
        protocol = ratings["protocol"].iloc[0]
        if (errors := errors[errors["protocol"] == protocol]).empty:
            continue
        judges = ratings[ratings["protocol"] == protocol].set_index(output)["judges"]
        sums = errors.groupby([*output, errors["category"].str.lower()])["weight"].sum().unstack(fill_value=0)
        penalties = sums.reindex(judges.index, fill_value=0).div(judges, axis=0)
        pairs = judged[judged["judge_kind"] == kind]
        ours, theirs = (
            penalties.index.get_indexer(pd.MultiIndex.from_frame(pairs[[side, "segment"]]))
            for side in ("system", "baseline")
        )
        rated = (ours >= 0) & (theirs >= 0)
        yield Labelled(
            kind, pairs[rated], sums.columns, *(penalties.to_numpy()[s[rated]] for s in (ours, theirs))
        )
