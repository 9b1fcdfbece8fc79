"""The SQLite file of links and votes. It also keeps every text shown, so votes outlive any rerun.

This stays light, because the workflow reads `fingerprint` as it loads.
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
from mtdisparity.judging.folders import plan_path
from mtdisparity.judging.schema import FORMAT_VERSION, upgrade
from mtdisparity.judgments.votes import KIND_LABELS

if TYPE_CHECKING:
    from mtdisparity.judging.questions import AnswerKey, Task

APPLICATION_ID = int.from_bytes(b"MTdj")
ORGANIZER = "organizer"
BUSY_SECONDS = 30


class Database:
    """Safe to share between threads and processes. A transaction that has ended is on the disk."""

    def __init__(self, path: Path, create: bool = False, write: bool = False) -> None:
        """An older format is upgraded only to `create` or `write`; votes can be read from any."""
        self.path = path
        # SQLite's own waiting polls, which can starve one of many writers; a lock queues them.
        self._lock = threading.Lock()
        if create and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # It holds the secret links.
        if not path.is_file():
            raise InputError("no judging database here; `judge` or `judge-export` creates it", path)
        with self.transaction(write=create or write) as connection:
            if create and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise InputError("not a judging database; name another file", path)
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise InputError("this database was made by a newer mtdisparity; upgrade to use it", path)
            if create or write:
                upgrade(connection, version)
        self.version = FORMAT_VERSION if create or write else version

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
                connection.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.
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

    def select(self, query: str, *values: object, since: int = 1) -> list[tuple]:
        """`since` is the version that brought the tables; an older file has no such rows."""
        if self.version < since:
            return []
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def register(
        self, comparisons: Iterable[AnswerKey], tasks: Iterable[Task], on_sheets: bool = False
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
                "INSERT OR IGNORE INTO sheet_items VALUES (?, ?, ?, ?, ?)",
                [(t.id, t.judge, t.question.id, t.swapped, t.kind) for t in tasks if on_sheets],
            )

    def tokens(self, owners: list[str]) -> dict[str, str]:
        """Each owner's secret: 128 random bits, made once and then kept."""
        with self.transaction(write=True) as connection:
            fresh = [(owner, secrets.token_hex(16)) for owner in owners]
            connection.executemany("INSERT OR IGNORE INTO links VALUES (?, ?)", fresh)
            stored = dict(connection.execute("SELECT owner, token FROM links"))
        return {owner: stored[owner] for owner in owners}

    def sheets_stamp(self) -> tuple:
        """Changes whenever sheets are exported or imported, or an import is taken back."""
        return self.select("SELECT (SELECT count(*) FROM sheet_items), count(*), max(number) FROM imports")[0]

    def answers(self, judge: str) -> list[tuple[str, int]]:
        """A judge's questions and preferences, the latest last."""
        return self.select("SELECT question, preference FROM votes WHERE judge = ? ORDER BY rowid", judge)

    def imports_of(self, judge: str) -> list[tuple[int]]:
        return self.select("SELECT DISTINCT import_number FROM imported_answers WHERE judge = ?", judge)

    def cast(self, judge: str, question: str, preference: int) -> None:
        """A judge has one vote a question, so a repeated request changes nothing."""
        with self.transaction(write=True) as connection:
            connection.execute(
                "INSERT INTO votes (judge, judge_kind, question, preference) VALUES (?, 'human', ?, ?) "
                "ON CONFLICT (judge, question) DO NOTHING",
                (judge, question, preference),
            )
            connection.execute("DELETE FROM dealt WHERE judge = ? AND question = ?", (judge, question))

    def withdraw(self, judge: str, question: str) -> None:
        """The item stays with the judge, whatever is dealt before the corrected answer comes."""
        with self.transaction(write=True) as connection:
            connection.execute("REPLACE INTO dealt VALUES (?, 'human', ?, 1)", (judge, question))
            connection.execute("DELETE FROM votes WHERE judge = ? AND question = ?", (judge, question))


def is_written(path: Path) -> bool:
    """Whether there is a database here. A command that was killed may have left an empty file."""
    return path.is_file() and path.stat().st_size > 0


def fingerprint(path: Path) -> str | None:
    """A hash that changes whenever exported votes or their looks would, or None while nobody has voted."""
    if not is_written(path):
        return None
    database = Database(path)
    votes = database.select("SELECT judge, judge_kind, question, preference FROM votes ORDER BY 1, 3")
    keys = database.select("SELECT count(*) FROM comparisons")
    if looks := database.select("SELECT * FROM looks", since=3):
        keys += looks + database.select("SELECT judge, question FROM votes ORDER BY rowid")
    plans = [file.read_bytes() for kind in KIND_LABELS if (file := plan_path(path, kind)).is_file()]
    return hashlib.sha256(repr((votes, keys, plans)).encode()).hexdigest() if votes else None
