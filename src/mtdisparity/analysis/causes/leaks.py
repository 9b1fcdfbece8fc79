"""A leak: test references in a system's training text. Only an experiment that trains has this audit."""

from collections.abc import Iterator

import pandas as pd

from mtdisparity.analysis.causes.base import Caution
from mtdisparity.study.model import Study

MUCH_OVERLAP = 0.1
"""Of the test set. Any corpus repeats a few short lines."""
_TEXTS = {"train": "training", "lm": "LM"}


def leaks(overlap: pd.DataFrame, study: Study) -> Iterator[Caution]:
    own = overlap[
        overlap["text"].isin(_TEXTS) & (overlap["references"] >= MUCH_OVERLAP * overlap["segments"])
    ]
    worst = own.sort_values("references", ascending=False, kind="stable").drop_duplicates("system")
    seen = worst.set_index("system")["references"]
    for row in worst.itertuples():
        # A leak that the two share flatters both alike.
        rivals = [study.baseline] if row.system != study.baseline else study.order[1:]
        is_unfair = row.references - seen.reindex(rivals).fillna(0).max() >= MUCH_OVERLAP * row.segments
        yield Caution(
            f"The {_TEXTS[row.text]} text of {study.label(row.system)} holds {row.references:,} of the "
            f"{row.segments:,} test references.",
            (row.system,),
            undermines=f"{study.label(row.system)} has seen the test references" if is_unfair else "",
            evidence="overlap",
        )
