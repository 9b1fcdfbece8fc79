"""Saving the answers on sheets, all of them or nothing, and saying what became of them."""

import logging
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.human.votes import HUMAN, KIND_LABELS, MODEL
from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.database import Database
from mtdisparity.judging.questions import COMPARISON, comparisons, voter
from mtdisparity.judging.results import current_keys, stored_keys
from mtdisparity.judging.sample import LINK_NAME, Sample
from mtdisparity.judging.sheet_reading import Answer, ImportSettings, read_answers
from mtdisparity.study.storage import read_study

log = logging.getLogger(__name__)

# Two people seldom give this many answers without differing once.
ANSWERS_THAT_SHOW_A_COPY = 10


class StoredVote(NamedTuple):
    name_as_stored: str
    kind: str
    preference: int


Stored = dict[tuple[str, str], StoredVote]
"""By judge and question."""


def import_sheets(
    database: Database, paths: Sequence[Path], settings: ImportSettings, sample: Sample | None
) -> None:
    """Save the answers, and say under whose name and which of them will not count."""
    answers = read_answers(database, paths, settings)
    with database.transaction(write=True) as connection:
        rows = connection.execute("SELECT judge, question, judge_kind, preference FROM votes")
        stored = {(clean_name(name), question): StoredVote(name, *vote) for name, question, *vote in rows}
        _refuse_conflicts(answers, stored, settings)
        if not settings.another_person:
            _refuse_copies(connection, answers, stored)
        number = _save(connection, answers, stored, paths)
    _report(answers, stored)
    _warn_of_uncounted(database, answers, sample)
    if number:
        log.info("This was import %d; `mtdisparity judge-import --undo %d` takes it back.", number, number)


def _refuse_conflicts(answers: Sequence[Answer], stored: Stored, settings: ImportSettings) -> None:
    kinds = {judge: vote.kind for (judge, _), vote in stored.items()}
    for answer in answers:
        if kinds.setdefault(answer.judge, answer.kind) != answer.kind:
            message = f"{answer.judge} is a {kinds[answer.judge]} judge; check --kind, or use another name"
            raise InputError(message, answer.path, answer.line)
        before = stored.get(answer.key)
        if before and before.preference != answer.preference and not settings.replace:
            raise InputError(
                f"{answer.judge} has already answered this item differently; pass --replace for a "
                "correction, or --judge NAME if another person filled in this copy",
                answer.path,
                answer.line,
            )


def _refuse_copies(connection: sqlite3.Connection, answers: Sequence[Answer], stored: Stored) -> None:
    """Refuse one person's sheet whose answers are all there already, under another name."""
    from_item = defaultdict(set)
    for item, judge in connection.execute("SELECT item, judge FROM imported_answers"):
        from_item[item].add(clean_name(judge))
    # Imports into a database of version 1 left no record, so any name of theirs may have used any sheet.
    unrecorded = {judge for judge, _ in stored if not LINK_NAME.fullmatch(judge.removeprefix(f"{MODEL}-"))}
    unrecorded.difference_update(*from_item.values())

    for path, group in groupby(answers, key=lambda answer: answer.path):
        sheet = list(group)
        if len({answer.judge for answer in sheet}) > 1 or all(answer.key in stored for answer in sheet):
            continue
        same = defaultdict(list)
        for answer in sheet:
            item = answer.item
            made_for = {voter(item.task.judge, kind) for kind in ([item.kind] if item.kind else KIND_LABELS)}
            for other in (from_item[item.id] | made_for | unrecorded) - {answer.judge}:
                if vote := stored.get((other, item.task.question.id)):
                    same[other].append(vote.preference == answer.preference)
        for other, matches in sorted(same.items()):
            if all(matches) and len(matches) >= min(len(sheet), ANSWERS_THAT_SHOW_A_COPY):
                raise InputError(
                    f"these {len(matches)} answers are saved under {other}, and would count twice; take that "
                    f"import back with --undo, or pass --another-person if {sheet[0].judge} is someone else",
                    path,
                )


def _save(
    connection: sqlite3.Connection, answers: Sequence[Answer], stored: Stored, paths: Sequence[Path]
) -> int | None:
    """The import's number, or None if it brought nothing new."""
    changed = [a for a in answers if a.key not in stored or stored[a.key].preference != a.preference]
    if not changed:
        return None
    files = ", ".join(path.name for path in paths).encode(errors="replace").decode()
    number = connection.execute("INSERT INTO imports (files) VALUES (?)", [files]).lastrowid
    for answer in changed:
        before = stored.get(answer.key)
        key = (before.name_as_stored if before else answer.judge, answer.item.task.question.id)
        connection.execute(
            "INSERT INTO votes (judge, question, judge_kind, preference) VALUES (?, ?, ?, ?) "
            "ON CONFLICT (judge, question) "
            "DO UPDATE SET preference = excluded.preference, cast_at = excluded.cast_at",
            (*key, answer.kind, answer.preference),
        )
        record = (number, answer.item.id, *key, before.preference if before else None)
        connection.execute("INSERT INTO imported_answers VALUES (?, ?, ?, ?, ?)", record)
    return number


def _report(answers: Sequence[Answer], stored: Stored) -> None:
    outcomes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for answer in answers:
        before = stored.get(answer.key)
        outcome = "new" if not before else "known" if before.preference == answer.preference else "replaced"
        outcomes[answer.judge, answer.kind][outcome] += 1
    for (judge, kind), count in outcomes.items():
        saved = f"{count['new'] + count['replaced']} answer(s) saved as {judge} ({KIND_LABELS[kind]})"
        replaced = f", {count['replaced']} in place of earlier ones" if count["replaced"] else ""
        log.info("%s%s; %d were there already", saved, replaced, count["known"])
    earlier = {judge.casefold(): judge for judge, _ in stored}
    for judge, _ in outcomes:
        if (other := earlier.setdefault(judge.casefold(), judge)) != judge:
            log.warning(
                "warning: %s and %s differ only in letter case, and count as two judges", other, judge
            )
    if any(answer.item.kind is None and answer.kind == HUMAN for answer in answers):
        log.warning("warning: older sheets do not say whom they were for; a model's need --kind model")


def _warn_of_uncounted(database: Database, answers: Sequence[Answer], sample: Sample | None) -> None:
    votes = [answer for answer in answers if answer.item.task.question.kind == COMPARISON]
    if checks := len(answers) - len(votes):
        log.info("%d of the answers are to check items, which are never votes", checks)
    if sample is None:
        log.warning("warning: with no sample at hand, it is not known whether the texts are still current")
        return
    for judge in sorted({answer.judge for answer in votes}.intersection(sample.excluded)):
        log.warning("warning: the answers of %s will not count, because of `human.exclude_judges`", judge)
    try:
        keys = current_keys(
            [*stored_keys(database), *comparisons(sample)], read_study(sample.study, scored=False)
        )
    except (InputError, OSError) as error:
        log.warning("warning: it is not known whether the texts are still current: %s", error)
        return
    live = {key.question for key in keys if key.sign}
    if outdated := sum(answer.item.task.question.id not in live for answer in votes):
        message = "warning: %d of %d answer(s) will not count: their texts have changed since the export"
        log.warning(message, outdated, len(votes))
