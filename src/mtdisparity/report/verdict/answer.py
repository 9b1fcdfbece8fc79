"""The verdict's first sentence, and its last: what to do next."""

import math
from collections.abc import Sequence

from mtdisparity.judgments.votes import HUMAN
from mtdisparity.report.contests import Contest
from mtdisparity.report.verdict.cases import BETTER, DISTRUSTED, IDENTICAL, WORSE, Case
from mtdisparity.report.verdict.naming import name, some
from mtdisparity.stats.stopping import CONTINUE, LOOKS


def answer(case: Case) -> str:
    (system, baseline), deciding = (name(case.results, side) for side in case.pair), case.deciding
    if case.outcome == IDENTICAL:
        return f"{system} is neither better nor worse than {baseline}: their outputs are identical."
    if case.outcome == DISTRUSTED and (gain := case.score_gain):
        higher = "higher" if gain.direction > 0 else "better"
        return (
            f"{system} scores {higher} than {baseline} by {gain.measure}, but don't trust that: {case.doubt}."
        )
    basis = f"going by {deciding.evidence}" if deciding else ""
    overall, exception = "", ""
    if case.losses and case.outcome != WORSE:
        overall, exception = " overall", f", but it is worse in {places(case.losses, basis)}"
    if deciding and case.outcome in (BETTER, WORSE):
        if not exception and case.scores and case.scores[0].outcome == -deciding.outcome:
            exception = f", although {case.scores[0].measure} says the opposite"
        return f"{system} is {case.outcome} than {baseline}{overall}, {basis}{exception}."
    question = f"Can't tell yet whether {system} is better than {baseline}{overall}"
    if case.doubt:
        return f"{question}: {case.doubt}." + (f" It is worse in {places(case.losses)}." if exception else "")
    return f"{question}, {basis}{exception}."


def places(losses: Sequence[Contest], said: str = "") -> str:
    """The places that the best evidence is against, with that evidence unless it has been `said`."""
    evidence = losses[0].evidence
    groups = some([part.group for part in losses if part.evidence == evidence], 2)
    return groups if said == f"going by {evidence}" else f"{groups} by {evidence}"


def next_step(case: Case) -> tuple[str, str]:
    """A sentence, and the command that ends it, if any."""
    results, people = case.results, case.results.by_votes(HUMAN, case.system)
    if people and people.row.decision == CONTINUE:
        lead = f"Keep judging, as {people.row.look:.0f} of the {LOOKS} looks have been taken:"
        return lead, results.ask_people(case.system).command
    if advice := _without_new_votes(case):
        return advice, ""
    if case.outcome == BETTER and people:
        return "", ""
    if case.outcome == BETTER:
        lead = "To confirm it, ask people"
    elif case.set_aside and not case.deciding:
        lead = "No other metric can answer, so add one, or ask people"
    else:
        lead = f"To settle it, {'have people compare the two side by side' if people else 'ask people'}"
    lacking, command = results.ask_people(case.system)
    if not command:
        return "People have judged every set; each set's report has their answer.", ""
    return (f"{lead}. Add {' and '.join(lacking)}, then run:" if lacking else f"{lead}:"), command


def _without_new_votes(case: Case) -> str:
    """What to do, unless that is to start collecting votes."""
    results, deciding = case.results, case.deciding
    if case.outcome == IDENTICAL:
        return "Check that you gave the right files."
    if case.unnamed:
        return "To test the ratings, add a column named judge that says who gave each."
    if case.outcome == WORSE:
        return "Read the segments that it loses."
    if case.outcome == BETTER:
        return "Read the segments that it loses there before you adopt it." if case.losses else ""
    if not deciding:
        if any(results.suite.distrust(results.main, system) for system in case.pair):
            return "Mend what the warning names, and compare again."
        return "" if case.set_aside or not results.main else "Add what it lacks, and compare again."
    if deciding.row.units < 2:
        return f"{'Judge' if deciding.kind else 'Test on'} more {deciding.row.unit}s: a test needs two."
    if deciding.kind and deciding.outcome:
        if case.has_runs:
            return "Another seed may be judged otherwise. To ask about these two outputs, compare them alone."
        return "The lead rests on one judge, so add more judges."
    if deciding.kind and deciding.row.decision not in ("", CONTINUE):
        return "Judging ended undecided, which does not mean equal. To find a smaller gap, plan more votes."
    if not deciding.kind and not deciding.outcome and _runs_are_the_doubt(case, deciding):
        return "Most of the doubt comes from the spread between runs, so train more of them."
    return ""


def _runs_are_the_doubt(case: Case, scores: Contest) -> bool:
    """Whether the runs alone would give half of the interval's width. Votes on one run can't settle that."""
    spreads, runs = (case.results.scores(column=c).loc[list(case.pair), case.metric] for c in ("sd", "runs"))
    return 4 * math.sqrt((spreads**2 / runs).sum()) > (scores.high - scores.low) / 2
