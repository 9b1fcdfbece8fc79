"""Who is asked what. An answer stays with whoever gave it, and only missing votes are dealt out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from mtdisparity.human.votes import HUMAN
from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.checks import with_checks
from mtdisparity.judging.database import Database
from mtdisparity.judging.questions import COMPARISON, Question, Task, question_for, shuffle_sides, voter
from mtdisparity.judging.sample import Sample, digest

# Judges take the sample in blocks, each in an order of their own, so early votes fall on the same items.
BLOCK_SEGMENTS = 25


@dataclass
class History:
    """What judges of one kind have done so far, by the name that their votes are kept under."""

    kind: str = HUMAN
    voters: dict[Question, set[str]] = field(default_factory=lambda: defaultdict(set))
    holders: dict[Question, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Who has the question on a sheet that has not come back, under any name."""
    returners: dict[Question, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Whose sheet has come back with it. Under another name, that may still be the same person."""


def read_history(database: Database, kind: str = HUMAN) -> History:
    history = History(kind)
    with database.transaction() as connection:
        questions = {key: Question(*row) for key, *row in connection.execute("SELECT * FROM questions")}
        for key, judge in connection.execute(
            "SELECT question, judge FROM votes WHERE judge_kind = ?", [kind]
        ):
            history.voters[questions[key]].add(clean_name(judge))
        for key, judge, returned in connection.execute(
            "SELECT question, judge, id IN (SELECT item FROM imported_answers) FROM sheet_items "
            "WHERE coalesce(judge_kind, ?1) = ?1",
            [kind],
        ):
            (history.returners if returned else history.holders)[questions[key]].add(voter(judge, kind))
    return history


def queues(sample: Sample, history: History | None = None) -> dict[str, list[Task]]:
    """Every judge's tasks, answered or not, in the order they are put."""
    history, design = history or History(), sample.design
    blocks: dict[str, dict[Question, int]] = {judge: {} for judge in design.judge_names}
    for rank, question, rotation in _turns(sample):
        for judge in _asked(question, rotation, sample, history):
            blocks[judge][question] = rank // BLOCK_SEGMENTS
    answered, held = (_checks_by_name(names) for names in (history.voters, history.holders))

    def queue(judge: str) -> list[Task]:
        block, name = blocks[judge], voter(judge, history.kind)
        ordered = sorted(block, key=lambda q: (block[q], digest(design.seed, "order", judge, q.id)))
        tasks = [shuffle_sides(judge, question, design.seed) for question in ordered]
        quotas = replace(design, damaged_checks=0, repeated_checks=0) if name in sample.excluded else design
        checked = with_checks(judge, tasks, quotas, answered[name], held[name])
        return [replace(task, kind=history.kind) for task in checked]

    return {judge: queue(judge) for judge in blocks}


def _turns(sample: Sample) -> Iterator[tuple[int, Question, list[str]]]:
    """Each question, with its segment's rank and the judges in the order of whose turn it is."""
    judges, turn = sample.design.judge_names, 0
    for rank, segment in enumerate(sample.segments):
        pairs = (question_for(segment, system, sample.baseline) for system in sample.systems)
        if questions := list(dict.fromkeys(filter(None, pairs))):
            yield from ((rank, question, judges[turn:] + judges[:turn]) for question in questions)
            turn = (turn + (sample.design.votes_per_item or 0)) % len(judges)


def _asked(question: Question, rotation: list[str], sample: Sample, history: History) -> list[str]:
    """Those who have answered, and as many others as votes are missing, those with a sheet first."""
    voters, holders = history.voters.get(question, set()), history.holders.get(question, set())
    names = {judge: voter(judge, history.kind) for judge in rotation}
    free = [judge for judge, name in names.items() if name not in voters and name not in sample.excluded]
    returners = history.returners.get(question, set())
    free.sort(key=lambda judge: (names[judge] not in holders, names[judge] in returners))
    missing = max(0, sample.votes_wanted - len(voters.difference(sample.excluded)))
    if not sample.design.votes_per_item:  # Every judge is asked, but for those whose sheet has come back.
        missing = max(missing, sum(names[judge] not in returners for judge in free))
    return [judge for judge, name in names.items() if name in voters] + free[:missing]


def _checks_by_name(names: dict[Question, set[str]]) -> dict[str, list[Question]]:
    checks = defaultdict(list)
    for question in names:
        for name in names[question] if question.kind != COMPARISON else ():
            checks[name].append(question)
    return checks
