"""The votes format: `segment,system,baseline,judge,vote[,text_hash][,judge_kind][,format_version]`."""

import csv
import hashlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mtdisparity.io.files import write_text
from mtdisparity.io.lines import normalize
from mtdisparity.io.numbering import parse_segment, row_error
from mtdisparity.io.tables import Row, parse_number, read_sheet
from mtdisparity.io.tidy import guard_formula

FORMAT_VERSION = 1
"""The version of a file without a `format_version` column."""
REQUIRED_COLUMNS = ("segment", "system", "baseline", "judge", "vote")
_NAME_COLUMNS = ("system", "baseline", "judge")
HUMAN, MODEL = "human", "model"
KIND_LABELS = {HUMAN: "HUMAN", MODEL: "model-labelled"}
JUDGE_NAMES = {HUMAN: "the judges", MODEL: "the model-labelled votes"}
"""Who voted, as the plural subject of a sentence."""
MODEL_NOTE = (
    "Model-labelled votes were cast by a language model, not by people. All passes come from one model, "
    "so their agreement is not agreement between people."
)
IDENTICAL_OUTPUTS = "identical-outputs"
"""Stands in for the judge of a tie that nobody was asked about."""
SCORE_DIFFERENCE = "score-difference"
"""Stands in for the judge of a vote that comes from two scores."""
STAND_INS = (IDENTICAL_OUTPUTS, SCORE_DIFFERENCE)


class Vote(NamedTuple):
    segment: int
    system: str
    baseline: str
    judge: str
    vote: int
    """+1 if the system's output is better, -1 if the baseline's is, 0 for a tie."""
    text_hash: str = ""
    judge_kind: str = HUMAN


def text_hash(source: str, system_output: str, baseline_output: str) -> str:
    """Ties a vote to the texts that were shown, whatever their white space or Unicode composition."""
    texts = (" ".join(text.split()) for text in (source, system_output, baseline_output))
    digest = hashlib.sha256(unicodedata.normalize("NFC", "\n".join(texts)).encode()).hexdigest()
    # The letter keeps spreadsheets from reading a hash such as 12e45678 as a number.
    return f"h{digest[:15]}"


def parse_vote(text: str, path: Path | None, line: int) -> int:
    value = parse_number(text)
    if value is None or value not in (-1, 0, 1):
        cause = f"the vote {text!r} is not -1, 0 or 1" if text else "the vote is empty"
        fix = "write 1 if the system is better, -1 if the baseline is, 0 for a tie, or delete the row"
        raise row_error(f"{cause}; {fix}", path, line)
    return int(value)


def parse_kind(text: str, default: str, path: Path | None, line: int) -> str:
    kind = text.lower() or default
    if kind not in KIND_LABELS:
        raise row_error(f"the judge_kind {kind!r} is unknown; write human or model", path, line)
    return kind


def parse_row(row: Row, path: Path | None, offset: int = 0, judge_kind: str = HUMAN) -> Vote:
    """Check one row. `judge_kind` applies where the row does not give its own."""
    line, cells = row
    version = cells.get("format_version") or str(FORMAT_VERSION)
    if parse_number(version) != FORMAT_VERSION:
        message = f"votes format {version} is not the supported {FORMAT_VERSION}; upgrade mtdisparity"
        raise row_error(message, path, line)
    segment = parse_segment(cells["segment"], path, line, offset)
    system, baseline, judge = names = [normalize(cells[column]) for column in _NAME_COLUMNS]
    if not all(names):
        raise row_error(f"the {_NAME_COLUMNS[names.index('')]} is empty; fill it in on every row", path, line)
    if system == baseline:
        raise row_error(f"{system!r} is compared with itself; correct one name", path, line)
    kind = parse_kind(cells.get("judge_kind", ""), judge_kind, path, line)
    vote = parse_vote(cells["vote"], path, line)
    if judge == IDENTICAL_OUTPUTS and vote:
        raise row_error(f"{IDENTICAL_OUTPUTS} marks a tie; write 0, or name the judge", path, line)
    return Vote(segment, system, baseline, judge, vote, cells.get("text_hash", "").lower(), kind)


def read_votes(path: Path, encoding: str = "utf-8") -> list[Vote]:
    return [parse_row(row, path) for row in read_sheet(path, REQUIRED_COLUMNS, encoding).rows]


def write_votes(
    path: Path,
    votes: Iterable[Vote],
    columns: Sequence[str] = (),
    cells: Mapping[Vote, Sequence[object]] | None = None,
) -> None:
    """`cells` fills the further `columns`, for those votes that have any."""
    rows = ((*vote, *(cells or {}).get(vote, [""] * len(columns))) for vote in votes)
    with write_text(path) as output:
        writer = csv.writer(output, lineterminator="\n")
        writer.writerow((*Vote._fields, *columns))
        writer.writerows(
            [guard_formula("" if value is None else str(value)) for value in row] for row in rows
        )
