"""The answer in plain words: is it better, how sure is that, and what to do next."""

from typing import NamedTuple

import pandas as pd

from mtdisparity.display.wording import number, rating_decimals
from mtdisparity.judgments.votes import HUMAN
from mtdisparity.report.results import Results
from mtdisparity.report.verdict.answer import answer, next_step
from mtdisparity.report.verdict.assessment import IDENTICAL, UNDECIDED, Assessment, leading
from mtdisparity.report.verdict.evidence import (
    ALWAYS,
    IF_ROOM,
    IF_SHORT,
    Statement,
    caution_link,
    on_the_system,
    segments_link,
)
from mtdisparity.report.verdict.naming import name
from mtdisparity.report.verdict.other_systems import on_the_others

MOST_WORDS = 120
_ROOM = {ALWAYS: MOST_WORDS, IF_ROOM: 110, IF_SHORT: 80}


class Verdict(NamedTuple):
    """One sentence that answers for one system against the baseline, and a few lines of evidence."""

    outcome: str
    answer: str
    lines: list[Statement]
    system: str
    metric: str
    """The metric that decides, or would without votes."""

    @property
    def sentences(self) -> list[str]:
        return [self.answer, *(line.sentence for line in self.lines)]


def verdict(results: Results) -> Verdict:
    assessments = [Assessment(results, system) for system in results.suite.order[1:]]
    if not assessments:
        return _alone(results)
    assessed = leading(results, assessments)
    first, (last, command) = answer(assessed), next_step(assessed)
    lines = [
        *(() if assessed.outcome == IDENTICAL else on_the_system(assessed)),
        *on_the_others(assessed, assessments),
    ]
    lines += [Statement(last, segments_link(assessed, bool(command)), ALWAYS, command)] if last else []
    return Verdict(
        assessed.outcome, first, _fitting(first, lines), assessed.system, assessed.metric or results.main
    )


def _fitting(first: str, lines: list[Statement]) -> list[Statement]:
    """The lines that there is room for, in their order."""
    words, kept = len(first.split()), set()
    for line in sorted(lines, key=lambda line: line.when):
        if (longer := words + len(line.sentence.split())) <= _ROOM[line.when]:
            words = longer
            kept.add(line)
    return [line for line in lines if line in kept]


def _alone(results: Results) -> Verdict:
    (system,), ratings = results.suite.order, results.mean_ratings(HUMAN)
    lines = [Statement(caution.text, caution_link(caution), IF_ROOM) for caution in results.cautions]
    if system in ratings:
        text = f"People give it a mean rating of {number(ratings[system], rating_decimals(ratings))}."
        lines.insert(0, Statement(text, "#table-ranking"))
    first = f"{name(results, system)} has no other system to beat."
    if results.main and pd.notna(score := results.scores().at[system, results.main]):
        figure = f"{number(score, results.decimals[results.main])} {results.metrics[results.main]}"
        first = f"{name(results, system)} scores {figure}, with no other system to beat."
    return Verdict(UNDECIDED, first, _fitting(first, lines), system, results.main)
