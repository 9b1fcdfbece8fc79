"""Counting the votes in a study's judging database. SQLite is imported only if there is one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from mtdisparity.errors import InputError
from mtdisparity.judging.drawing import configured_sample
from mtdisparity.judging.matching import find_database, is_current
from mtdisparity.judging.sample import Sample
from mtdisparity.judgments.importers import parse_source
from mtdisparity.judgments.importers.vote_table import VoteRows
from mtdisparity.judgments.looks import PairStatus
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.planned import recorded_looks
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.judgments.votes import (
    IDENTICAL_OUTPUTS,
    KIND_LABELS,
    REQUIRED_COLUMNS,
    STAND_INS,
    Vote,
)
from mtdisparity.study.collect import load_judgments
from mtdisparity.study.layout import STUDY_FILE
from mtdisparity.study.model import Study

if TYPE_CHECKING:
    from mtdisparity.study.campaigns.base import Campaign


def judgments_of(study: Study, campaign: "Campaign | None" = None) -> Judgments:
    """Those that the specification names, and the votes in the database."""
    given, context = study.specification, study.specification.context
    entries, excluded = list(given.judgments), list(map(str, given.human.exclude_judges))
    warnings, statuses, tested = list(context.warnings), list[PairStatus](), list[Vote]()
    path = (
        Path(context.database)
        if context.database
        else study.results and find_database(Path(study.results), study)
    )
    if path and path.exists():
        from mtdisparity.judging.results import count_votes

        plans = {kind: plan_of(study, path, kind) for kind in KIND_LABELS}
        cast = count_votes(path, study, plans, excluded)
        # Without the source no hash can be checked again.
        votes = cast.votes if any(study.source) else [vote._replace(text_hash="") for vote in cast.current]
        entries += [{"path": pd.DataFrame(votes), "format": "votes"}] if votes else []
        excluded += sorted({vote.judge for vote in votes}.intersection(cast.excluded).difference(excluded))
        statuses, tested = [finding.status for finding in cast.findings], cast.counted
        warnings += cast.warnings
    judgments = load_judgments(study, entries, given.human.repeats, excluded, campaign)
    for status, of_pair in _published(study, judgments) if given.judgments else ():
        if _pair(status) in map(_pair, statuses):
            continue
        if all(vote.judge not in excluded and is_current(vote, study) for vote in of_pair):
            statuses, tested = [*statuses, status], [*tested, *of_pair]
        elif {status.system, status.baseline} <= study.systems.keys():
            warnings.append(
                f"The votes on {status.system} against {status.baseline} were cast under a stopping plan, "
                "but not all count here. The rest get the ordinary test, which does not allow for looks."
            )
    in_all, counted = _by_pair(judgments.votes if statuses else ()), _by_pair(tested)
    warnings += [
        f"Of the judgments of {one.system} against {one.baseline}, only those cast under the stopping plan "
        "are tested. To test the others, compare with them alone and no output folder."
        for one in statuses
        if in_all[_pair(one)] > counted[_pair(one)]
    ]
    return replace(judgments, statuses=statuses, warnings=[*judgments.warnings, *warnings])


def plan_of(study: Study, database: Path, kind: str) -> Sample | None:
    """The one that `judge` would deal for this study. None if it would hold no pair that was planned."""
    from mtdisparity.judging.planning import draw_plan, planned_systems, saved_plan

    configured = (
        configured_sample(study) if study.specification.context.database and any(study.source) else None
    )
    saved = saved_plan(database, kind)
    if saved and (configured or planned_systems(saved, study)):
        with suppress(InputError):  # There is no source, or the budget no longer pays for a segment.
            return draw_plan(study, Path(study.results or "", STUDY_FILE), database, configured, kind=kind)
    return configured


def _published(study: Study, judgments: Judgments) -> Iterator[tuple[PairStatus, list[Vote]]]:
    """The looks that the study's files of votes record, as those of `judge-votes` do."""
    if VoteTable.of(judgments.votes).frame["judge"].isin(STAND_INS).all():
        return  # Files of ratings can be large, and need not be read again.
    for source in map(parse_source, study.specification.judgments):
        for path, sheet in source.sheets(REQUIRED_COLUMNS) if isinstance(source, VoteRows) else ():
            yield from recorded_looks(sheet, path)


def _pair(about: Vote | PairStatus) -> tuple[str, ...]:
    return about.judge_kind, *sorted((about.system, about.baseline))


def _by_pair(votes: Iterable[Vote]) -> Counter[tuple[str, ...]]:
    return Counter(_pair(vote) for vote in votes if vote.judge != IDENTICAL_OUTPUTS)
