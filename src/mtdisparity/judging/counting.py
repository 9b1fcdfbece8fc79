"""Counting the votes in a study's judging database. SQLite is imported only if there is one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from mtdisparity.judging.drawing import configured_sample
from mtdisparity.judging.folders import CONFIGURED_SAMPLE, DATABASE_FILE, SAMPLE_FILE, find_home
from mtdisparity.judging.sample import Sample, read_sample, write_sample
from mtdisparity.judgments.looks import Standing
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS, Vote
from mtdisparity.study.campaigns.base import Campaign
from mtdisparity.study.collect import load_judgments
from mtdisparity.study.model import Study
from mtdisparity.study.specification import Context

VOTES, JUDGES = "judging/votes.csv", "judging/judges.tsv"


def database_of(context: Context) -> Path | None:
    """The config's, or else the one that `judge --results` began for the folder. It may not exist yet."""
    if context.database:
        return Path(context.database)
    home = find_home(Path(context.results)) if context.results else None
    return home / DATABASE_FILE if home else None


def judgments_of(study: Study, campaign: Campaign | None = None) -> Judgments:
    """Those that the specification names, and the votes in the database."""
    given = study.specification
    entries, excluded = list(given.judgments), list(map(str, given.human.exclude_judges))
    warnings, standings, counted = list(given.context.warnings), list[Standing](), Counter[tuple[str, ...]]()
    if (path := database_of(given.context)) and path.exists():
        if any(study.source):
            votes, left_out, standings, counted = _cast_in(path, study)
            entries += [{"path": pd.DataFrame(votes), "format": "votes"}] if votes else []
            excluded = list(dict.fromkeys([*excluded, *left_out]))
        else:
            warnings.append(f"The votes in {path.parent} count only when the source text is given.")
    judgments = load_judgments(study, entries, given.human.repeats, excluded, campaign)
    in_all = _by_pair(judgments.votes) if standings else counted
    warnings += [
        f"Of the judgments of {one.system} against {one.baseline}, only those cast under the stopping plan "
        "are tested. To test the others, compare with another output folder."
        for one in standings
        if in_all[_pair(one)] > counted[_pair(one)]
    ]
    return replace(judgments, standings=standings, warnings=[*judgments.warnings, *warnings])


def write_judging(study: Study, folder: Path) -> None:
    """The sample that a config plans, and the votes on it so far. `folder` may be a scratch folder."""
    context = study.specification.context
    if not (context.database and any(study.source)):
        return
    sample = configured_sample(study)
    write_sample(sample, folder / CONFIGURED_SAMPLE, Path(context.results or folder, CONFIGURED_SAMPLE))
    if sample.database.exists():
        from mtdisparity.judging.results import export_results

        export_results(sample, study, folder / VOTES, folder / JUDGES)


def _cast_in(
    path: Path, study: Study
) -> tuple[list[Vote], list[str], list[Standing], Counter[tuple[str, ...]]]:
    """The votes, the excluded among their judges, where each pair stands, and how many votes count for it."""
    from mtdisparity.judging.database import Database
    from mtdisparity.judging.results import is_current, named_votes, standings_of

    given, database = study.specification, Database(path)
    planned: Sample | None = configured_sample(study) if given.context.database else None
    sample = planned or read_sample(path.with_name(SAMPLE_FILE))
    excluded = sorted({*sample.excluded, *map(str, given.human.exclude_judges)})
    votes = named_votes(database, sample, study, excluded)
    return (
        votes,
        sorted({vote.judge for vote in votes}.intersection(excluded)),
        standings_of(votes, database, study, excluded, planned),
        _by_pair(vote for vote in votes if vote.judge not in excluded and is_current(vote, study)),
    )


def _pair(about: Vote | Standing) -> tuple[str, ...]:
    return about.judge_kind, *sorted((about.system, about.baseline))


def _by_pair(votes: Iterable[Vote]) -> Counter[tuple[str, ...]]:
    return Counter(_pair(vote) for vote in votes if vote.judge != IDENTICAL_OUTPUTS)
