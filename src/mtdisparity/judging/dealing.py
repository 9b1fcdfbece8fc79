"""Who is asked what. An answer stays with whoever gave it, and only missing votes are dealt out.

A dealt item stays where it is too, unless moving it evens the load. One on a sheet, or undone, never moves.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.checks import with_checks
from mtdisparity.judging.database import Database
from mtdisparity.judging.questions import (
    COMPARISON,
    Question,
    Task,
    comparisons,
    questions_of,
    shuffle_sides,
    voter,
)
from mtdisparity.judging.roster import Roster, read_senders
from mtdisparity.judging.sample import Sample, digest
from mtdisparity.judgments.votes import HUMAN

# Judges take the sample in blocks, each in an order of their own, so early votes fall on the same items.
BLOCK_SEGMENTS = 25

Names = dict[Question, set[str]]
Person = frozenset[str]


@dataclass
class History:
    """What judges of one kind have done so far, by the name that their votes are kept under."""

    kind: str = HUMAN
    voters: Names = field(default_factory=lambda: defaultdict(set))
    holders: Names = field(default_factory=lambda: defaultdict(set))
    """Who has the question on a sheet that has not come back, under any name."""
    returners: Names = field(default_factory=lambda: defaultdict(set))
    """Whose sheet has come back with it."""
    dealt: Names = field(default_factory=lambda: defaultdict(set))
    """Who got it in the last deal."""
    undone: Names = field(default_factory=lambda: defaultdict(set))
    """Who has taken an answer to it back on the page."""
    senders: list[tuple[str, str]] = field(default_factory=list)


class Deal(NamedTuple):
    queues: dict[str, list[Task]]
    """Every judge's tasks, answered or not, in the order they are put."""
    waiting: dict[str, list[Task]]
    """Those not answered yet."""
    unplaced: int
    """How many missing votes no judge can give, since all who count have had the item."""


def read_history(database: Database, kind: str = HUMAN) -> History:
    history = History(kind, senders=read_senders(database, kind))
    with database.transaction() as connection:
        questions = {key: Question(*row) for key, *row in connection.execute("SELECT * FROM questions")}
        for key, judge in connection.execute(
            "SELECT question, judge FROM votes WHERE judge_kind = ?", [kind]
        ):
            history.voters[questions[key]].add(clean_name(judge))
        for key, judge, returned_as in connection.execute(
            "SELECT sheet.question, sheet.judge, votes.judge_kind FROM sheet_items AS sheet "
            "LEFT JOIN imported_answers AS answers ON item = id "
            "LEFT JOIN votes ON (votes.judge, votes.question) = (answers.judge, answers.question) "
            "WHERE coalesce(votes.judge_kind, sheet.judge_kind, ?1) = ?1",
            [kind],
        ):
            (history.returners if returned_as else history.holders)[questions[key]].add(voter(judge, kind))
        for key, judge, undone in connection.execute(
            "SELECT question, judge, undone FROM dealt WHERE judge_kind = ?", [kind]
        ):
            (history.undone if undone else history.dealt)[questions[key]].add(judge)
    return history


def save_deal(dealt: Deal, sample: Sample, database: Database, kind: str = HUMAN) -> None:
    """Store the deal so that the next one, after any change, starts from it."""
    database.register(comparisons(sample), (task for tasks in dealt.queues.values() for task in tasks))
    rows = [(voter(t.judge, kind), kind, t.question.id) for tasks in dealt.waiting.values() for t in tasks]
    with database.transaction(write=True) as connection:
        connection.execute("DELETE FROM dealt WHERE judge_kind = ? AND NOT undone", [kind])
        connection.executemany("INSERT OR IGNORE INTO dealt VALUES (?, ?, ?, 0)", rows)


def deal(
    sample: Sample,
    history: History | None = None,
    settled: Collection[str] = (),
    absent: Collection[str] = (),
) -> Deal:
    """No vote is asked for on `settled` systems. The `absent` keep only what nobody else can take."""
    history, design = history or History(), sample.design
    roster = Roster(sample, history.senders, history.kind)
    items = list(_items(sample, history, roster, settled))
    dealer = _Dealer(roster, history, absent)
    for item in items:
        dealer.keep(item, everyone=not design.votes_per_item)
    for item in items:
        dealer.fill(item)
    while dealer.even_out(items):
        pass

    blocks: dict[str, dict[Question, int]] = {link: {} for link in roster.links}
    for item in items:
        for link in blocks.keys() & {*history.voters[item.question], *item.links}:
            blocks[link][item.question] = item.rank // BLOCK_SEGMENTS
    seen, held = _checks_by_name(history.voters, history.undone), _checks_by_name(history.holders)
    unchecked = replace(design, damaged_checks=0, repeated_checks=0)
    goes_on = any(item.wanted for item in items)

    queues, waiting = {}, {}
    for judge, link in zip(design.judge_names, roster.links, strict=True):
        block, is_open = blocks[link], link in roster.open_links
        ordered = sorted(block, key=lambda q: (block[q], digest(design.seed, "order", judge, q.id)))
        tasks = [shuffle_sides(judge, question, design.seed) for question in ordered]
        checks = [question for question in seen[link] if is_open or link in history.voters[question]]
        # A stop spares no judge the checks, or nothing would show whether to trust the votes behind it.
        is_checked = is_open and (goes_on or any(link in history.voters[question] for question in block))
        tasks = with_checks(judge, tasks, design if is_checked else unchecked, checks, held[link])
        queues[judge] = [replace(task, kind=history.kind) for task in tasks]
        waiting[judge] = [task for task in queues[judge] if link not in history.voters[task.question]]
    return Deal(queues, waiting, sum(max(0, item.missing - len(item.links)) for item in items))


