"""What the organizer sees. It shows no running score, which would tempt one to stop at a lucky moment."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mtdisparity.human.aggregate import fleiss_kappa
from mtdisparity.human.votes import HUMAN
from mtdisparity.judging.database import Database
from mtdisparity.judging.questions import Comparison, Task
from mtdisparity.judging.results import JudgeRecord, judge_records, votes_by_question
from mtdisparity.judging.sample import Sample


class JudgeProgress(NamedTuple):
    record: JudgeRecord
    done: int
    total: int
    agreement: float | None


class SystemProgress(NamedTuple):
    system: str
    identical: int
    votes: int
    wanted: int
    kappa: float
    kappa_segments: int


def overview(
    sample: Sample, keys: Sequence[Comparison], queues: Mapping[str, Sequence[Task]], database: Database
) -> tuple[list[JudgeProgress], list[SystemProgress]]:
    """Progress and agreement of people on the current sample; votes by a model are no part of it."""
    cast = {
        question: {judge: preference for judge, kind, preference in votes if kind == HUMAN}
        for question, votes in votes_by_question(database).items()
    }
    agreed: Counter[str] = Counter()
    paired: Counter[str] = Counter()
    for question in {key.question for key in keys if key.sign} & cast.keys():
        tally = Counter(cast[question].values())
        for judge, preference in cast[question].items():
            agreed[judge] += tally[preference] - 1
            paired[judge] += tally.total() - 1

    records = {judge: JudgeRecord(judge, HUMAN) for judge in queues}
    records |= {r.judge: r for r in judge_records(database, sample.design.pass_rate) if r.judge_kind == HUMAN}
    judges = []
    for judge, record in records.items():
        tasks = queues.get(judge, ())
        done = sum(judge in cast.get(task.question.id, ()) for task in tasks)
        agreement = agreed[judge] / paired[judge] if paired[judge] else None
        judges.append(JudgeProgress(record, done, len(tasks), agreement))

    systems = []
    for system in sample.systems:
        asked = [key for key in keys if key.system == system and key.sign]
        votes = [
            [key.sign * preference for preference in cast.get(key.question, {}).values()] for key in asked
        ]
        kappa = fleiss_kappa([[item.count(vote) for vote in (-1, 0, 1)] for item in votes])
        wanted = len(asked) * (sample.design.votes_per_item or sample.design.judges)
        identical, shared = len(sample.segments) - len(asked), sum(len(item) > 1 for item in votes)
        systems.append(SystemProgress(system, identical, sum(map(len, votes)), wanted, kappa, shared))
    return judges, systems
