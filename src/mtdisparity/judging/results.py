"""From the database to votes on named systems, and to a record of each judge."""

import logging
import math
import shlex
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.io.tidy import write_tsv
from mtdisparity.judging.advice import exclusion_warnings, setting
from mtdisparity.judging.database import Database
from mtdisparity.judging.interim import Finding, all_findings
from mtdisparity.judging.matching import JudgedTexts, is_current
from mtdisparity.judging.planning import saved_plan
from mtdisparity.judging.questions import COMPARISON, DAMAGED, AnswerKey, comparisons
from mtdisparity.judging.sample import Design, Sample
from mtdisparity.judgments.planned import LookColumns
from mtdisparity.judgments.votes import HUMAN, IDENTICAL_OUTPUTS, KIND_LABELS, MODEL, Vote, write_votes
from mtdisparity.study.model import Study

log = logging.getLogger(__name__)


@dataclass
class JudgeRecord:
    judge: str
    judge_kind: str
    votes: int = 0
    damaged_passed: int = 0
    damaged_answered: int = 0
    repeated_passed: int = 0
    repeated_answered: int = 0
    flagged: int = 0


def votes_by_question(database: Database) -> dict[str, list[tuple[str, str, int]]]:
    """Each question's (judge, kind of judge, preference) triples."""
    cast: dict[str, dict[str, tuple[str, str, int]]] = defaultdict(dict)
    for question, written, kind, preference in database.select(
        "SELECT question, judge, judge_kind, preference FROM votes ORDER BY rowid"
    ):
        # Version 1 kept names as they were typed. Of two spellings of one, the later vote holds.
        judge = clean_name(written)
        cast[question][judge] = (judge, kind, preference)
    return {question: list(votes.values()) for question, votes in cast.items()}


def current_keys(keys: Iterable[AnswerKey], study: Study) -> set[AnswerKey]:
    """The keys whose votes count: those on texts that the study still has."""
    return {key for key in set(keys) if is_current(key, study)}


def named_votes(
    database: Database, judged: JudgedTexts, samples: Iterable[Sample], excluded: Collection[str] = ()
) -> list[Vote]:
    """The votes on the study's systems from every sample so far, with the ties that go with them.

    A vote on text that has since changed keeps its old hash, for the aggregation to count and leave out.
    The votes of `excluded` judges stay for the same reason, but they bring no ties with them.
    """
    cast, known, study = votes_by_question(database), judged.keys(), judged.study
    # A system that equals the baseline on the whole sample has no question: it ties once anyone has voted.
    known += [key for sample in samples for key in comparisons(sample) if not key.question]
    cast[""] = list({(judge, kind, 0) for votes in cast.values() for judge, kind, _ in votes})
    unplaced = judged.questions() - {key.question for key in known if key.sign}
    if gone := sum(len(cast.get(question, ())) for question in unplaced):
        log.warning(
            "warning: %d vote(s) on systems or segments that the study no longer has are left out", gone
        )

    current = current_keys(known, study)
    asked = {(key.system, key.baseline, key.question) for key in current if key.sign}
    votes = set()
    for key in known:
        about, answers = (key.segment, key.system, key.baseline), cast.get(key.question, ())
        if key.sign:
            votes |= {Vote(*about, judge, key.sign * x, key.text_hash, kind) for judge, kind, x in answers}
        elif key in current and (not key.question or (key.system, key.baseline, key.question) in asked):
            kinds = {kind for judge, kind, _ in answers if judge not in excluded}
            votes |= {Vote(*about, IDENTICAL_OUTPUTS, 0, key.text_hash, kind) for kind in kinds}
    return sorted(votes)


def judge_records(database: Database, pass_rate: float) -> list[JudgeRecord]:
    """A damaged copy must lose. A repeat fails only if it reverses the first answer; a tie never does."""
    stored = database.select(
        "SELECT judge, judge_kind, kind, segment, source, first, second, preference "
        "FROM votes JOIN questions ON questions.id = question ORDER BY votes.rowid"
    )
    latest = {(clean_name(judge), *about): preference for judge, *about, preference in stored}
    rows: list[tuple] = sorted((*about, preference) for about, preference in latest.items())
    records = {judge: JudgeRecord(judge, judge_kind) for judge, judge_kind, *_ in rows}
    originals = {(judge, *texts): vote for judge, _, kind, *texts, vote in rows if kind == COMPARISON}
    for judge, _, kind, *texts, preference in rows:
        record = records[judge]
        if kind == COMPARISON:
            record.votes += 1
        elif kind == DAMAGED:
            record.damaged_answered += 1
            record.damaged_passed += preference == 1
        elif (judge, *texts) in originals:
            record.repeated_answered += 1
            record.repeated_passed += preference * originals[judge, *texts] >= 0
    for record in records.values():
        checks = (
            (record.damaged_passed, record.damaged_answered),
            (record.repeated_passed, record.repeated_answered),
        )
        record.flagged = int(any(answered and passed / answered < pass_rate for passed, answered in checks))
    return list(records.values())


