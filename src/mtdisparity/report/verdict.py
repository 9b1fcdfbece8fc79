"""The answer in plain words: which system is best, how sure that is, and what speaks against it."""

import math
from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from mtdisparity.human.votes import HUMAN
from mtdisparity.meta.causes.cautions import cautions, leak_in_the_audit
from mtdisparity.meta.systems import ALL
from mtdisparity.report.contests import Finding, by_metric, by_votes, names
from mtdisparity.report.judged_verdict import disparities, preference
from mtdisparity.report.results import Results, where
from mtdisparity.report.wording import counted, listed, number, p_equals

FEW_SEGMENTS = 20
NOT_JUDGED = Finding("No people have judged these outputs, so there is no HUMAN score.", "people")


def verdict(results: Results) -> list[Finding]:
    """The most important first."""
    ranked = _ranked(results, results.main)
    merits = _merits(results)[results.main]
    leaders = [system for system in ranked if merits[system] == merits.max()]
    by_people, by_model = (
        [
            finding
            for kind in results.judging_kinds
            if (kind == HUMAN) == human
            for finding in (preference(results, kind, leaders), *disparities(results, kind))
        ]
        for human in (True, False)
    )
    if len(ranked) == 1:
        alone = (
            f"{results.label(ranked[0])} scores {_score(results, ranked[0])}, with no other system to beat."
        )
        return [Finding(alone, "best"), *by_people, *by_model, *_cautions(results)]
    found = [_best(results, leaders, ranked[1]), *by_people, *_other_metrics(results, ranked[0])]
    found += [*_against_baseline(results), *([] if by_people else [NOT_JUDGED]), *by_model]
    return [*found, *_cautions(results), *_other_documents(results, found)]


def _merits(results: Results) -> pd.DataFrame:
    """The scores, with higher better in every column."""
    return (results.scores(ALL) * pd.Series(results.directions)).round(9).reindex(results.study.order)


def _ranked(results: Results, metric: str) -> list[str]:
    """The other metrics break a tie, and then the baseline comes first."""
    metrics = list(dict.fromkeys([metric, *results.metrics]))
    return list(_merits(results).sort_values(metrics, ascending=False, kind="stable").index)


def _score(results: Results, system: str) -> str:
    score = number(results.scores(ALL).at[system, results.main], results.decimals[results.main])
    return f"{score} {results.metrics[results.main]}"


def _best(results: Results, leaders: list[str], second: str) -> Finding:
    best = leaders[0]
    first, other = results.label(best), results.label(second)
    # A pair with the baseline is told as a gain or a loss of the other system, as in the tables.
    pair = (second, best) if best == results.study.baseline else (best, second)
    contest = by_metric(results, results.main, *pair)
    clear = abs(contest.standing) == 2
    text = (
        f"{first} is best by {contest.measure}."
        if clear
        else f"{first} has the best {contest.measure}, but no clear lead."
    )
    if len(leaders) > 1:
        text = f"{names(results, leaders)} tie for the best score, {_score(results, best)}."
    elif pair[0] == best:
        lead = "lead" if clear else "margin"
        text += f" Its {lead} over {other}, {contest.figures}, is {contest.significance}."
    else:
        text += f" {other} has a loss against it, {contest.figures}, which is {contest.significance}."
    if clear and contest.row.p_randomization >= results.settings.alpha:
        text += f" But approximate randomization gives {p_equals(contest.row.p_randomization)}, so doubt it."
    return Finding(text + contest.caveat + _limits(results), "best", pair, metric=results.main)


def _limits(results: Results) -> str:
    """Where the size of the study, and not its scores, decides what is significant."""
    tests = where(results.analysis.differences, metric=results.main, scope=ALL)
    draws, alpha = results.settings.draws, results.settings.alpha
    if (tests["p_adjusted"][(tests["p"] * (1 + draws)).round() == 1] >= alpha).any():
        return (
            f" With {counted(len(tests), 'pair')} of systems, {counted(draws, 'draw')} are too few for "
            f"any gain to be significant; set `draws` to {2 * math.ceil(len(tests) / alpha)} or more."
        )
    if (segments := tests["segments"].max()) < FEW_SEGMENTS:
        return f" On just {counted(segments, 'segment')}, the bootstrap finds significance too readily."
    return ""


def _against_baseline(results: Results) -> Iterator[Finding]:
    if len(results.study.systems) == 2:
        return
    gains = results.gains(results.main)
    outcomes = {
        "a significant gain": gains["standing"] == 2,
        "a significant loss": gains["standing"] == -2,
        "no significant difference": gains["standing"].abs() < 2,
    }
    parts = [
        f"{what} for {names(results, gains.index[rows])}" for what, rows in outcomes.items() if rows.any()
    ]
    baseline, metric = results.label(results.study.baseline), results.metrics[results.main]
    yield Finding(f"Against {baseline}, {metric} shows {'; '.join(parts)}.", "metrics", metric=results.main)


def _other_metrics(results: Results, best: str) -> Iterator[Finding]:
    views: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for metric, label in results.metrics.items():
        favourite = _ranked(results, metric)[0]
        lead = by_metric(results, metric, favourite, best) if favourite != best else None
        views[(favourite, lead.standing == 2) if lead and lead.gain else (best, False)].append(label)
    agreeing = views.pop((best, False))
    if views:
        parts = [f"{results.label(best)} comes first by {listed(agreeing)}"]
        for (favourite, significant), metrics in views.items():
            how = "significantly" if significant else "though not significantly"
            parts.append(f"{results.label(favourite)} beats it by {listed(metrics)}, {how}")
        yield Finding(f"The metrics disagree: {'; '.join(parts)}.", "metrics", (next(iter(views))[0], best))
    elif len(agreeing) > 1:
        yield Finding(
            f"The metrics agree: {listed(agreeing)} put nobody above {results.label(best)}.", "metrics"
        )


def _other_documents(results: Results, findings: list[Finding]) -> Iterator[Finding]:
    """Results against the baseline that whole documents would change, and that no sentence has named yet."""
    baseline, said = results.study.baseline, " ".join(finding.text for finding in findings)
    changed: dict[str, list[str]] = defaultdict(list)
    for system in results.study.order[1:] if results.study.documents else ():
        votes = (by_votes(results, kind, system, baseline) for kind in results.kinds)
        for contest in filter(None, (by_metric(results, results.main, system, baseline), *votes)):
            if contest.caveat and not any(side.caveat in said for side in (contest, contest.turned())):
                changed[contest.measure].append(system)
    if changed:
        which = "; ".join(f"{measure} for {names(results, systems)}" for measure, systems in changed.items())
        text = (
            f"Intervals by segment and by document disagree on a tie with {results.label(baseline)}: {which}."
        )
        yield Finding(text, "caution")


def _cautions(results: Results) -> list[Finding]:
    leaks = () if results.overlap is None else leak_in_the_audit(results.overlap, results.study)
    return [Finding(text, "caution") for text in (*leaks, *cautions(results.analysis))]
