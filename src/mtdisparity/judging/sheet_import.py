"""Reading filled-in sheets into the database: all of them, or nothing."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.human.votes import HUMAN, IDENTICAL_OUTPUTS, MODEL
from mtdisparity.io.tables import Row, column_key, read_sheet
from mtdisparity.judging.database import Database, store_vote
from mtdisparity.judging.questions import Question, Task, voter

log = logging.getLogger(__name__)

# Numbers are not here: 1 might be the first side, or the +1 of a votes file.
SPELLINGS = {"a": "a", "a is better": "a", "b": "b", "b is better": "b"}
SPELLINGS |= dict.fromkeys(("tie", "same", "equal"), "tie")


@dataclass(frozen=True)
class ImportSettings:
    kind: str = HUMAN
    judge: str | None = None
    replace: bool = False
    encoding: str = "utf-8"
    item_column: str = "item"
    answer_column: str = "better"
    judge_column: str | None = None


@dataclass(frozen=True)
class Answer:
    judge: str
    question: str
    preference: int
    path: Path
    line: int


def import_sheets(database: Database, paths: Sequence[Path], settings: ImportSettings) -> None:
    tasks = {
        item: Task(judge, Question(*question), bool(swapped))
        for item, judge, swapped, *question in database.select(
            "SELECT sheet_items.id, judge, swapped, segment, source, first, second, kind "
            "FROM sheet_items JOIN questions ON questions.id = question"
        )
    }
    answers: dict[tuple[str, str], Answer] = {}
    for path in paths:
        for answer in _read_answers(path, tasks, settings):
            earlier = answers.setdefault((answer.judge, answer.question), answer)
            if earlier.preference != answer.preference:
                message = (
                    f"{answer.judge} answered this item differently in {earlier.path}, line {earlier.line}"
                )
                raise InputError(f"{message}; keep one, or name each person with --judge", path, answer.line)
    if not answers:
        raise InputError(f"no answers found; write A, B or tie under {settings.answer_column!r}", paths[0])
    changed = _store(database, list(answers.values()), settings)
    log.info("%d answer(s) saved; %d were there already", changed, len(answers) - changed)


def _store(database: Database, answers: Sequence[Answer], settings: ImportSettings) -> int:
    with database.transaction(write=True) as connection:
        rows = connection.execute("SELECT judge, question, preference FROM votes")
        stored = {(judge, question): preference for judge, question, preference in rows}
        kinds = dict(connection.execute("SELECT judge, judge_kind FROM votes"))
        for answer in answers:
            if kinds.get(answer.judge, settings.kind) != settings.kind:
                message = (
                    f"{answer.judge} is a {kinds[answer.judge]} judge; check --kind, or use another name"
                )
                raise InputError(message, answer.path, answer.line)
            before = stored.get((answer.judge, answer.question), answer.preference)
            if before != answer.preference and not settings.replace:
                raise InputError(
                    f"{answer.judge} has already answered this item differently; pass --replace for a "
                    "correction, or --judge NAME if another person filled in this copy",
                    answer.path,
                    answer.line,
                )
            store_vote(connection, answer.judge, settings.kind, answer.question, answer.preference)
    return sum(stored.get((answer.judge, answer.question)) != answer.preference for answer in answers)


def _read_answers(path: Path, tasks: dict[str, Task], settings: ImportSettings) -> Iterator[Answer]:
    named = (settings.item_column, settings.answer_column, settings.judge_column)
    item_key, answer_key, *judge_key = required = [column_key(name) for name in named if name]
    sheet = read_sheet(path, required, settings.encoding)
    every_item = {(task.question.source, frozenset(task.sides)) for task in tasks.values()}
    filled = [row for row in sheet.rows if row.cells[answer_key]]
    log.info("%s: %d of %d rows are answered", path, len(filled), len(sheet.rows))
    for row in filled:
        item, written = row.cells[item_key], row.cells[answer_key]
        task = tasks.get(item.lower())
        if task is None:
            message = f"the item {item!r} is on no sheet exported from this database"
            raise InputError(f"{message}; restore the cell, or check --sample and --database", path, row.line)
        # Spreadsheets mangle text, so only texts that plainly belong elsewhere are a fault.
        source, *sides = (row.cells.get(key, "") for key in ("source", "a", "b"))
        if (source, frozenset(sides)) in every_item and (source, *sides) != (
            task.question.source,
            *task.sides,
        ):
            message = "the texts are another item's, or A and B have changed places"
            raise InputError(f"{message}; sort whole rows only, and keep the column names", path, row.line)
        words = unicodedata.normalize("NFKC", written).casefold().rstrip(".。").split()
        answer = SPELLINGS.get(" ".join(words))
        if answer is None:
            raise InputError(
                f"the answer {written!r} is not A, B or tie; correct or clear it", path, row.line
            )
        judge = _judge_name(row, judge_key[0] if judge_key else "judge", task, settings, path)
        yield Answer(judge, task.question.id, task.preference(answer), path, row.line)


def _judge_name(row: Row, key: str, task: Task, settings: ImportSettings, path: Path) -> str:
    judge = settings.judge or row.cells.get(key, voter(task.judge, settings.kind))
    if settings.kind == MODEL and re.fullmatch(r"judge-\d+", judge):
        raise InputError(f"{judge} is a name that links give to people; choose another", path, row.line)
    if judge in ("", IDENTICAL_OUTPUTS):
        raise InputError(f"{judge!r} cannot be a judge's name; name the judge on every row", path, row.line)
    return judge
