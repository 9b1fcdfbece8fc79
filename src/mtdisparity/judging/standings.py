"""The stopping rule applied to a campaign's votes, and the record that shows whether its guarantee holds.

Looks are always worked out from the votes as they are now. The database only remembers what earlier looks
saw, so that a look which would now see something else can be told from one that is merely read again.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import permutations
from typing import NamedTuple

from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.database import Database
from mtdisparity.judging.drawing import draw_sample
from mtdisparity.judging.questions import AnswerKey, comparisons
from mtdisparity.judging.roster import Roster, read_senders
from mtdisparity.judging.sample import Design, Sample, digest
from mtdisparity.judgments.looks import Standing
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.stats.stopping import CONTINUE, WINNER, look_sizes, take_looks
from mtdisparity.study.model import Study

Ballots = dict[str, list[tuple[int, int]]]
"""By question, the votes that count, earliest first: each one's place in the database, and its preference."""


class Judged(NamedTuple):
    """A segment that has all its votes."""

    segment: int
    unit: str
    preferred: int
    """+1 for the question's first text, -1 for its second, 0 for a tie."""
    sign: int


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


class Finding(NamedTuple):
    standing: Standing
    looks: list[TakenLook]
    """Those that lead to the standing."""
    intact: list[TakenLook]
    """The recorded ones that would see the same today."""


class Referee:
    """Takes the looks at a sample's systems. It has none to take unless the design says `stop_early`."""

    def __init__(self, sample: Sample, database: Database, least_comparisons: int = 1) -> None:
        self.sample, self.database = sample, database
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
                "(SELECT min(after_vote) FROM plans WHERE texts = ?3), (SELECT max(rowid) FROM votes), 0))",
                [(name, sample.baseline, self._texts(name), *plan, self._comparisons) for name in self._keys],
            )

    def standings(self, kind: str = HUMAN) -> list[Standing]:
        return [finding.standing for finding in self._findings(kind)]

    def look(self, kind: str = HUMAN) -> list[Standing]:
        """The standings, for showing or acting on: any new look behind them goes on record."""
        findings = list(self._findings(kind))
        if new := [look for finding in findings for look in finding.looks if look not in finding.intact]:
            with self.database.transaction(write=True) as connection:
                connection.executemany("INSERT OR IGNORE INTO looks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", new)
        return [finding.standing for finding in findings]

    def withdraw(self, judge: str, question: str) -> None:
        """A judge's own undo. Judges are blind, so the looks that it upsets are simply taken again."""
        before = {look for finding in self._findings(HUMAN) for look in finding.intact}
        self.database.withdraw(judge, question)
        if upset := before.difference(*(finding.intact for finding in self._findings(HUMAN))):
            with self.database.transaction(write=True) as connection:
                connection.executemany(
                    "DELETE FROM looks WHERE (texts, judge_kind, planned, terms, number) = (?, ?, ?, ?, ?)",
                    [look[:5] for look in upset],
                )

    def _texts(self, system: str) -> str:
        """Tells a pair by its outputs, so that it keeps its looks when renamed or turned round."""
        return digest(sorted(self.sample.versions.get(name, name) for name in (system, self.sample.baseline)))

    def _findings(self, kind: str) -> Iterator[Finding]:
        if not self.sample.design.stop_early:
            return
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
            # A winner keeps the plan that it won under, if the plan has since grown for another system.
            won_under = [
                look.planned for look in taken if look.decision == WINNER and look.planned < len(keys)
            ]
            for planned in (*won_under, len(keys)):
                judged = _in_order_judged(self.sample, keys[:planned], ballots, judges, starts.get(texts))
                finding = self._find(Standing(kind, system, self.sample.baseline, planned), judged, taken)
                if finding.standing.decision == WINNER:
                    break
            was_planned = not planned_pairs.isdisjoint(permutations((system, self.sample.baseline)))
            if was_planned and texts not in starts and finding.standing.decision == CONTINUE:
                caveat = "The outputs have changed since they were judged, so some votes must be cast again."
                finding = finding._replace(standing=replace(finding.standing, caveat=caveat))
            yield finding

    def _find(self, pair: Standing, judged: Sequence[Judged], taken: Sequence[TakenLook]) -> Finding:
        design, unit, sizes = self.sample.design, self.sample.unit, look_sizes(pair.planned)
        # Dropping a system after a look does not lower the bound for the others.
        shared_by = max([self._comparisons, *(look.comparisons for look in taken)])
        terms = json.dumps([unit, design.confidence, design.margin, design.votes_per_item or design.judges])
        plan = self._texts(pair.system), pair.judge_kind, pair.planned, terms
        excluded = json.dumps(self.sample.excluded)

        def evidence(number: int) -> str:
            return digest(sorted((one.segment, one.preferred) for one in judged[: sizes[number - 1]]))[:24]

        outcomes = [one.sign * one.preferred for one in judged]
        units = [one.unit for one in judged]
        looks = list(take_looks(outcomes, pair.planned, units, design.alpha, shared_by))
        intact = [look for look in taken if look[:4] == plan and look.evidence == evidence(look.number)]
        standing = replace(pair, judged=len(judged), unit=unit)
        if upset := [look for look in taken if look not in intact]:
            if any(json.loads(look.terms)[0] != unit for look in upset):
                change = f"The unit of the test became the {unit}"
            elif any(look[:4] != plan for look in upset):
                change = "The plan was changed"
            elif any(look.excluded != excluded for look in upset):
                change = "Judges were left out or let back in"
            else:
                change = "Votes were taken back or replaced"
            caveat = f"{change} after a look, so false alarms may exceed {100 * design.alpha:g}%."
            standing = replace(standing, caveat=caveat)
        if looks:
            standing = standing.at(looks[-1], [one.segment for one in judged], outcomes)
        rows = [
            TakenLook(*plan, k.number, shared_by, excluded, evidence(k.number), k.decision) for k in looks
        ]
        return Finding(standing, rows, intact)


