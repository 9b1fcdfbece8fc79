"""A sample that is open for votes: each judge's place in it, kept in step with the files."""

import logging
import secrets
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.judging.advice import describe_pair, next_steps
from mtdisparity.judging.database import ORGANIZER, Database
from mtdisparity.judging.dealing import Deal, deal, read_history, save_deal
from mtdisparity.judging.folders import plan_path
from mtdisparity.judging.interim import InterimTests, settled_systems
from mtdisparity.judging.planning import plan_for_sample, save_plan
from mtdisparity.judging.questions import Task, questions_of
from mtdisparity.judging.sample import Sample, digest, read_sample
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
HANDED_ON = "That item has gone to another judge"
SETTLED = "That answer is part of a result that is settled"
ABSENT_AFTER_SECONDS = 3600


class OutOfDate(Exception):
    """A request comes from a page that has not seen the judge's latest answers. Its message is the cause."""


def revision(answers: Answers) -> str:
    return digest(answers)[:16]


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino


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
        self._file_stamps: list[tuple[int, int] | None] = []
        self._seen: dict[str, float] = {}
        self._absent: set[str] = set()
        self._why_gone: dict[str, str] = {}
        self._open(sample)

    def _open(self, sample: Sample) -> None:
        tests = InterimTests(sample, self.database)
        tests.register()
        self._deal(tests, SAMPLE_CHANGED)

    def _deal(self, tests: InterimTests, cause: str) -> None:
        sample, sheets_stamp, statuses = tests.sample, self.database.sheets_stamp(), tests.look()
        settled = settled_systems(statuses)
        dealt = deal(sample, read_history(self.database), settled, self._absent)
        save_deal(dealt, sample, self.database)
        self._final = {q for one in sample.segments for q in questions_of(one, settled, sample.baseline)}
        self._is_over = bool(statuses) and len(settled) == len(statuses)
        self.tokens = self.database.tokens([ORGANIZER, *dealt.queues])
        self._why_gone |= {task.id: cause for tasks in self.queues.values() for task in tasks}
        self.sample, self.statuses = sample, statuses
        self.queues, self.unplaced = dealt.queues, dealt.unplaced
        self._tests, self._sheets_stamp = tests, sheets_stamp

    def _look(self) -> None:
        """After a vote or an undo: deal again if that has settled a system, or opened it again."""
        statuses = self._tests.look()
        for status, earlier in zip(statuses, self.statuses, strict=True):
            if status.look > earlier.look:
                log.info("%s", describe_pair(status))
        if settled_systems(statuses) != settled_systems(self.statuses):
            self._deal(self._tests, ITEMS_SETTLED)
            for step in next_steps(statuses, self.sample):
                log.info("%s", step)
        self.statuses = statuses

    def refresh(self) -> None:
        """Deal again if the plan or the texts have changed, or sheets have gone out or come in."""
        self._follow_sample_file()
        if self.database.sheets_stamp() != self._sheets_stamp:
            self._deal(self._tests, SHEETS_CHANGED)

    def attend(self, judge: str) -> None:
        """Note that a judge is here. One with nothing left takes over the items of those who are not."""
        self._seen[judge] = time.time()
        absent = self._absent - {judge}
        if not self._progress(judge, self.database.answers(judge))[1]:
            absent = self._absent_judges() - {judge} or absent
        if absent != self._absent:
            self._absent = absent
            self._deal(self._tests, HANDED_ON)

    def _absent_judges(self) -> set[str]:
        """Those silent for an hour, and, once most judges have finished, those who have given no answer."""
        times = self.database.select(
            "SELECT judge, min(strftime('%s', cast_at)), max(strftime('%s', cast_at)) FROM votes "
            "WHERE judge_kind = 'human' GROUP BY judge"
        )
        now, latest = time.time(), {judge: float(last) for judge, _, last in times}
        began = min((float(first) for _, first, _ in times), default=now)
        dealt = self.dealt
        able = [judge for judge in self.queues if judge not in self.sample.excluded]
        most_are_done = 2 * sum(judge in latest and not dealt.waiting[judge] for judge in able) > len(able)
        return {
            judge
            for judge in able
            if now - max(latest.get(judge, began), self._seen.get(judge, 0)) > ABSENT_AFTER_SECONDS
            or (judge not in latest and (most_are_done or judge in self._absent))
        }

    @property
    def dealt(self) -> Deal:
        """The deal, less the answers that have come since."""
        waiting = {judge: self._progress(judge, self.database.answers(judge))[1] for judge in self.queues}
        return Deal(self.queues, waiting, self.unplaced)

    def _follow_sample_file(self) -> None:
        if (path := self.sample.path) is None:
            return
        stamps = list(map(_stamp, (path, plan_path(self.sample.database), self.sample.study)))
        # The workflow removes the sample before it writes it again.
        if stamps == self._file_stamps or not stamps[0]:
            return
        changed = f"The sample changed at {time.strftime('%H:%M')}"
        try:
            drawn = read_sample(path)
            if drawn.database != self.sample.database and not self._own_database:
                raise InputError(f"it names the database {drawn.database}; restart `mtdisparity judge`")
            drawn = plan_for_sample(replace(drawn, database=self.sample.database)).with_items()
        except (InputError, OSError) as error:
            notice = f"judges still get the earlier one: {error}"
            if not self.notice.endswith(notice):
                self._announce(f"{changed}, but {notice}")
            return  # The next request tries again, since the files may have been half written.
        if replace(drawn, study=self.sample.study) != self.sample:
            self._open(replace(drawn, options=self.sample.options))
            save_plan(drawn)
            stamps[1] = _stamp(plan_path(drawn.database))
            stamps[0] = stamps[1] if path == plan_path(drawn.database) else stamps[0]
            self._announce(f"{changed}. Judges now get the new one; the organizer's page has all links.")
        else:
            self.sample, self.notice = replace(self.sample, study=drawn.study), ""
        self._file_stamps = stamps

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
            "last": done[-1].id if done and not self._is_final(done[-1]) else None,
            "over": self._is_over and not shown,
            "item": self._item(shown) if shown else None,
            "revision": f"{revision(answers)}-{self._imports_mark(judge)}",
        }

    def _is_final(self, task: Task) -> bool:
        """Whether undoing the answer could reopen what is settled."""
        return self._is_over or task.question in self._final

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
        if self._is_final(task):
            raise OutOfDate(SETTLED)
        if question in dict(answers):
            self._require(self._progress(task.judge, answers)[0][-1] == task, task.judge, seen, [answers])
            self._tests.withdraw(task.judge, question)
            self._look()
        else:
            self._require(True, task.judge, seen, [[*answers, (question, vote)] for vote in (-1, 0, 1)])

    def _require(self, allowed: bool, judge: str, seen: str | None, expected: Sequence[Answers]) -> None:
        """Refuse a request that is not allowed, or whose page knew none of the expected lists of answers."""
        answers, _, imports = (seen or "").partition("-")
        if not allowed or (seen is not None and answers not in map(revision, expected)):
            raise OutOfDate(ELSEWHERE if imports in ("", self._imports_mark(judge)) else SHEETS_CHANGED)
