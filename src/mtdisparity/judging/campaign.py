"""A sample that is open for votes: each judge's place in it, kept in step with the files."""

import logging
import secrets
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.judging.database import ORGANIZER, Database
from mtdisparity.judging.dealing import queues, read_history
from mtdisparity.judging.questions import Task, comparisons
from mtdisparity.judging.sample import Sample, digest, read_sample
from mtdisparity.text.differences import mark_differences

log = logging.getLogger(__name__)

Answers = Sequence[tuple[str, int]]
"""A judge's questions and preferences, the latest last."""


class OutOfDate(Exception):
    """A request comes from a page that has not seen the judge's latest answers."""


def revision(answers: Answers) -> str:
    return digest(answers)[:16]


class Campaign:
    """Not safe between threads by itself: hold `lock` for the length of a request."""

    def __init__(self, sample: Sample, own_database: bool = False) -> None:
        """`own_database` says that the user chose the database, whichever one the sample names."""
        self._own_database = own_database
        self.lock = threading.Lock()
        self.database = Database(sample.database, create=True)
        self.notice = ""
        """For the organizer: what has become of the sample since the start."""
        self._file_stamp: tuple[int, int] | None = None
        self._open(sample)

    def _open(self, sample: Sample) -> None:
        sheets_stamp = self.database.sheets_stamp()
        dealt = queues(sample, read_history(self.database))
        self.database.register(comparisons(sample), (task for tasks in dealt.values() for task in tasks))
        self.tokens = self.database.tokens([ORGANIZER, *dealt])
        self.sample, self.queues, self._sheets_stamp = sample, dealt, sheets_stamp

    def refresh(self) -> None:
        """Deal again if the workflow has drawn another sample, or sheets have gone out or come in."""
        self._follow_sample_file()
        if self.database.sheets_stamp() != self._sheets_stamp:
            self._open(self.sample)

    def _follow_sample_file(self) -> None:
        if self.sample.path is None:
            return
        try:
            status = self.sample.path.stat()
        except OSError:
            return  # The workflow removes the file before it writes it again.
        if (status.st_mtime_ns, status.st_ino) == self._file_stamp:
            return
        changed = f"The sample changed at {time.strftime('%H:%M', time.localtime(status.st_mtime))}"
        try:
            drawn = read_sample(self.sample.path).with_items()
            if drawn.database != self.sample.database and not self._own_database:
                raise InputError(f"it names the database {drawn.database}; restart `mtdisparity judge`")
        except (InputError, OSError) as error:
            self._announce(f"{changed}, but judges still get the earlier one: {error}")
        else:
            drawn = replace(drawn, database=self.sample.database)
            if drawn != self.sample:
                self._open(drawn)
                self._announce(f"{changed}. Judges now get the new one; the organizer's page has all links.")
            else:
                self.notice = ""
        self._file_stamp = status.st_mtime_ns, status.st_ino

    def _announce(self, notice: str) -> None:
        self.notice = notice
        log.warning("%s", notice)

    def owner(self, token: str) -> str | None:
        given = token.encode()
        matches = (
            name for name, secret in self.tokens.items() if secrets.compare_digest(secret.encode(), given)
        )
        return next(matches, None)

    def task(self, judge: str, task_id: str) -> Task | None:
        return next((task for task in self.queues[judge] if task.id == task_id), None)

    def state(self, judge: str, shown: Task | None = None) -> dict[str, Any]:
        """A judge's progress, the answer that undo would take back, and the item to show."""
        answers = self.database.answers(judge)
        done, waiting = self._progress(judge, answers)
        shown = shown or next(iter(waiting), None)
        item = None
        if shown:
            a, b = mark_differences(*shown.sides)
            item = {"id": shown.id, "source": shown.question.source, "a": a, "b": b}
        counts = {"done": len(done), "total": len(self.queues[judge])}
        return counts | {"last": done[-1].id if done else None, "item": item, "revision": revision(answers)}

    def _progress(self, judge: str, answers: Answers) -> tuple[list[Task], list[Task]]:
        waiting = {task.question.id: task for task in self.queues[judge]}
        done = [waiting.pop(question) for question, _ in answers if question in waiting]
        return done, list(waiting.values())

    def vote(self, task: Task, answer: str, seen: str | None) -> None:
        """Never overwrites. `seen` is the revision that the page knew; a repeated request counts once."""
        vote = (task.question.id, task.preference(answer))
        answers = self.database.answers(task.judge)
        before = [other for other in answers if other != vote]
        if task.question.id in dict(before) or seen not in (None, revision(before)):
            raise OutOfDate
        self.database.cast(task.judge, *vote)

    def undo(self, task: Task, seen: str | None) -> None:
        """Takes back the latest answer alone."""
        question, answers = task.question.id, self.database.answers(task.judge)
        if question in dict(answers):
            is_latest = self._progress(task.judge, answers)[0][-1] == task
            if not is_latest or seen not in (None, revision(answers)):
                raise OutOfDate
            self.database.withdraw(task.judge, question)
        elif seen not in (None, *(revision([*answers, (question, vote)]) for vote in (-1, 0, 1))):
            raise OutOfDate
