"""Noticing a sheet whose answers are in the database already, under another name."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.questions import voter
from mtdisparity.judging.roster import People
from mtdisparity.judging.sample import LINK_NAME
from mtdisparity.judging.sheet_reading import Answer
from mtdisparity.judgments.votes import KIND_LABELS, MODEL

# Two people seldom agree this often over so many answers.
ANSWERS_THAT_SHOW_A_COPY = 10
AGREEMENT_OF_A_COPY = 0.75
MOST_JUDGES_NAMED = 3


class Copy(NamedTuple):
    path: Path
    judges: str
    shared: int
    same: int
    """How many of the shared items have the same answer."""


def find_copies(
    connection: sqlite3.Connection, answers: Sequence[Answer], link_senders: Iterable[tuple[str, str]]
) -> Iterator[Copy]:
    """For each file, the other name whose answers are most like it, if the two may be one person's."""
    rows = connection.execute("SELECT judge, question, preference FROM votes")
    stored = {(clean_name(judge), question): preference for judge, question, preference in rows}
    senders: dict[str, set[str]] = defaultdict(set)
    for item, judge in connection.execute("SELECT item, judge FROM imported_answers"):
        senders[item].add(clean_name(judge))
    # Imports into a database of version 1 left no record, so any name of theirs may have used any sheet.
    unrecorded = {judge for judge, _ in stored if not LINK_NAME.fullmatch(judge.removeprefix(f"{MODEL}-"))}
    unrecorded.difference_update(*senders.values())
    totals, person = Counter(judge for judge, _ in stored), People(link_senders)

    for path, group in groupby(answers, key=lambda answer: answer.path):
        sheet = list(group)
        by_one_person = len({answer.judge for answer in sheet}) == 1
        matches: dict[str, list[tuple[str, bool]]] = defaultdict(list)
        suspects: set[str] = set()
        for answer in (answer for answer in sheet if answer.key not in stored):
            item = answer.item
            made_for = {voter(item.task.judge, kind) for kind in ([item.kind] if item.kind else KIND_LABELS)}
            related = senders[item.id].union(*map(person, [*made_for, answer.judge]))
            for other in (related | unrecorded) - {answer.judge}:
                if (key := (other, item.task.question.id)) in stored:
                    # The name "" gathers a batch that came in under its many workers' names.
                    for name in (other, "") if senders[item.id] == {other} else (other,):
                        matches[name].append((other, stored[key] == answer.preference))
                    # On one person's own sheet, a single answer given twice is already suspect.
                    if by_one_person and (other in related or len(matches[other]) == totals[other]):
                        suspects.add(other)
        copies = []
        for name, found in sorted(matches.items()):
            copy, is_many = _as_copy(path, found), len(found) >= min(len(sheet), ANSWERS_THAT_SHOW_A_COPY)
            if name in suspects or (is_many and copy.same >= AGREEMENT_OF_A_COPY * copy.shared):
                copies.append(copy)
        if copies:
            yield max(copies, key=lambda copy: (copy.same / copy.shared, copy.shared))


def _as_copy(path: Path, matches: Sequence[tuple[str, bool]]) -> Copy:
    names = sorted({judge for judge, _ in matches})
    judges = ", ".join(names[:MOST_JUDGES_NAMED]) + ", ..." * (len(names) > MOST_JUDGES_NAMED)
    return Copy(path, judges, len(matches), sum(same for _, same in matches))
