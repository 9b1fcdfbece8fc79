"""What a run found, in sentences."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from mtdisparity.human.votes import HUMAN, JUDGE_NAMES, KIND_LABELS
from mtdisparity.meta.systems import ALL
from mtdisparity.report.results import Results, where
from mtdisparity.report.wording import count, counted, p_equals, roughly, sentence, signed, with_interval

_MOST_SPELLED_OUT = 4


class Finding(NamedTuple):
    text: str
    pair: tuple[str, str] | None = None
    """The system and the baseline that it is about."""
    kind: str = HUMAN


def findings(results: Results) -> list[Finding]:
    found = []
    if HUMAN not in results.kinds:
        found.append(Finding("No system has been judged by people, so there is no HUMAN score."))
    if not results.kinds:
        found += _best(results)
    for kind in results.kinds:
        found += [*_disparities(results, kind), *_comparisons(results, kind)]
    return found


def open_question(comparison: Any) -> str:
    """What it would take to settle a comparison."""
    if pd.isna(comparison.more_segments):
        return "neither side leads"
    return f"about {counted(roughly(int(comparison.more_segments)), 'more segment')} would settle it"


def left_out(results: Results) -> list[str]:
    """Judgments that do not count. A judge is given by place in the config, since ids are private."""
    notes, judgments = [], results.study.judgments
    if excluded := [(place, n) for place, n in enumerate(judgments.excluded, 1) if n]:
        entries = ", ".join(f"entry {place} ({counted(n, 'judgment')})" for place, n in excluded)
        notes.append(
            f"The config leaves out {counted(len(excluded), 'judge')}: {entries} of human.exclude_judges."
        )
    repeats = {"last": "the last counts", "first": "the first counts"}.get(judgments.repeats)
    reasons = {
        "stale": "Votes left out because the text has changed since they were cast",
        "repeated": f"Votes that repeat a judge's earlier one on an item ({repeats or 'all count'})",
        "rescored": "Scores that the same judge later replaced",
    }
    for kind, label in KIND_LABELS.items():
        of_kind = "" if kind == HUMAN else f" ({label})"
        counts = judgments.counts[kind]
        notes += [f"{why}{of_kind}: {count(counts[key])}." for key, why in reasons.items() if counts.get(key)]
    return notes


def _best(results: Results) -> Iterator[Finding]:
    gains = results.against_baseline(results.analysis.differences, metric=results.main, scope=ALL)
    baseline = results.study.baseline
    for row in gains.sort_values("gain", ascending=False, kind="stable").head(1).itertuples():
        lead = f"the largest {results.metrics[results.main]} gain" if row.gain > 0 else "the smallest loss"
        gain = with_interval(row.gain, row.low, row.high, sign=True)
        text = f"{results.label(row.Index)} has {lead}: {gain} against {results.label(baseline)}"
        yield Finding(f"{text} ({p_equals(row.p_adjusted)} after correction).", (row.Index, baseline))


def _disparities(results: Results, kind: str) -> Iterator[Finding]:
    found = where(results.analysis.disparities, judge_kind=kind, metric=results.main)
    pairs = len(where(results.analysis.comparisons, judge_kind=kind))
    clear = found[found["significant_uncorrected"].astype(bool)]
    text = f"{results.metrics[results.main]} and {JUDGE_NAMES[kind]} point opposite ways "
    text += f"in {len(found) or 'none'} of "
    text += counted(pairs, "judged pair")
    if len(found):
        text += ", on all segments or on the judged ones. "
        if clear.empty:
            text += "In none are both differences significant"
        else:
            text += f"Both differences are significant in {len(clear)} of them, "
            text += f"and in {found['significant'].sum() or 'none'} after {results.correction}"
    yield Finding(f"{text}.", kind=kind)
    of_baseline = clear[(clear[["system", "baseline"]] == results.study.baseline).any(axis=1)]
    shown = clear.index[:1].union(of_baseline.index[: _MOST_SPELLED_OUT - 1])
    for row in clear.loc[shown].itertuples():
        verdict = "is judged worse" if kind == HUMAN else f"loses {JUDGE_NAMES[kind]}"
        text = (
            f"{results.label(row.system)} has {signed(row.gain_all)} {results.metrics[results.main]} against "
            f"{results.label(row.baseline)} ({signed(row.gain_judged)} on the judged segments), and "
            f"{verdict}: {counted(row.wins, 'segment')} won and {count(row.losses)} lost"
        )
        if (row.wins, row.losses) != (row.votes_won, row.votes_lost):
            text += f", {counted(row.votes_won, 'vote')} won and {count(row.votes_lost)} lost"
        tests = f"sign test {p_equals(row.p_judges)}; after correction {p_equals(row.p_judges_adjusted)}"
        yield Finding(f"{text} ({tests}).", (row.system, row.baseline), kind)


def _comparisons(results: Results, kind: str) -> Iterator[Finding]:
    pairs = where(results.analysis.comparisons, judge_kind=kind)
    if len(pairs) > _MOST_SPELLED_OUT:
        return
    bleu = where(results.analysis.differences, metric=results.main, scope=ALL)[["system", "baseline", "gain"]]
    for row in pairs.merge(bleu).itertuples():
        score = with_interval(row.preference, row.low, row.high, sign=True)
        state = f"This is still open: {open_question(row)}"
        if row.settled:
            winner = results.label(row.system if row.preference > 0 else row.baseline)
            state = f"{sentence(JUDGE_NAMES[kind])} settle this in favour of {winner}"
        text = (
            f"{results.label(row.system)} against {results.label(row.baseline)}: "
            f"{results.metrics[results.main]} {signed(row.gain)}, "
            f"{KIND_LABELS[kind]} {score} on {counted(row.segments, 'segment')}. {state}."
        )
        yield Finding(text, (row.system, row.baseline), kind)
