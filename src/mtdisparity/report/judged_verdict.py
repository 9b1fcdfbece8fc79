"""The verdict's sentences on the judgments: whom the judges prefer, and where they overrule the metric."""

from collections.abc import Iterator

import pandas as pd

from mtdisparity.human.votes import HUMAN, JUDGE_NAMES
from mtdisparity.report.contests import Finding, by_votes
from mtdisparity.report.findings import open_question
from mtdisparity.report.results import Results, where
from mtdisparity.report.wording import count, counted, measure_name, number, sentence


def preference(results: Results, kind: str, best: str) -> Finding:
    """The judges' favourite, set against `best`, the metric's, or else against their own runner-up."""
    measures, who = results.measures(kind), "People" if kind == HUMAN else sentence(JUDGE_NAMES[kind])
    measure = measures.columns[0]
    scores = results.direction_of(measure, kind) * measures[measure].reindex(results.study.order).dropna()
    first, *others = sorted(scores.index, key=lambda system: (-scores[system], system != best))
    rivals = (
        by_votes(results, kind, first, rival) for rival in sorted(others, key=lambda name: name != best)
    )
    votes = next(filter(None, rivals), None)
    if votes and votes.standing == 2 and best in (first, votes.baseline):
        text = f"{who} {'agree' if first == best else 'disagree'}: they prefer {results.label(first)}."
    elif votes and not votes.standing and len(scores) == 2:
        text = f"{who} show no clear preference."
    else:
        too = " too" if first == best else ""
        by = "" if measure == "preference" else f", by {measure_name(measure, kind)}"
        text = f"{who} put {results.label(first)} first{too}{by}."
    if votes:
        text += " Segment by segment, though," if votes.gain < 0 else ""
        text += f" {results.label(first)} against {results.label(votes.baseline)} has {votes.figures}"
        text += f" on {counted(votes.row.segments, 'segment')}, which is {votes.significance}"
        if not votes.standing and pd.notna(votes.row.more_segments) and votes.row.more_segments:
            text += f"; {open_question(votes.row)}"
        text += f".{votes.caveat}"
    if best not in scores:
        text += f" {results.label(best)} has no such votes."
    return Finding(text, "people", (first, votes.baseline) if votes else None, kind)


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
