"""A sample that is open for votes: each judge's place in it, kept in step with the files."""

import logging
import secrets
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.judging.advice import describe_pair, next_steps
from mtdisparity.judging.database import ORGANIZER, Database
from mtdisparity.judging.dealing import deal_and_save
from mtdisparity.judging.questions import Task
from mtdisparity.judging.sample import Sample, digest, read_sample
from mtdisparity.judging.standings import Referee, settled_systems
from mtdisparity.text.differences import mark_differences

log = logging.getLogger(__name__)

Answers = Sequence[tuple[str, int]]
"""A judge's questions and preferences, the latest last."""


# Why a judge's answer may be refused. The page adds what became of the answer.
ELSEWHERE = "You have gone on in another tab or on another device"
SHEETS_CHANGED = "The organizer has imported a sheet, or taken an import back"
SAMPLE_CHANGED = "The organizer has changed the items"
ITEMS_SETTLED = "Other judges' answers have changed which items are needed"
NOT_DEALT = "That item is no longer among yours"


class OutOfDate(Exception):
    """A request comes from a page that has not seen the judge's latest answers. Its message is the cause."""


def revision(answers: Answers) -> str:
    return digest(answers)[:16]


class OpenCampaign:
    """A sample that is open for votes. Hold `lock` for the length of a request: it is not safe otherwise."""

    def __init__(self, sample: Sample, own_database: bool = False) -> None:
        """`own_database` says that the user chose the database, whichever one the sample names."""
        self._own_database = own_database
        self.lock = threading.Lock()
        self.database = Database(sample.database, create=True)
        self.notice = ""
        """For the organizer: what has become of the sample since the start."""
        self.queues: dict[str, list[Task]] = {}
        self._file_stamp: tuple[int, int] | None = None
        self._why_gone: dict[str, str] = {}
        self._open(sample)

    def _open(self, sample: Sample) -> None:
        referee = Referee(sample, self.database)
        referee.register()
        self._deal(referee, SAMPLE_CHANGED)

    def _deal(self, referee: Referee, cause: str) -> None:
        sample, sheets_stamp, standings = referee.sample, self.database.sheets_stamp(), referee.look()
        dealt = deal_and_save(sample, self.database, settled_systems(standings))
        self.tokens = self.database.tokens([ORGANIZER, *dealt.queues])
        self._why_gone |= {task.id: cause for tasks in self.queues.values() for task in tasks}
        self.sample, self.standings = sample, standings
        self.queues, self.unplaced = dealt.queues, dealt.unplaced
        self._referee, self._sheets_stamp = referee, sheets_stamp

    def _look(self) -> None:
        """After a vote or an undo: deal again if that has settled a system, or opened it again."""
        standings = self._referee.look()
        for standing, earlier in zip(standings, self.standings, strict=True):
            if standing.look > earlier.look:
                log.info("%s", describe_pair(standing))
        if settled_systems(standings) != settled_systems(self.standings):
            self._deal(self._referee, ITEMS_SETTLED)
            for step in next_steps(standings, self.sample):
                log.info("%s", step)
        self.standings = standings

    def refresh(self) -> None:
        """Deal again if another sample has been drawn, or sheets have gone out or come in."""
        self._follow_sample_file()
        if self.database.sheets_stamp() != self._sheets_stamp:
            self._deal(self._referee, SHEETS_CHANGED)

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
        """Whose link this is, or was before the number of judges was lowered."""
        given, links = token.encode(), self.database.select("SELECT owner, token FROM links")
        return next((name for name, secret in links if secrets.compare_digest(secret.encode(), given)), None)

    def task(self, judge: str, task_id: str) -> Task | None:
        return next((task for task in self.queues[judge] if task.id == task_id), None)

    def why_gone(self, task_id: str) -> str:
        """For a task that its judge's queue does not have."""
        return self._why_gone.get(task_id, NOT_DEALT)

    def state(self, judge: str, shown: Task | None = None) -> dict[str, Any]:
        """A judge's progress, the answer that undo would take back, and the item to show."""
        answers = self.database.answers(judge)
        done, waiting = self._progress(judge, answers)
        shown = shown or next(iter(waiting), None)
        return {
            "done": len(done),
            "total": len(self.queues[judge]),
            "last": done[-1].id if done else None,
            "item": self._item(shown) if shown else None,
            "revision": f"{revision(answers)}-{self._imports_mark(judge)}",
        }

    def _item(self, task: Task) -> dict[str, Any]:
        a, b = mark_differences(*task.sides)
        item = {"id": task.id, "source": task.question.source, "a": a, "b": b}
        context = self.sample.contexts.get(task.question.segment)
        return item | {"before": context[0], "after": context[1]} if context else item

    def _imports_mark(self, judge: str) -> str:
        """Tells whether it was an import that put a page out of date."""
        return digest(self.database.imports_of(judge))[:8]

    def _progress(self, judge: str, answers: Answers) -> tuple[list[Task], list[Task]]:
        waiting = {task.question.id: task for task in self.queues[judge]}
        done = [waiting.pop(question) for question, _ in answers if question in waiting]
        return done, list(waiting.values())

    def vote(self, task: Task, answer: str, seen: str | None) -> None:
        """Never overwrites. `seen` is the revision that the page knew; a repeated request counts once."""
        vote = (task.question.id, task.preference(answer))
        answers = self.database.answers(task.judge)
        before = [other for other in answers if other != vote]
        self._require(task.question.id not in dict(before), task.judge, seen, [before])
        self.database.cast(task.judge, *vote)
        self._look()

    def undo(self, task: Task, seen: str | None) -> None:
        """Takes back the latest answer alone."""
        question, answers = task.question.id, self.database.answers(task.judge)
        if question in dict(answers):
            self._require(self._progress(task.judge, answers)[0][-1] == task, task.judge, seen, [answers])
            self._referee.withdraw(task.judge, question)
            self._look()
        else:
            self._require(True, task.judge, seen, [[*answers, (question, vote)] for vote in (-1, 0, 1)])

    def _require(self, allowed: bool, judge: str, seen: str | None, expected: Sequence[Answers]) -> None:
        """Refuse a request that is not allowed, or whose page knew none of the expected lists of answers."""
        answers, _, imports = (seen or "").partition("-")
        if not allowed or (seen is not None and answers not in map(revision, expected)):
            raise OutOfDate(ELSEWHERE if imports in ("", self._imports_mark(judge)) else SHEETS_CHANGED)