class CastVotes(NamedTuple):
    """What a database holds about a study."""

    votes: list[Vote]
    current: list[Vote]
    """Those on texts that the study still has."""
    excluded: list[str]
    findings: list[Finding]
    """Of the pairs under a stopping plan on which a vote counts."""
    records: list[JudgeRecord]
    warnings: list[str]

    @property
    def counted(self) -> list[Vote]:
        return [vote for vote in self.current if vote.judge not in self.excluded]


def count_votes(
    path: Path, study: Study, plans: Mapping[str, Sample | None], excluded: Iterable[str] = ()
) -> CastVotes:
    """`plans` has the current sample for each kind of judge, if there is one."""
    database = Database(path)
    judged = JudgedTexts(database, study)
    people, model = (plans[kind] or saved_plan(path, kind) for kind in (HUMAN, MODEL))
    plan = people or model
    records = judge_records(database, plan.design.pass_rate if plan else Design.pass_rate)
    # A model's plan has no say about people.
    models = {record.judge for record in records if record.judge_kind == MODEL}
    left_out = sorted(
        {
            *excluded,
            *(people.excluded if people else ()),
            *models.intersection(model.excluded if model else ()),
        }
    )
    votes = named_votes(database, judged, filter(None, plans.values()), left_out)
    current = [vote for vote in votes if is_current(vote, judged.study)]
    voted_on = {(v.judge_kind, frozenset((v.system, v.baseline))) for v in current if v.judge not in left_out}
    findings = [
        finding
        for kind in KIND_LABELS
        for finding in all_findings(database, judged, kind, left_out, plans[kind])
        if (kind, frozenset((finding.status.system, finding.status.baseline))) in voted_on
    ]
    voters, warnings = {vote.judge for vote in current}.difference(left_out), []
    if flagged := [record.judge for record in records if record.flagged and record.judge in voters]:
        # The report says how many, and never who.
        how = setting(plan, "excluded") if plan else "`human.exclude_judges`"
        log.warning(
            "warning: the check items flag %s; their votes count unless %s names them",
            ", ".join(flagged),
            how,
        )
        warnings.append(f"The check items flag {len(flagged)} judge(s), whose votes still count.")
    return CastVotes(votes, current, left_out, findings, records, warnings)


def describe_count(votes: Iterable[Vote]) -> str:
    """The one way in which the commands and the organizer's page say how many votes count."""
    count = Counter(IDENTICAL_OUTPUTS if v.judge == IDENTICAL_OUTPUTS else v.judge_kind for v in votes)
    by_model = f", {count[MODEL]} {KIND_LABELS[MODEL]} vote(s)" if count[MODEL] else ""
    return f"{count[HUMAN]} vote(s){by_model} and {count[IDENTICAL_OUTPUTS]} tie(s) of identical outputs"


def export_results(
    sample: Sample,
    study: Study,
    plans: Mapping[str, Sample | None],
    votes_path: Path,
    judges_path: Path | None = None,
    current_only: bool = False,
) -> None:
    """Write the votes, with the columns that let their looks be taken again, and the judges' records."""
    cast = count_votes(sample.database, study, plans, sample.excluded)
    votes = cast.current if current_only else cast.votes
    if left_out := Counter(v.judge for v in votes if v.judge in cast.excluded):
        votes = [vote for vote in votes if vote.judge not in left_out]
        log.info("%d vote(s) of %s are left out", left_out.total(), ", ".join(sorted(left_out)))
    if looks := _look_columns(cast):
        votes.sort(key=lambda vote: looks[vote].position or math.inf if vote in looks else math.inf)
    write_votes(votes_path, votes, LookColumns._fields if looks else (), looks)
    if judges_path:
        columns = [field.name for field in fields(JudgeRecord)]
        write_tsv(pd.DataFrame(map(asdict, cast.records), columns=columns), judges_path)
    log.info("%s: %s", votes_path, describe_count(cast.counted))
    if stale := len(votes) - len(cast.counted):
        log.info("%d more are on texts that have changed; --current-only leaves them out", stale)
    if looks:
        command = shlex.join(["mtdisparity", "human", "--votes", str(votes_path)])
        log.info(
            "They were cast under a stopping plan, which the file records: test them with `%s`.", command
        )
    for warning in exclusion_warnings(sample, Database(sample.database)):
        log.warning("warning: %s", warning)


def _look_columns(cast: CastVotes) -> dict[Vote, LookColumns]:
    """For each vote that counts on a pair under a stopping plan."""
    columns = {}
    for status, sample, judged, *_ in cast.findings:
        design, pair = sample.design, {status.system, status.baseline}
        plan = LookColumns(
            status.planned, status.comparisons, design.confidence, design.margin, status.unit, status.caveat
        )
        places = {
            (one.segment, judge): plan._replace(unit_id=one.unit, position=position)
            for position, one in enumerate(judged, 1)
            for judge in one.judges
        }
        for vote in cast.counted:
            if vote.judge_kind == status.judge_kind and {vote.system, vote.baseline} == pair:
                columns[vote] = places.get((vote.segment, vote.judge), plan)
    return columns
