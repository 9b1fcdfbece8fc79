"""The stopping rule applied to a campaign's votes, and the record that shows whether its guarantee holds.

Looks are always worked out from the votes as they are now. The database only remembers what earlier looks
saw, so that a look which would now see something else can be told from one that is merely read again.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import permutations, starmap
from typing import NamedTuple

from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.database import Database
from mtdisparity.judging.drawing import draw_sample
from mtdisparity.judging.matching import JudgedTexts
from mtdisparity.judging.questions import AnswerKey, comparisons
from mtdisparity.judging.roster import Roster, read_senders
from mtdisparity.judging.sample import Design, Sample, digest
from mtdisparity.judgments.looks import PairStatus
from mtdisparity.judgments.votes import HUMAN, IDENTICAL_OUTPUTS
from mtdisparity.stats.stopping import CONTINUE, WINNER, look_sizes, take_looks

Ballots = dict[str, list[tuple[int, int, str]]]
"""By question, the votes that count, earliest first: each one's row number, preference and judge."""


class Judged(NamedTuple):
    """A segment that has all its votes."""

    segment: int
    unit: str
    preferred: int
    """+1 for the question's first text, -1 for its second, 0 for a tie."""
    sign: int
    judges: Sequence[str]


class PairPlan(NamedTuple):
    """A row of the table `plans`."""

    system: str
    baseline: str
    texts: str
    design: str
    segments: str
    comparisons: int
    after_vote: int
    judge_kind: str = ""


class TakenLook(NamedTuple):
    """A row of the table `looks`."""

    texts: str
    judge_kind: str
    planned: int
    terms: str
    number: int
    comparisons: int
    excluded: str
    evidence: str
    decision: str

    @property
    def plan(self) -> tuple[object, ...]:
        """What must stay the same from look to look. The level need not: the looks hold at every level."""
        unit, _, *counting = json.loads(self.terms)
        return self.planned, unit, *counting


class Finding(NamedTuple):
    """A pair's status, with what it rests on."""

    status: PairStatus
    sample: Sample
    judged: Sequence[Judged]
    looks: list[TakenLook]
    """Those that lead to the status."""
    intact: list[TakenLook]
    """The recorded ones that would see the same today."""


