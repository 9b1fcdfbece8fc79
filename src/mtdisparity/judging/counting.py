"""How `compare` counts the votes that were cast for its folder. It imports SQLite only if there are any."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from mtdisparity.judging.folders import DATABASE_FILE, SAMPLE_FILE, find_home
from mtdisparity.judgments.looks import Standing
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS, Vote
from mtdisparity.study.collect import Given, load_judgments
from mtdisparity.study.model import Study


class CastVotes(NamedTuple):
    entry: dict[str, Any]
    """For `load_judgments`, as one of those given."""
    excluded: list[str]
    """For its `exclude_judges`."""
    standings: list[Standing]
    counted: Counter[tuple[str, ...]]
    """How many of the votes count, by kind of judge and pair."""


def judgments_with_votes(study: Study, given: Sequence[Given], folder: Path | None) -> Judgments:
    """The given judgments, and the votes that were cast for a results folder, which need not exist now."""
    if not (folder and (cast := votes_for(folder, study))):
        judgments = load_judgments(study, given)
        if folder and not any(study.source) and (home := find_home(folder)):
            judgments.warnings.append(f"The votes in {home} count only when the source text is given.")
        return judgments
    judgments = load_judgments(study, [*given, cast.entry], exclude_judges=cast.excluded)
    judgments.standings, in_all = cast.standings, _by_pair(judgments.votes)
    judgments.warnings += [
        f"Of the judgments of {one.system} against {one.baseline}, only those cast under the stopping plan "
        "are tested. To test the others, compare with another output folder."
        for one in cast.standings
        if in_all[_pair(one)] > cast.counted[_pair(one)]
    ]
    return judgments


def votes_for(folder: Path, study: Study) -> CastVotes | None:
    """None if no vote was cast for this folder on this study's systems."""
    home = find_home(folder)
    if home is None or not (home / DATABASE_FILE).exists() or not any(study.source):
        return None
    from mtdisparity.judging.database import Database
    from mtdisparity.judging.results import is_current, named_votes, standings_of
    from mtdisparity.judging.sample import read_sample

    sample, database = read_sample(home / SAMPLE_FILE), Database(home / DATABASE_FILE)
    votes = named_votes(database, sample, study, sample.excluded)
    if not votes:
        return None
    excluded = sorted({vote.judge for vote in votes}.intersection(sample.excluded))
    return CastVotes(
        {"path": pd.DataFrame(votes), "format": "votes"},
        excluded,
        standings_of(votes, database, study, sample.excluded),
        _by_pair(vote for vote in votes if vote.judge not in excluded and is_current(vote, study)),
    )


def _pair(about: Vote | Standing) -> tuple[str, ...]:
    return about.judge_kind, *sorted((about.system, about.baseline))


def _by_pair(votes: Iterable[Vote]) -> Counter[tuple[str, ...]]:
    return Counter(_pair(vote) for vote in votes if vote.judge != IDENTICAL_OUTPUTS)
