"""A study's judgments once they have been checked against its texts, in memory and as files."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from mtdisparity.human.votes import KIND_LABELS, Vote, read_votes, write_votes
from mtdisparity.io.tidy import read_tsv, write_tsv
from mtdisparity.io.versioned import read_record, write_record

RATING_COLUMNS = ["judge_kind", "system", "segment", "domain", "score"]


@dataclass
class Judgments:
    votes: list[Vote] = field(default_factory=list)
    ratings: list[tuple[str, str, int, str, float]] = field(default_factory=list)
    counts: dict[str, Counter[str]] = field(default_factory=lambda: {kind: Counter() for kind in KIND_LABELS})
    """For each kind of judge: `stale`, `repeated`, `rescored` and `excluded`."""
    excluded: list[int] = field(default_factory=list)
    """How many judgments each entry of `exclude_judges` took out, in the config's order."""
    repeats: str = "last"
    warnings: list[str] = field(default_factory=list)

    def mean_ratings(self) -> pd.DataFrame:
        """A row for each rated output, with its judges' mean score. `direction` is -1 for penalties."""
        return pd.DataFrame(self.ratings, columns=RATING_COLUMNS).assign(protocol="esa", direction=1)


def write_judgments(judgments: Judgments, votes: Path, ratings: Path, counts: Path) -> None:
    write_votes(votes, judgments.votes)
    write_tsv(pd.DataFrame(judgments.ratings, columns=RATING_COLUMNS), ratings)
    about = {"repeats": judgments.repeats, "excluded": judgments.excluded, "warnings": judgments.warnings}
    write_record(counts, about | judgments.counts)


def read_judgments(
    votes: Path | None = None, ratings: Path | None = None, counts: Path | None = None
) -> Judgments:
    """Whichever parts a step needs."""
    judgments = Judgments(read_votes(votes) if votes else [])
    if ratings:
        judgments.ratings = list(read_tsv(ratings)[RATING_COLUMNS].itertuples(index=False, name=None))
    if counts:
        record = read_record(counts)
        judgments.counts = {kind: Counter(record[kind]) for kind in KIND_LABELS}
        judgments.excluded, judgments.repeats = record["excluded"], record["repeats"]
        judgments.warnings = record.get("warnings", [])
    return judgments
