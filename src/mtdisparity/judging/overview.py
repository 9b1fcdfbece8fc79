"""What the organizer sees. It shows no running score, which would tempt one to stop at a lucky moment."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.judging import advice
from mtdisparity.judging.campaign import OpenCampaign
from mtdisparity.judging.matching import JudgedTexts, is_current
from mtdisparity.judging.questions import AnswerKey, comparisons
from mtdisparity.judging.results import (
    JudgeRecord,
    current_keys,
    describe_count,
    judge_records,
    named_votes,
    votes_by_question,
)
from mtdisparity.judging.roster import Roster, read_senders
from mtdisparity.judging.sample import Sample
from mtdisparity.judgments.aggregate import fleiss_kappa
from mtdisparity.judgments.votes import HUMAN
from mtdisparity.study.storage import read_study

Preferences = Mapping[str, Mapping[str, int]]
"""By question, then by judge."""


class JudgeProgress(NamedTuple):
    record: JudgeRecord
    done: int
    total: int
    agreement: float | None
    other_names: list[str]
    """Those under which this link's sheets have come back."""


class SystemProgress(NamedTuple):
    system: str
    baseline: str
    identical: int
    votes: int
    wanted: int
    further: int
    """Votes that count, though this sample does not ask for them."""
    kappa: float
    kappa_segments: int


class Overview(NamedTuple):
    judges: list[JudgeProgress]
    systems: list[SystemProgress]
    votes_so_far: str
    outdated_votes: int
    warnings: list[str]
    plan: list[str]
    looks: list[str]
    left_out: list[str]
    how_to_exclude: str


def overview(campaign: OpenCampaign) -> Overview:
    """Progress on the sample, and agreement over the very votes that HUMAN takes from the database."""
    sample, queues, database = campaign.sample, campaign.queues, campaign.database
    roster = Roster(sample, read_senders(database))
    cast = {
        question: {judge: preference for judge, kind, preference in votes if kind == HUMAN}
        for question, votes in votes_by_question(database).items()
    }
    counted = {
        question: {judge: vote for judge, vote in votes.items() if judge not in sample.excluded}
        for question, votes in cast.items()
    }
    sampled, asked = list(comparisons(sample)), set[str]()
    try:
        judged = JudgedTexts(database, read_study(sample.study))
        current, asked = current_keys([*judged.keys(), *sampled], judged.study), judged.questions()
        named = named_votes(database, judged, [sample], sample.excluded)
        count = describe_count(
            v for v in named if v.judge not in sample.excluded and is_current(v, judged.study)
        )
        changed = "The outputs have changed since this sample was drawn: run the workflow."
        warning = "" if current.issuperset(sampled) or not judged.has_source else changed
    except (InputError, OSError) as error:
        current, count, warning = set(sampled), "", f"Votes of earlier samples are not shown: {error}"
    live = {key.question for key in current if key.sign}
    outdated = asked - live

    records = {judge: JudgeRecord(judge, HUMAN) for judge in queues}
    records |= {r.judge: r for r in judge_records(database, sample.design.pass_rate) if r.judge_kind == HUMAN}
    agreement = _agreement(live, cast, counted)
    judges = []
    for judge, record in records.items():
        tasks = queues.get(judge, ())
        done = sum(judge in cast.get(task.question.id, ()) for task in tasks)
        others = sorted(roster.person(judge) - {judge}) if judge in queues else []
        judges.append(JudgeProgress(record, done, len(tasks), agreement.get(judge), others))
    amiss = [
        *advice.plan_warnings(sample, database, campaign.dealt),
        *advice.exclusion_warnings(sample, database),
    ]
    return Overview(
        judges,
        _systems(sample, sampled, current, counted, roster.size),
        count and f"So far, {count} count.",
        sum(len(counted.get(question, ())) for question in outdated),
        [text for text in (campaign.notice, warning, *amiss) if text],
        advice.describe_plan(sample),
        [*map(advice.describe_pair, campaign.statuses), *advice.next_steps(campaign.statuses, sample)],
        [judge for judge in sample.excluded if judge in records and records[judge].votes],
        advice.setting(sample, "excluded").strip("`"),
    )


def _agreement(questions: Iterable[str], cast: Preferences, counted: Preferences) -> dict[str, float]:
    """How often each judge, excluded or not, says the same as the others whose votes count."""
    agreed: Counter[str] = Counter()
    paired: Counter[str] = Counter()
    for question in cast.keys() & questions:
        tally = Counter(counted[question].values())
        for judge, preference in cast[question].items():
            agreed[judge] += tally[preference] - (judge in counted[question])
            paired[judge] += tally.total() - (judge in counted[question])
    return {judge: agreed[judge] / count for judge, count in paired.items() if count}


def _systems(
    sample: Sample,
    sampled: Sequence[AnswerKey],
    current: Iterable[AnswerKey],
    counted: Preferences,
    judges: int,
) -> list[SystemProgress]:
    """A row for each pair that is in the sample, or has votes from an earlier one."""
    pairs = {frozenset((name, sample.baseline)): (name, sample.baseline) for name in sample.systems}
    items: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(dict)
    for key in sorted(current, key=lambda key: (key.system, key.baseline, key.segment)):
        if key.sign and counted.get(key.question):
            pair = pairs.setdefault(frozenset((key.system, key.baseline)), (key.system, key.baseline))
            sign = key.sign if pair[0] == key.system else -key.sign
            items[pair][key.question] = [sign * vote for vote in counted[key.question].values()]

    rows = []
    for pair in pairs.values():
        keys, votes = [key for key in sampled if (key.system, key.baseline) == pair], items[pair]
        asked = {
            key.question: sample.design.votes_wanted(n, judges) for n, key in enumerate(keys) if key.sign
        }
        have = sum(min(wanted, len(votes.get(question, ()))) for question, wanted in asked.items())
        further = sum(map(len, votes.values())) - have
        kappa = fleiss_kappa([[item.count(vote) for vote in (-1, 0, 1)] for item in votes.values()])
        shared = sum(len(item) > 1 for item in votes.values())
        identical = len(keys) - len(asked)
        rows.append(SystemProgress(*pair, identical, have, sum(asked.values()), further, kappa, shared))
    return rows