class InterimTests:
    """Takes the looks at a sample's systems. It has none to take unless the design says `stop_early`."""

    def __init__(
        self,
        sample: Sample,
        database: Database,
        kind: str = HUMAN,
        least_comparisons: int = 1,
        texts: str = "",
    ) -> None:
        """`texts` identifies the sample's one pair, where its outputs' versions cannot."""
        self.sample, self.database, self.kind, self._known_texts = sample, database, kind, texts
        self._keys: dict[str, list[AnswerKey]] = defaultdict(list)
        for key in comparisons(sample):
            if key.question:
                self._keys[key.system].append(key)
        self._comparisons = max(least_comparisons, len(self._keys))

    def register(self) -> None:
        """Store each pair's plan, and the last vote that was cast before its texts were first dealt."""
        sample = self.sample
        plan = json.dumps(asdict(sample.design)), json.dumps([segment.number for segment in sample.segments])
        with self.database.transaction(write=True) as connection:
            connection.executemany(
                "REPLACE INTO plans VALUES (?1, ?2, ?3, ?4, ?5, ?6, coalesce("
                "(SELECT min(after_vote) FROM plans WHERE texts = ?3), "
                "(SELECT max(rowid) FROM votes), 0), ?7)",
                [
                    (name, sample.baseline, self._texts(name), *plan, self._comparisons, self.kind)
                    for name in self._keys
                ],
            )

    def statuses(self) -> list[PairStatus]:
        return [finding.status for finding in self.findings()]

    def look(self) -> list[PairStatus]:
        """The statuses, for showing or acting on: any new look behind them goes on record."""
        findings = list(self.findings())
        if new := [look for finding in findings for look in finding.looks if look not in finding.intact]:
            with self.database.transaction(write=True) as connection:
                connection.executemany("INSERT OR IGNORE INTO looks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", new)
        return [finding.status for finding in findings]

    def withdraw(self, judge: str, question: str) -> None:
        """A judge's own undo. Judges are blind, so the looks that it upsets are simply taken again."""
        before = {look for finding in self.findings() for look in finding.intact}
        self.database.withdraw(judge, question)
        if upset := before.difference(*(finding.intact for finding in self.findings())):
            with self.database.transaction(write=True) as connection:
                connection.executemany(
                    "DELETE FROM looks WHERE (texts, judge_kind, planned, terms, number) = (?, ?, ?, ?, ?)",
                    [look[:5] for look in upset],
                )

    def _texts(self, system: str) -> str:
        """Tells a pair by its outputs, so that it keeps its looks when renamed or turned round."""
        return self._known_texts or digest(
            sorted(self.sample.versions.get(name, name) for name in (system, self.sample.baseline))
        )

    def findings(self) -> Iterator[Finding]:
        if not self.sample.design.stop_early:
            return
        kind = self.kind
        select, ballots = self.database.select, _read_ballots(self.database, kind, self.sample.excluded)
        judges = Roster(self.sample, read_senders(self.database, kind), kind).size
        starts = dict(select("SELECT texts, min(after_vote) FROM plans GROUP BY texts", since=3))
        planned_pairs = set(select("SELECT system, baseline FROM plans", since=3))
        record = [
            TakenLook(*row) for row in select("SELECT * FROM looks WHERE judge_kind = ?", kind, since=3)
        ]
        for system, keys in self._keys.items():
            texts = self._texts(system)
            taken = [look for look in record if look.texts == texts]
            # A winner keeps the size and the share of the level that it won under, whatever is added since.
            won = [look for look in taken if look.decision == WINNER and look.planned <= len(keys)]
            # Dropping a system after a look does not lower the bound for the others.
            shared_by = max([self._comparisons, *(look.comparisons for look in taken)])
            for planned, sharing in (
                *((one.planned, one.comparisons) for one in won),
                (len(keys), shared_by),
            ):
                judged = _in_order_judged(self.sample, keys[:planned], ballots, judges, starts.get(texts))
                pair = PairStatus(kind, system, self.sample.baseline, planned, comparisons=sharing)
                finding = self._find(pair, judged, taken)
                if finding.status.decision == WINNER:
                    break
            was_planned = not planned_pairs.isdisjoint(permutations((system, self.sample.baseline)))
            if was_planned and texts not in starts and finding.status.decision == CONTINUE:
                caveat = "The outputs have changed since they were judged, so some votes must be cast again."
                finding = finding._replace(status=replace(finding.status, caveat=caveat))
            yield finding

    def _find(self, pair: PairStatus, judged: Sequence[Judged], taken: Sequence[TakenLook]) -> Finding:
        design, unit, sizes = self.sample.design, self.sample.unit, look_sizes(pair.planned)
        counting = design.margin, design.votes_per_item or design.judges
        plan, terms = (pair.planned, unit, *counting), json.dumps([unit, design.confidence, *counting])
        about = self._texts(pair.system), pair.judge_kind, pair.planned, terms
        excluded = json.dumps(self.sample.excluded)

        def evidence(number: int) -> str:
            return digest(sorted((one.segment, one.preferred) for one in judged[: sizes[number - 1]]))[:24]

        outcomes = [one.sign * one.preferred for one in judged]
        units = [one.unit for one in judged]
        looks = list(take_looks(outcomes, pair.planned, units, design.alpha, pair.comparisons))
        intact = [look for look in taken if look.plan == plan and look.evidence == evidence(look.number)]
        status = replace(pair, judged=len(judged), unit=unit)
        if upset := [look for look in taken if look not in intact]:
            if any(json.loads(look.terms)[0] != unit for look in upset):
                change = f"The unit of the test became the {unit}"
            elif any(look.plan != plan for look in upset):
                change = "The plan was changed"
            elif any(look.excluded != excluded for look in upset):
                change = "Judges were left out or let back in"
            else:
                change = "Votes were taken back or replaced"
            caveat = f"{change} after a look, so false alarms may exceed {100 * design.alpha:g}%."
            status = replace(status, caveat=caveat)
        if looks:
            status = status.at(looks[-1], [one.segment for one in judged], outcomes)
        rows = [
            TakenLook(*about, k.number, pair.comparisons, excluded, evidence(k.number), k.decision)
            for k in looks
        ]
        return Finding(status, self.sample, judged, rows, intact)


