"""A study's judgments as files."""

import json
from dataclasses import asdict
from pathlib import Path

from mtdisparity.io.tidy import write_rows, write_tsv
from mtdisparity.io.versioned import write_record
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.ratings import by_output, mean_score
from mtdisparity.judgments.vote_table import VoteTable

RATING_COLUMNS = [
    *("judge_kind", "system", "segment", "domain", "score"),
    *("protocol", "direction", "system_score", "ratings"),
]
"""A row an output. `ratings` lists each judge's score and spans, as JSON; `score` is their mean."""
_DIGITS = 12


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
