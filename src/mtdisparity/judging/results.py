"""From the database to votes on named systems, and to a record of each judge."""

import logging
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path

import pandas as pd

from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.io.tidy import write_tsv
from mtdisparity.judging.advice import exclusion_warnings, setting
from mtdisparity.judging.database import Database
from mtdisparity.judging.questions import COMPARISON, DAMAGED, AnswerKey, comparisons
from mtdisparity.judging.sample import Sample
from mtdisparity.judging.standings import all_standings
from mtdisparity.judgments.looks import Standing
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS, Vote, text_hash, write_votes
from mtdisparity.study.model import BLOCK, DOCUMENT, SEGMENT, Study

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


def stored_keys(database: Database) -> list[AnswerKey]:
    return [AnswerKey(*row) for row in database.select("SELECT * FROM comparisons WHERE question != ''")]


def is_known(key: AnswerKey, study: Study) -> bool:
    return key.system in study.outputs and key.baseline in study.outputs and key.segment <= len(study.source)


def is_current(item: AnswerKey | Vote, study: Study) -> bool:
    texts = study.source, study.outputs[item.system], study.outputs[item.baseline]
    return item.text_hash == text_hash(*(lines[item.segment - 1] for lines in texts))


def current_keys(keys: Iterable[AnswerKey], study: Study) -> set[AnswerKey]:
    """The keys whose votes count: those on texts that the study still has."""
    return {key for key in set(keys) if is_known(key, study) and is_current(key, study)}


def named_votes(
    database: Database, sample: Sample, study: Study, excluded: Collection[str] = ()
) -> list[Vote]:
    """The votes on the study's systems from every sample so far, with the ties that go with them.

    A vote on text that has since changed keeps its old hash, for the aggregation to count and leave out.
    The votes of `excluded` judges stay for the same reason, but they bring no ties with them.
    """
    cast = votes_by_question(database)
    stored = stored_keys(database)
    # A system that equals the baseline on the whole sample has no question: it ties once anyone has voted.
    stored += [key for key in comparisons(sample) if not key.question]
    cast[""] = list({(judge, kind, 0) for votes in cast.values() for judge, kind, _ in votes})
    known = [key for key in stored if is_known(key, study)]
    unplaced = {key.question for key in stored if key.sign} - {key.question for key in known if key.sign}
    if gone := sum(len(cast.get(question, ())) for question in unplaced):
        log.warning(
            "warning: %d vote(s) on systems or segments that the study no longer has are left out; "
            "for a renamed system, start `mtdisparity judge%s` once, then run again",
            gone,
            " --results DIR" if sample.design.budget else "",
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


def standings_of(
    votes: Iterable[Vote],
    database: Database,
    study: Study,
    excluded: Sequence[str],
    sample: Sample | None = None,
) -> list[Standing]:
    """Of the pairs under a stopping plan on which any of these votes counts."""
    voted_on = {
        (vote.judge_kind, frozenset((vote.system, vote.baseline)))
        for vote in votes
        if vote.judge not in excluded and is_current(vote, study)
    }
    standings = all_standings(database, study, excluded, sample)
    return [s for s in standings if (s.judge_kind, frozenset((s.system, s.baseline))) in voted_on]


def export_results(
    sample: Sample,
    study: Study,
    votes_path: Path,
    judges_path: Path | None = None,
    current_only: bool = False,
) -> None:
    database = Database(sample.database)
    votes = named_votes(database, sample, study, sample.excluded)
    if current_only:
        votes = [vote for vote in votes if is_current(vote, study)]
    if left_out := Counter(v.judge for v in votes if v.judge in sample.excluded):
        votes = [vote for vote in votes if vote.judge not in left_out]
        log.info("%d vote(s) of %s are left out", left_out.total(), ", ".join(sorted(left_out)))
    standings = standings_of(votes, database, study, sample.excluded, sample)
    records = judge_records(database, sample.design.pass_rate)

    write_votes(votes_path, _as_judged(votes, standings))
    if judges_path:
        columns = [field.name for field in fields(JudgeRecord)]
        write_tsv(pd.DataFrame(map(asdict, records), columns=columns), judges_path)
    unasked = Counter(vote.judge == IDENTICAL_OUTPUTS for vote in votes)
    log.info("%s: %d vote(s) and %d tie(s) of identical outputs", votes_path, unasked[False], unasked[True])
    if standings:
        planned = max(standing.planned for standing in standings)
        size = f"--test-size {study.size}"
        units = {DOCUMENT: f"{size} --documents FILE", BLOCK: size, SEGMENT: "--independent"}
        command = f"human --planned {planned} {units[sample.unit]}"
        log.info("They were cast under a stopping plan, so test them with `%s`.", command)
    for warning in exclusion_warnings(sample, database):
        log.warning("warning: %s", warning)
    if flagged := [r.judge for r in records if r.flagged and r.judge not in sample.excluded]:
        message = "warning: the check items flag %s; their votes count unless %s names them"
        log.warning(message, ", ".join(flagged), setting(sample, "excluded"))


def _as_judged(votes: Iterable[Vote], standings: Iterable[Standing]) -> list[Vote]:
    """The votes behind the looks come first and in their order, so that the looks can be taken again."""
    places = {
        (standing.judge_kind, standing.system, standing.baseline, segment): place
        for standing in standings
        for place, segment in enumerate(standing.segments)
    }
    return sorted(votes, key=lambda v: places.get((v.judge_kind, v.system, v.baseline, v.segment), math.inf))