def settled_systems(statuses: Sequence[PairStatus]) -> set[str]:
    return {status.system for status in statuses if status.decision != CONTINUE}


def all_findings(
    database: Database, judged: JudgedTexts, kind: str, excluded: Sequence[str], sample: Sample | None
) -> list[Finding]:
    """Of the sample's pairs, and of the study's other pairs that were last judged under a stopping plan."""
    found = (
        list(InterimTests(replace(sample, excluded=list(excluded)), database, kind).findings())
        if sample
        else []
    )
    covered = {frozenset((system, sample.baseline)) for system in sample.systems} if sample else set()
    study, rows = judged.study, database.select("SELECT * FROM plans ORDER BY rowid DESC", since=3)
    for plan in (plan for plan in starmap(PairPlan, rows) if plan.judge_kind in (kind, "")):
        design = Design(**json.loads(plan.design))
        for pair in judged.pairs_now(plan.system, plan.baseline):
            if design.stop_early and frozenset(pair) not in covered:
                order = [number for number in json.loads(plan.segments) if number <= study.size]
                drawn = draw_sample(
                    study, design, wanted=pair[:1], baseline=pair[1], excluded=excluded, order=order
                )
                # A version is a hash that covers the source, so without one the judged texts must tell.
                is_same = not judged.has_source and min(map(judged.share, plan[:2], pair)) == 1
                found += InterimTests(
                    drawn, database, kind, plan.comparisons, plan.texts * is_same
                ).findings()
            covered.add(frozenset(pair))
    return sorted(found, key=lambda finding: (finding.status.system, finding.status.baseline))


def _read_ballots(database: Database, kind: str, excluded: Sequence[str]) -> Ballots:
    by_judge: dict[str, dict[str, tuple[int, int, str]]] = defaultdict(dict)
    for place, question, judge, preference in database.select(
        "SELECT rowid, question, judge, preference FROM votes WHERE judge_kind = ? ORDER BY rowid", kind
    ):
        if (name := clean_name(judge)) not in excluded:
            by_judge[question][name] = place, preference, name
    return {question: sorted(votes.values()) for question, votes in by_judge.items()}


def _in_order_judged(
    sample: Sample, keys: Sequence[AnswerKey], ballots: Ballots, judges: int, start: int | None
) -> list[Judged]:
    """The segments in the order in which they got their votes, so that no look waits for a slow judge.

    Some are known from the outset: identical outputs, and those with votes from before vote `start`, as on
    an earlier version of the system. They are no random part of the sample, so each enters only with the
    sample's next segment that had to be asked. Only an unbroken run from the sample's start enters at once.
    """
    found: list[tuple[float, int, Judged]] = []
    known: list[tuple[int, Judged]] = []
    arrival = 0.0
    for rank, (key, segment) in enumerate(zip(keys, sample.segments, strict=False)):
        wanted = sample.design.votes_wanted(rank, judges) if key.sign else 0
        votes = ballots.get(key.question, [])[:wanted]
        total = sum(preference for _, preference, _ in votes)
        preferred = (total >= sample.design.margin) - (total <= -sample.design.margin)
        names = [name for *_, name in votes] or [IDENTICAL_OUTPUTS]
        known.append((rank, Judged(key.segment, segment.unit, preferred, key.sign, names)))
        if len(votes) < wanted or (votes and start is not None and votes[-1][0] > start):
            arrival = votes[-1][0] if len(votes) == wanted else math.inf
        elif arrival or not votes:
            continue
        found += [(arrival, *entry) for entry in known]
        known = []
    found += [(arrival, *entry) for entry in known]
    return [judged for arrival, _, judged in sorted(found) if arrival < math.inf]