def settled_systems(standings: Sequence[Standing]) -> set[str]:
    return {standing.system for standing in standings if standing.decision != CONTINUE}


def all_standings(
    database: Database, study: Study, excluded: Sequence[str], sample: Sample | None = None
) -> list[Standing]:
    """Of the sample's pairs, and of the study's other pairs that were last judged under a stopping plan."""
    referees = [Referee(sample, database)] if sample else []
    covered = {frozenset((system, sample.baseline)) for system in sample.systems} if sample else set()
    for system, baseline, stored, numbers, shared_by in database.select(
        "SELECT system, baseline, design, segments, comparisons FROM plans ORDER BY rowid DESC", since=3
    ):
        pair, design = frozenset((system, baseline)), Design(**json.loads(stored))
        if design.stop_early and pair not in covered and pair <= study.systems.keys():
            order = [number for number in json.loads(numbers) if number <= study.size]
            drawn = draw_sample(
                study, design, wanted=[system], baseline=baseline, excluded=excluded, order=order
            )
            referees.append(Referee(drawn, database, shared_by))
        covered.add(pair)
    found = [standing for kind in KIND_LABELS for referee in referees for standing in referee.standings(kind)]
    return sorted(found, key=lambda standing: (standing.judge_kind, standing.system, standing.baseline))


def _read_ballots(database: Database, kind: str, excluded: Sequence[str]) -> Ballots:
    by_judge: dict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
    for place, question, judge, preference in database.select(
        "SELECT rowid, question, judge, preference FROM votes WHERE judge_kind = ? ORDER BY rowid", kind
    ):
        if (name := clean_name(judge)) not in excluded:
            by_judge[question][name] = place, preference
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
        total = sum(preference for _, preference in votes)
        preferred = (total >= sample.design.margin) - (total <= -sample.design.margin)
        known.append((rank, Judged(key.segment, segment.unit, preferred, key.sign)))
        if len(votes) < wanted or (votes and start is not None and votes[-1][0] > start):
            arrival = votes[-1][0] if len(votes) == wanted else math.inf
        elif arrival or not votes:
            continue
        found += [(arrival, *entry) for entry in known]
        known = []
    found += [(arrival, *entry) for entry in known]
    return [judged for arrival, _, judged in sorted(found) if arrival < math.inf]
