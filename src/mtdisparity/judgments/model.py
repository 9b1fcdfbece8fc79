"""A study's judgments once they have been checked against its texts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mtdisparity.judgments.looks import PairStatus
from mtdisparity.judgments.ratings import Output, Rating, Span, by_output, mean_score
from mtdisparity.judgments.votes import KIND_LABELS, Vote

if TYPE_CHECKING:
    import pandas as pd

_SCALE = ["judge_kind", "protocol", "direction"]


@dataclass
class Judgments:
    """What people, or a model, said of a study's outputs."""

    votes: Sequence[Vote] = ()
    ratings: list[Rating] = field(default_factory=list)
    counts: dict[str, Counter[str]] = field(default_factory=lambda: {kind: Counter() for kind in KIND_LABELS})
    """For each kind of judge: `stale`, `repeated`, `rescored` and `excluded`."""
    excluded: list[int] = field(default_factory=list)
    """How many judgments each entry of `exclude_judges` took out, in the config's order."""
    repeats: str = "last"
    warnings: list[str] = field(default_factory=list)
    given_totals: dict[tuple[str, str, str], float] = field(default_factory=dict)
    """A campaign's own scores of whole systems, by kind of judge, protocol and system."""
    statuses: list[PairStatus] = field(default_factory=list)
    """Where the stopping rule has left each pair that is judged under it."""

    def mean_ratings(self) -> "pd.DataFrame":
        """A row for each rated output and protocol: its judges' mean score, and their number."""
        rows = [(*output, mean_score(given), len(given)) for output, given in by_output(self.ratings).items()]
        return _frame(rows, [*Output._fields, "score", "judges"])

    def system_ratings(self) -> "pd.DataFrame":
        """A row for each rated system and protocol: the campaign's own score, or the mean of domain means."""
        rows = []
        for scale, of_scale in self.mean_ratings().groupby(_SCALE, sort=False):
            sizes = of_scale.groupby("system").size()
            for system, means in of_scale.groupby(["system", "domain"])["score"].mean().groupby("system"):
                rows.append(
                    (*scale, system, self.given_totals.get((*scale[:2], system), means.mean()), sizes[system])
                )
        return _frame(rows, [*_SCALE, "system", "score", "n"])

    def spans(self) -> "pd.DataFrame":
        """A row for each marked error. `start` and `end` are empty for one with no place in the text."""
        about = ["judge_kind", "protocol", "system", "segment", "judge"]
        rows = [
            (r.judge_kind, r.protocol, r.system, r.segment, r.judge, *s)
            for r in self.ratings
            for s in r.spans
        ]
        frame = _frame(rows, [*about, *Span._fields])
        return frame.astype({"start": "Int64", "end": "Int64", "weight": float})


def _frame(rows: Sequence[tuple], columns: list[str]) -> "pd.DataFrame":
    import pandas as pd  # Slow to import, and a study is scored before its judgments are looked at.

    return pd.DataFrame(rows, columns=columns)
