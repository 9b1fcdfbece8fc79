"""The verdict's first sentence, and its last: what to do next."""

import math

from mtdisparity.display.wording import counted
from mtdisparity.meta.preferences import CONFOUNDED
from mtdisparity.report.scoreboard import Scoreboard
from mtdisparity.report.verdict.cases import BETTER, DISTRUSTED, IDENTICAL, WORSE, Case
from mtdisparity.report.verdict.naming import name, some
from mtdisparity.stats.stopping import CONTINUE, LOOKS


def answer(board: Scoreboard, case: Case, outcome: str) -> str:
    system, baseline = name(board, case.system), name(board, board.subject.baseline)
    if outcome == IDENTICAL:
        return f"{system} is neither better nor worse than {baseline}: their outputs are identical."
    if outcome == DISTRUSTED:
        first = case.scores or board.by_metric(board.main, case.system)
        higher = "higher" if first and first.direction > 0 else "better"
        return f"{system} scores {higher} than {baseline}, but don't trust that: {_doubt(board, case)}."
    exception = f", but it is worse in {some([part.group for part in case.losses], 2)}" if case.losses else ""
    if outcome in (BETTER, WORSE) and (deciding := case.people or case.scores):
        basis = "people's votes" if case.people else deciding.measure
        if outcome == BETTER and exception:
            return f"{system} is better than {baseline} overall, going by {basis}{exception}."
        against = case.people and case.scores and case.people.outcome * case.scores.outcome < 0
        although = f", although {case.scores.measure} says the opposite" if against and case.scores else ""
        return f"{system} is {outcome} than {baseline}, going by {basis}{although}."
    question = f"Can't tell yet whether {system} is better than {baseline}"
    if exception:
        return f"{question} overall{exception}."
    return f"{question}: {doubt}." if (doubt := _doubt(board, case)) else f"{question}."


def _doubt(board: Scoreboard, case: Case) -> str:
    """Why the answer is neither better nor worse. Empty if the difference is merely too small."""
    deciding = case.people or case.scores
    if case.people and case.people.row.decision == CONTINUE:
        return "judging goes on"
    if deciding and deciding.row.units < 2:
        return f"no test is possible on {counted(deciding.row.units, deciding.row.unit)}"
    if case.people:
        if case.people.row.raters == CONFOUNDED:
            return "each had its own judges, so no test is possible"
        if case.people.row.decision:
            return "people's votes left it undecided"
        shown = case.scores or board.by_metric(board.main, case.system)
        no_better = shown and shown.outcome > 0 and case.people.gain <= 0
        return "people judged it no better" if no_better else "people's votes don't settle it"
    if case.opposing:
        return f"{some([other.measure for other in case.opposing], 1, 'metric')} points the other way"
    if case.grave:
        return case.grave.undermines
    if board.main in case.set_aside:
        return case.set_aside[board.main]
    return "" if case.scores else board.why_not_compared(case.system)


def next_step(board: Scoreboard, case: Case, outcome: str) -> tuple[str, str]:
    """A sentence, and the command that ends it, if any."""
    if (votes := case.people or case.awaited) and votes.row.decision == CONTINUE:
        lead = f"Keep judging, as {votes.row.look:.0f} of the {LOOKS} looks have been taken:"
        return lead, board.ask_people(case.system).command
    if advice := _without_new_votes(board, case, outcome):
        return advice, ""
    if outcome == BETTER and case.people:
        return "", ""
    if outcome == BETTER:
        lead = "To confirm it, ask people"
    elif case.set_aside and not (case.people or case.scores):
        lead = "No other metric can answer, so add one, or ask people"
    else:
        lead = f"To settle it, {'have people compare the two side by side' if case.people else 'ask people'}"
    lacking, command = board.ask_people(case.system)
    if not command:
        return "People have judged every set; each set's report has their answer.", ""
    return (f"{lead}. Add {' and '.join(lacking)}, then run:" if lacking else f"{lead}:"), command


def _without_new_votes(board: Scoreboard, case: Case, outcome: str) -> str:
    """What to do, unless that is to start collecting votes."""
    deciding, people, subject = case.people or case.scores, case.people, board.subject
    if outcome == IDENTICAL:
        return "Check that you gave the right files."
    if outcome == WORSE:
        return "Read the segments that it loses."
    if outcome == BETTER:
        return "Read the segments that it loses there before you adopt it." if case.losses else ""
    if not deciding:
        if any(subject.distrust(board.main, system) for system in (case.system, subject.baseline)):
            return "Mend what the warning names, and compare again."
        return "" if case.set_aside or not board.main else "Add what it lacks, and compare again."
    if deciding.row.units < 2:
        return f"{'Judge' if people else 'Test on'} more {deciding.row.unit}s: a test needs two."
    if people and people.row.decision:
        return "Judging ended undecided, which does not mean equal. To find a smaller gap, plan more votes."
    if not people and _runs_are_the_doubt(board, case):
        return "Most of the doubt comes from the spread between runs, so train more of them."
    return ""


def _runs_are_the_doubt(board: Scoreboard, case: Case) -> bool:
    """Whether the runs alone would give half of the interval's width. Votes on one run can't settle that."""
    if not case.scores or case.scores.outcome:
        return False
    pair = [case.system, board.subject.baseline]
    spreads, runs = (board.scores(column=column).loc[pair, case.metric] for column in ("sd", "runs"))
    return 4 * math.sqrt((spreads**2 / runs).sum()) > (case.scores.high - case.scores.low) / 2
