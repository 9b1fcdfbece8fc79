"""Saving the answers on sheets, all of them or nothing, and saying what became of them."""

import logging
import shlex
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.advice import log_progress, setting
from mtdisparity.judging.copies import Copy, find_copies
from mtdisparity.judging.database import Database
from mtdisparity.judging.dealing import deal, read_history
from mtdisparity.judging.interim import InterimTests, settled_systems
from mtdisparity.judging.matching import JudgedTexts
from mtdisparity.judging.questions import COMPARISON, comparisons
from mtdisparity.judging.results import current_keys
from mtdisparity.judging.roster import read_senders
from mtdisparity.judging.sample import Sample
from mtdisparity.judging.sheet_reading import Answer, ImportSettings, read_answers
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.study.storage import read_study

log = logging.getLogger(__name__)


class StoredVote(NamedTuple):
    name_as_stored: str
    kind: str
    preference: int


Stored = dict[tuple[str, str], StoredVote]
"""By judge and question."""


def import_sheets(
    database: Database,
    paths: Sequence[Path],
    settings: ImportSettings,
    plans: Mapping[str, Sample],
    options: Sequence[str],
) -> None:
    """Save the answers, and say under whose name and which of them will not count.

    `plans` is by kind of judge, and empty if there is no sample at hand. `options` named the campaign.
    """
    answers = read_answers(database, paths, settings)
    kinds = sorted({answer.kind for answer in answers})
    sample = plans.get(kinds[0] if kinds else HUMAN)
    senders = [pair for kind in KIND_LABELS for pair in read_senders(database, kind)]
    # Looks follow the order of saving, which must not depend on how a judge has sorted the rows.
    ranks = {segment.number: rank for rank, segment in enumerate(sample.segments)} if sample else {}
    in_order = sorted(answers, key=lambda a: (ranks.get(a.item.task.question.segment, len(ranks)), a.item.id))
    with database.transaction(write=True) as connection:
        rows = connection.execute("SELECT judge, question, judge_kind, preference FROM votes")
        stored = {(clean_name(name), question): StoredVote(name, *vote) for name, question, *vote in rows}
        _refuse_conflicts(answers, stored, settings)
        copies = [] if settings.another_person else list(find_copies(connection, answers, senders))
        _refuse_copies(copies)
        number = _save(connection, in_order, stored, paths)
    _report(answers, stored)
    for copy in copies:
        message = "warning: %s: %d of %d answers are also saved under %s; if one person gave both, use --undo"
        log.warning(message, copy.path, copy.same, copy.shared, copy.judges)
    _warn_of_uncounted(database, answers, sample)
    if number:
        undo = shlex.join(["mtdisparity", "judge-import", *options, "--undo", str(number)])
        log.info("This was import %d; `%s` takes it back.", number, undo)
    for kind in kinds if plans else ():
        take_stock(plans[kind], database, kind)


def take_stock(sample: Sample, database: Database, kind: str = HUMAN) -> None:
    """Take any look that is due, and say whether to go on."""
    statuses = InterimTests(sample, database, kind).look()
    log_progress(
        sample, database, statuses, deal(sample, read_history(database, kind), settled_systems(statuses))
    )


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


def _refuse_copies(copies: Sequence[Copy]) -> None:
    for copy in copies:
        if copy.same > copy.shared / 2:
            raise InputError(
                f"{copy.same} of these {copy.shared} answers are saved under {copy.judges}, and would count "
                "twice; use that name (with --replace for corrections), take that import back with --undo, "
                "or pass --another-person if someone else gave them",
                copy.path,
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
        log.warning(
            "warning: the answers of %s will not count, because of %s", judge, setting(sample, "excluded")
        )
    try:
        judged = JudgedTexts(database, read_study(sample.study))
        keys = current_keys([*judged.keys(), *comparisons(sample)], judged.study)
    except (InputError, OSError) as error:
        log.warning("warning: it is not known whether the texts are still current: %s", error)
        return
    live = {key.question for key in keys if key.sign}
    if outdated := sum(answer.item.task.question.id not in live for answer in votes):
        message = "warning: %d of %d answer(s) will not count: their texts have changed since the export"
        log.warning(message, outdated, len(votes))
