"""A study's judgments once they have been checked against its texts, and their files."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import pandas as pd

from mtdisparity.io.tidy import write_rows, write_tsv
from mtdisparity.io.versioned import write_record
from mtdisparity.judgments.looks import PairStatus
from mtdisparity.judgments.ratings import Output, Rating, Span, by_output, mean_score
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.judgments.votes import KIND_LABELS, Vote

RATING_COLUMNS = [
    *("judge_kind", "system", "segment", "domain", "score"),
    *("protocol", "direction", "system_score", "ratings"),
]
"""A row an output. `ratings` lists each judge's score and spans, as JSON; `score` is their mean."""
_SCALE = ["judge_kind", "protocol", "direction"]
_DIGITS = 12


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

    def mean_ratings(self) -> pd.DataFrame:
        """A row for each rated output and protocol: its judges' mean score, and their number."""
        rows = [(*output, mean_score(given), len(given)) for output, given in by_output(self.ratings).items()]
        return pd.DataFrame(rows, columns=[*Output._fields, "score", "judges"])

    def system_ratings(self) -> pd.DataFrame:
        """A row for each rated system and protocol: the campaign's own score, or the mean of domain means."""
        rows = []
        for scale, of_scale in self.mean_ratings().groupby(_SCALE, sort=False):
            for system, rated in of_scale.groupby("system"):
                mean = rated.groupby("domain")["score"].mean().mean()
                rows.append((*scale, system, self.given_totals.get((*scale[:2], system), mean), len(rated)))
        return pd.DataFrame(rows, columns=[*_SCALE, "system", "score", "n"])

    def spans(self) -> pd.DataFrame:
        """A row for each marked error. `start` and `end` are empty for one with no place in the text."""
        about = ["judge_kind", "protocol", "system", "segment", "judge"]
        rows = [
            (r.judge_kind, r.protocol, r.system, r.segment, r.judge, *s)
            for r in self.ratings
            for s in r.spans
        ]
        frame = pd.DataFrame(rows, columns=[*about, *Span._fields])
        return frame.astype({"start": "Int64", "end": "Int64", "weight": float})


def write_judgments(judgments: Judgments, votes: Path, ratings: Path, counts: Path) -> None:
    write_tsv(VoteTable.of(judgments.votes).frame, votes, separator=",")
    rows = []
    for output, given in by_output(judgments.ratings).items():
        each = [{"judge": r.judge, "score": r.score, "spans": [s._asdict() for s in r.spans]} for r in given]
        row = output._asdict() | {
            "score": mean_score(given),
            "system_score": judgments.given_totals.get((output.judge_kind, output.protocol, output.system)),
            "ratings": json.dumps(each, ensure_ascii=False),
        }
        rows.append([row[column] for column in RATING_COLUMNS])
    write_rows(ratings, [RATING_COLUMNS, *rows], _DIGITS)
    about = {"repeats": judgments.repeats, "excluded": judgments.excluded, "warnings": judgments.warnings}
    about["standings"] = list(map(asdict, judgments.statuses))
    write_record(counts, about | judgments.counts)
