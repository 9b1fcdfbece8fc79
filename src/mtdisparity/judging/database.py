"""The SQLite file of links and votes. It also keeps every text shown, so votes outlive any rerun.

Only the standard library is imported here, because the workflow reads `fingerprint` as it loads.
"""

from __future__ import annotations

import hashlib
import secrets
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING

from mtdisparity.errors import InputError

if TYPE_CHECKING:
    from mtdisparity.judging.questions import Comparison, Task

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"MTdj")
ORGANIZER = "organizer"
BUSY_SECONDS = 30
SCHEMA = """
CREATE TABLE links (owner TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE);
CREATE TABLE questions (
    id TEXT PRIMARY KEY, segment INTEGER NOT NULL, source TEXT NOT NULL,
    first TEXT NOT NULL, second TEXT NOT NULL, kind TEXT NOT NULL);
CREATE TABLE comparisons (
    segment INTEGER NOT NULL, system TEXT NOT NULL, baseline TEXT NOT NULL, text_hash TEXT NOT NULL,
    question TEXT NOT NULL, sign INTEGER NOT NULL,
    PRIMARY KEY (system, baseline, segment, text_hash, question));
CREATE TABLE sheet_items (
    id TEXT PRIMARY KEY, judge TEXT NOT NULL, question TEXT NOT NULL REFERENCES questions,
    swapped INTEGER NOT NULL);
CREATE TABLE votes (
    judge TEXT NOT NULL, judge_kind TEXT NOT NULL CHECK (judge_kind IN ('human', 'model')),
    question TEXT NOT NULL REFERENCES questions, preference INTEGER NOT NULL CHECK (preference IN (-1, 0, 1)),
    cast_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (judge, question))
"""


class Database:
    """Safe to share between threads and processes. A transaction that has ended is on the disk."""

    def __init__(self, path: Path, create: bool = False) -> None:
        self.path = path
        # SQLite's own waiting polls, which can starve one of many writers; a lock queues them.
        self._lock = threading.Lock()
        if create and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # It holds the secret links.
        if not path.is_file():
            raise InputError("no judging database here; `judge` or `judge-export` creates it", path)
        with self.transaction(write=create) as connection:
            self._check_format(connection, create)

    def _check_format(self, connection: sqlite3.Connection, create: bool) -> None:
        if create and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            for statement in SCHEMA.split(";"):
                connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError("not a judging database; name another file", self.path)
        if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
            raise InputError("this database was made by a newer mtdisparity; upgrade to use it", self.path)

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        # The default rollback journal, not WAL: one file to back up, and it works on network drives.
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        try:
            with (
                self._lock,
                closing(sqlite3.connect(address, BUSY_SECONDS, isolation_level=None, uri=True)) as connection,
            ):
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
                connection.execute("COMMIT")
        except sqlite3.OperationalError as error:
            raise InputError(
                f"{error}; check the disk, the permissions and other users of it", self.path
            ) from error
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{error}; name another file, or restore this one from a backup", self.path
            ) from error

    def select(self, query: str, *values: object) -> list[tuple]:
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def register(
        self, comparisons: Iterable[Comparison], tasks: Iterable[Task], on_sheets: bool = False
    ) -> None:
        """Add a sample's questions and their key. Nothing of an earlier sample is touched."""
        tasks = list(tasks)
        questions = {task.question.id: task.question for task in tasks}
        with self.transaction(write=True) as connection:
            connection.executemany(
                "INSERT OR IGNORE INTO questions VALUES (?, ?, ?, ?, ?, ?)",
                [(question.id, *astuple(question)) for question in questions.values()],
            )
            connection.executemany(
                "INSERT OR IGNORE INTO comparisons VALUES (?, ?, ?, ?, ?, ?)", map(astuple, comparisons)
            )
            connection.executemany(
                "INSERT OR IGNORE INTO sheet_items VALUES (?, ?, ?, ?)",
                [(task.id, task.judge, task.question.id, task.swapped) for task in tasks if on_sheets],
            )

    def tokens(self, owners: list[str]) -> dict[str, str]:
        """Each owner's secret: 128 random bits, made once and then kept."""
        with self.transaction(write=True) as connection:
            fresh = [(owner, secrets.token_hex(16)) for owner in owners]
            connection.executemany("INSERT OR IGNORE INTO links VALUES (?, ?)", fresh)
            stored = dict(connection.execute("SELECT owner, token FROM links"))
        return {owner: stored[owner] for owner in owners}

    def answered(self, judge: str) -> list[str]:
        """The questions that a judge has answered, the latest last."""
        return [
            row[0] for row in self.select("SELECT question FROM votes WHERE judge = ? ORDER BY rowid", judge)
        ]

    def cast(self, judge: str, question: str, preference: int) -> None:
        with self.transaction(write=True) as connection:
            store_vote(connection, judge, "human", question, preference)

    def withdraw(self, judge: str, question: str) -> None:
        with self.transaction(write=True) as connection:
            connection.execute("DELETE FROM votes WHERE judge = ? AND question = ?", (judge, question))


def store_vote(connection: sqlite3.Connection, judge: str, kind: str, question: str, preference: int) -> None:
    """A judge has one vote a question, so a repeated request changes nothing."""
    connection.execute(
        "INSERT INTO votes (judge, judge_kind, question, preference) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (judge, question) DO UPDATE "
        "SET preference = excluded.preference, cast_at = excluded.cast_at "
        "WHERE preference != excluded.preference",
        (judge, kind, question, preference),
    )


def fingerprint(path: Path) -> str | None:
    """A hash that changes whenever exported votes would, or None while nobody has voted."""
    if not path.exists() or path.stat().st_size == 0:
        return None
    database = Database(path)
    votes = database.select("SELECT judge, question, preference FROM votes ORDER BY judge, question")
    keys = database.select("SELECT count(*) FROM comparisons")
    return hashlib.sha256(repr((votes, keys)).encode()).hexdigest() if votes else None
