"""Sentences that stand under several tables: how a difference was tested, and what does not count."""

from collections import defaultdict

from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.tables import where
from mtdisparity.display.wording import count, counted, listed
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.report.results import Results

_MOST_NAMED = 6


def method_note(results: Results) -> str:
    corrected = ", and p is corrected" if len(results.suite.order) > 2 else ""
    return f"The {results.interval} and p come from a jackknife over {results.suite.unit}s{corrected}."


def untested_note(results: Results) -> list[str]:
    is_untested = where(results.analysis.differences, scope=ALL)["p"].isna().any()
    return [f"No test is possible on one {results.suite.unit}."] if is_untested else []


def runs_note(results: Results) -> list[str]:
    if not (results.analysis.systems["runs"] > 1).any():
        return []
    return [
        "A score with ± is the mean and standard deviation of a system's runs, and the test allows for them."
    ]


def lacking_note(results: Results) -> list[str]:
    """Why a system of a suite has no average."""
    suite, by_sets = results.suite, defaultdict(list)
    for system in suite.order:
        by_sets[tuple(suite.lacking(system))].append(suite.label(system))
    by_sets.pop((), None)
    if sum(map(len, by_sets)) > _MOST_NAMED:
        return ["A system with an empty cell has no output for that set, and so no average."]
    return [
        f"{listed(systems)} {'has' if len(systems) == 1 else 'have'} no output for {listed(sets)}, and so "
        "no average."
        for sets, systems in by_sets.items()
    ]


def left_out(judgments: Judgments) -> list[str]:
    """Judgments that do not count. A judge is given by place in the config, since ids are private."""
    notes = []
    if excluded := [(place, n) for place, n in enumerate(judgments.excluded, 1) if n]:
        entries = ", ".join(f"entry {place} ({counted(n, 'judgment')})" for place, n in excluded)
        notes.append(
            f"The config leaves out {counted(len(excluded), 'judge')}: {entries} of human.exclude_judges."
        )
    repeats = {"last": "the last counts", "first": "the first counts"}.get(judgments.repeats)
    reasons = {
        "stale": "Votes and ratings left out because they are of other texts",
        "repeated": f"Votes that repeat a judge's earlier one on an item ({repeats or 'all count'})",
        "rescored": "Scores that the same judge later replaced",
    }
    for kind, label in KIND_LABELS.items():
        of_kind = "" if kind == HUMAN else f" ({label})"
        counts = judgments.counts[kind]
        notes += [f"{why}{of_kind}: {count(counts[key])}." for key, why in reasons.items() if counts.get(key)]
    return notes
