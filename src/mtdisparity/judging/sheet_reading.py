"""Reading the answers on filled-in sheets."""

import logging
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.io.tables import Row, column_key, read_sheet
from mtdisparity.judging.database import Database
from mtdisparity.judging.questions import Question, Task, voter
from mtdisparity.judging.sample import LINK_NAME
from mtdisparity.judgments.votes import HUMAN, MODEL, STAND_INS

log = logging.getLogger(__name__)

# Numbers are not here: 1 might be the first side, or the +1 of a votes file.
SPELLINGS = {"a": "a", "a is better": "a", "b": "b", "b is better": "b"}
SPELLINGS |= dict.fromkeys(("tie", "same", "equal"), "tie")


@dataclass(frozen=True)
class ImportSettings:
    kind: str | None = None
    judge: str | None = None
    replace: bool = False
    another_person: bool = False
    encoding: str = "utf-8"
    item_column: str = "item"
    answer_column: str = "better"
    judge_column: str | None = None


class SheetItem(NamedTuple):
    id: str
    task: Task
    kind: str | None
    """Whom it was exported for; None if a database of version 1 did not record that."""


class Answer(NamedTuple):
    judge: str
    kind: str
    item: SheetItem
    preference: int
    path: Path
    line: int

    @property
    def key(self) -> tuple[str, str]:
        return self.judge, self.item.task.question.id


def read_answers(database: Database, paths: Sequence[Path], settings: ImportSettings) -> list[Answer]:
    """One answer for each judge and question, in the order of the files."""
    items = {
        item: SheetItem(item, Task(judge, Question(*question), bool(swapped)), kind)
        for item, judge, swapped, kind, *question in database.select(
            "SELECT sheet_items.id, judge, swapped, judge_kind, segment, source, first, second, kind "
            "FROM sheet_items JOIN questions ON questions.id = question"
        )
    }
    answers: dict[tuple[str, str], Answer] = {}
    for path in paths:
        for answer in _read_sheet(path, items, settings):
            earlier = answers.setdefault(answer.key, answer)
            if earlier.preference != answer.preference:
                message = (
                    f"{answer.judge} answered this item differently in {earlier.path}, line {earlier.line}"
                )
                raise InputError(f"{message}; keep one, or name each person with --judge", path, answer.line)
    if not answers:
        raise InputError(f"no answers found; write A, B or tie under {settings.answer_column!r}", paths[0])
    return list(answers.values())


def _read_sheet(path: Path, items: dict[str, SheetItem], settings: ImportSettings) -> Iterator[Answer]:
    named = (settings.item_column, settings.answer_column, settings.judge_column)
    item_key, answer_key, *judge_key = required = [column_key(name) for name in named if name]
    sheet = read_sheet(path, required, settings.encoding)
    every_text = {(item.task.question.source, frozenset(item.task.sides)) for item in items.values()}
    filled = [row for row in sheet.rows if row.cells[answer_key]]
    log.info("%s: %d of %d rows are answered", path, len(filled), len(sheet.rows))
    for row in filled:
        item = items.get(row.cells[item_key].lower())
        if item is None:
            message = f"the item {row.cells[item_key]!r} is on no sheet exported from this database"
            raise InputError(f"{message}; restore the cell, or check --sample and --database", path, row.line)
        # Spreadsheets mangle text, so only texts that plainly belong elsewhere are a fault.
        source, a, b = (row.cells.get(key, "") for key in ("source", "a", "b"))
        own_texts = (item.task.question.source, *item.task.sides)
        if (source, frozenset((a, b))) in every_text and (source, a, b) != own_texts:
            message = "the texts are another item's, or A and B have changed places"
            raise InputError(f"{message}; sort whole rows only, and keep the column names", path, row.line)
        if item.kind == MODEL and settings.kind == HUMAN:
            message = "this sheet was exported with --kind model, so its answers cannot be a person's"
            raise InputError(f"{message}; drop --kind human, or export sheets for people", path, row.line)
        kind = settings.kind or item.kind or HUMAN
        written = settings.judge or row.cells.get(judge_key[0] if judge_key else "judge")
        judge = voter(item.task.judge, kind) if written is None else _judge_name(written, kind, path, row)
        preference = item.task.preference(_choice(row.cells[answer_key], path, row))
        yield Answer(judge, kind, item, preference, path, row.line)


def _choice(written: str, path: Path, row: Row) -> str:
    words = unicodedata.normalize("NFKC", written).casefold().rstrip(".。").split()
    if " ".join(words) not in SPELLINGS:
        raise InputError(f"the answer {written!r} is not A, B or tie; correct or clear it", path, row.line)
    return SPELLINGS[" ".join(words)]


def _judge_name(written: str, kind: str, path: Path, row: Row) -> str:
    judge = clean_name(written)
    if kind == MODEL and LINK_NAME.fullmatch(judge):
        raise InputError(f"{judge} is a name that links give to people; choose another", path, row.line)
    if judge in ("", *STAND_INS):
        raise InputError(f"{judge!r} cannot be a judge's name; name the judge on every row", path, row.line)
    return judge
