"""Sentences that stand under several tables: how a difference was tested, and what does not count."""

from collections import defaultdict

from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.suite.model import Suite
from mtdisparity.analysis.tables import where
from mtdisparity.display.wording import count, counted, listed
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.report.scoreboard import Scoreboard

_MOST_NAMED = 6


def method_note(board: Scoreboard) -> str:
    corrected = ", and p is corrected" if len(board.subject.order) > 2 else ""
    return f"The {board.interval} and p come from a jackknife over {board.subject.unit}s{corrected}."


def untested_note(board: Scoreboard) -> list[str]:
    is_untested = where(board.analysis.differences, scope=ALL)["p"].isna().any()
    return [f"No test is possible on one {board.subject.unit}."] if is_untested else []


def runs_note(board: Scoreboard) -> list[str]:
    if not (board.analysis.systems["runs"] > 1).any():
        return []
    return [
        "A score with ± is the mean and standard deviation of a system's runs, and the test allows for them."
    ]


def lacking_note(board: Scoreboard) -> list[str]:
    """Why a system of a suite has no average."""
    if not isinstance(suite := board.subject, Suite):
        return []
    by_sets = defaultdict(list)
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