@dataclass
class _Item:
    question: Question
    rank: int
    wanted: int
    """0 once its systems are settled."""
    missing: int
    people: set[Person]
    """Those who have had it, or are asked now."""
    links: list[str] = field(default_factory=list)
    """Those that are asked now."""


def _items(sample: Sample, history: History, roster: Roster, settled: Collection[str]) -> Iterator[_Item]:
    unsettled = [system for system in sample.systems if system not in settled]
    for rank, segment in enumerate(sample.segments):
        needed = questions_of(segment, unsettled, sample.baseline)
        for question in questions_of(segment, sample.systems, sample.baseline):
            voters = history.voters[question]
            wanted = sample.design.votes_wanted(rank, roster.size) if question in needed else 0
            people = set(map(roster.person, voters | history.returners[question]))
            yield _Item(question, rank, wanted, wanted - len(voters.difference(sample.excluded)), people)


class _Dealer:
    """Gives items to links, and keeps count of each person's load and of who shares items with whom."""

    def __init__(self, roster: Roster, history: History, absent: Collection[str]) -> None:
        self.history, self.absent = history, set(absent)
        self.person_at = {link: roster.person(link) for link in roster.open_links}
        self.load: Counter[Person] = Counter()
        self.shared: dict[Person, Counter[Person]] = defaultdict(Counter)

    def keep(self, item: _Item, everyone: bool) -> None:
        """Leave the item with those who have it, as far as their votes are still wanted."""
        question, history = item.question, self.history
        for person in item.people:
            self.load[person] += 1
            self.shared[person].update(item.people - {person})
        claims = history.undone[question], history.holders[question], history.dealt[question] - self.absent
        for link in sorted(self.person_at, key=lambda link: [link not in claim for claim in claims]):
            has_it = len(item.links) < item.missing and any(link in claim for claim in claims)
            if self._can_take(link, item) and (link in claims[0] or has_it or (everyone and item.wanted)):
                self._give(item, link)

    def fill(self, item: _Item) -> None:
        while len(item.links) < item.missing and (link := self._best_link(item)):
            self._give(item, link)

    def even_out(self, items: list[_Item]) -> bool:
        """Move items from the busiest to the idlest, and say if any moved.

        The last items go first, since an early one may be on its judge's screen.
        """
        loads, moved = list(map(self._load_of, self.person_at)), False
        if max(loads, default=0) - min(loads, default=0) < 2:
            return False
        for item in reversed(items):
            fixed = self.history.undone[item.question] | self.history.holders[item.question]
            for giver in sorted(set(item.links) - fixed, key=lambda link: (-self._load_of(link), link)):
                taker = self._best_link(item)
                if taker and taker not in self.absent and self._load_of(giver) > self._load_of(taker) + 1:
                    self._take_back(item, giver)
                    self._give(item, taker)
                    moved = True
        return moved

    def _best_link(self, item: _Item) -> str | None:
        """Of the idlest, the one who has shared least with the item's judges, so that no groups form."""
        able = [link for link in self.person_at if self._can_take(link, item)]
        able = [link for link in able if link not in self.absent] or able
        least = min(map(self._load_of, able), default=0)
        idlest = [link for link in able if self._load_of(link) == least]
        # Ties go by chance, or else two judges who take turns would each get one of two systems.
        start = int(item.question.id, 16) % (len(idlest) or 1)
        return min(
            idlest[start:] + idlest[:start],
            key=lambda link: sum(self.shared[self.person_at[link]][other] for other in item.people),
            default=None,
        )

    def _can_take(self, link: str, item: _Item) -> bool:
        return self.person_at[link] not in item.people

    def _load_of(self, link: str) -> int:
        return self.load[self.person_at[link]]

    def _give(self, item: _Item, link: str) -> None:
        self._count(self.person_at[link], item, 1)
        item.people.add(self.person_at[link])
        item.links.append(link)

    def _take_back(self, item: _Item, link: str) -> None:
        item.links.remove(link)
        item.people.remove(self.person_at[link])
        self._count(self.person_at[link], item, -1)

    def _count(self, person: Person, item: _Item, change: int) -> None:
        self.load[person] += change
        for other in item.people:
            self.shared[person][other] += change
            self.shared[other][person] += change


def _checks_by_name(*records: Names) -> dict[str, list[Question]]:
    checks: dict[str, list[Question]] = defaultdict(list)
    for names in records:
        for question in names:
            for name in names[question] if question.kind != COMPARISON else ():
                if question not in checks[name]:
                    checks[name].append(question)
    return checks
