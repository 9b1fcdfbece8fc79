"""The verdict's sentences on the judgments: whom the judges prefer, and where they overrule the metric."""

from collections.abc import Iterator

import pandas as pd

from mtdisparity.human.votes import HUMAN, JUDGE_NAMES
from mtdisparity.report.contests import Contest, Finding, by_votes, names
from mtdisparity.report.findings import open_question
from mtdisparity.report.results import Results, where
from mtdisparity.report.wording import count, counted, measure_name, number, rating_decimals, sentence


def preference(results: Results, kind: str, leaders: list[str]) -> Finding:
    """The judges' favourite, set against the metric's `leaders`, or else against their own runner-up."""
    who = "People" if kind == HUMAN else sentence(JUDGE_NAMES[kind])
    measures = results.measures(kind).reindex(results.study.order)
    if measures.empty or not measures.count().any():
        return Finding(f"{who} show no preference: every vote is a tie.", "people", kind=kind)
    # A measure of one system ranks nothing.
    measure = measures.count().clip(upper=2).idxmax()
    scores = measures[measure].dropna()
    merits = (results.direction_of(measure, kind) * scores).round(9)
    first, *others = sorted(scores.index, key=lambda system: (-merits[system], system not in leaders))
    by = "" if measure == "preference" else f", by {measure_name(measure, kind)}"
    if not others:
        rating = f"a {measure_name(measure, kind)} of {_rating(scores, first)}"
        return Finding(
            f"{who} give {results.label(first)} {rating}, and rated no other.", "people", kind=kind
        )
    rivals = sorted(others, key=lambda system: system not in leaders)
    votes = next(filter(None, (by_votes(results, kind, first, rival) for rival in rivals)), None)
    level = merits.index[merits == merits.max()]
    if len(level) > 1 and not (votes and votes.standing == 2):
        text = f"{who} put {names(results, level)} equal first{by}."
    elif votes and votes.standing == 2 and {first, votes.baseline} & set(leaders):
        stance = "disagree: they " if first not in leaders else "agree: they " if len(leaders) == 1 else ""
        text = f"{who} {stance}prefer {results.label(first)}."
    elif votes and not votes.standing and len(scores) == 2:
        text = f"{who} show no clear preference."
    else:
        text = f"{who} put {results.label(first)} first{' too' if [first] == leaders else ''}{by}."
    if votes:
        text += _votes_on(results, votes)
    else:
        text += (
            f" It has {_rating(scores, first)}, and {results.label(rivals[0])} {_rating(scores, rivals[0])}"
        )
        text += "; they were rated on different segments, so there is no vote and no test."
    if unjudged := [system for system in leaders if system not in scores]:
        text += f" There are no such votes on {names(results, unjudged)}."
    return Finding(text, "people", (first, votes.baseline) if votes else None, kind)


def _rating(scores: pd.Series, system: str) -> str:
    return number(scores[system], rating_decimals(scores))


def _votes_on(results: Results, votes: Contest) -> str:
    text = " Segment by segment, though," if votes.gain < 0 else ""
    text += f" {results.label(votes.system)} against {results.label(votes.baseline)} has {votes.figures}"
    text += f" on {counted(votes.row.segments, 'segment')}, which is {votes.significance}"
    if not votes.standing and pd.notna(votes.row.more_segments) and votes.row.more_segments:
        text += f"; {open_question(votes.row)}"
    return f"{text}.{votes.caveat}"


def disparities(results: Results, kind: str) -> Iterator[Finding]:
    """Only pairs that both the metric and the votes decide: the largest gain, and the baseline's largest."""
    found = where(results.analysis.disparities, judge_kind=kind, metric=results.main)
    clear = found[found["significant_uncorrected"].astype(bool)]
    clear = clear.sort_values(["significant", "gain_all"], ascending=False, kind="stable")
    of_baseline = clear[(clear[["system", "baseline"]] == results.study.baseline).any(axis=1)]
    metric = results.metrics[results.main]
    for row in clear.loc[list(dict.fromkeys([*clear.index[:1], *of_baseline.index[:1]]))].itertuples():
        votes = by_votes(results, kind, row.system, row.baseline)
        assert votes, "a disparity comes from votes"
        on_all = row.gain_all > 0 and row.p_all < results.settings.alpha
        size = number(row.gain_all if on_all else row.gain_judged, results.decimals[results.main])
        fate = "is judged worse" if kind == HUMAN else f"loses {JUDGE_NAMES[kind]}"
        text = (
            f"{results.label(row.system)} beats {results.label(row.baseline)} by {size} {metric}"
            f"{'' if on_all else ' on the judged segments'}, and {fate}: {votes.figures}, "
            f"{counted(row.wins, 'segment')} won and {count(row.losses)} lost ({votes.p_values})."
        )
        if not row.significant and votes.standing == -2:
            text += f" The {metric} gain is significant only before correction."
        yield Finding(text + votes.caveat, "disparity", (row.system, row.baseline), kind, results.main)
    pairs, corrected = len(where(results.analysis.comparisons, judge_kind=kind)), clear["significant"].sum()
    if pairs > 1 and len(clear):
        text = f"{metric} and {JUDGE_NAMES[kind]} significantly prefer opposite systems in "
        text += f"{corrected or 'none'} of {counted(pairs, 'judged pair')}"
        text += f", and in {len(clear)} before correction." if len(clear) > corrected else "."
        yield Finding(text, "disparity", kind=kind)
