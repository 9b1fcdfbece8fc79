"""The verdict's first sentence, and its last: what to do next."""

import math
from collections.abc import Sequence

from mtdisparity.judgments.votes import HUMAN
from mtdisparity.report.difference import Difference
from mtdisparity.report.spelling import explanation
from mtdisparity.report.verdict.assessment import BETTER, DISTRUSTED, IDENTICAL, WORSE, Assessment
from mtdisparity.report.verdict.naming import name, some
from mtdisparity.stats.stopping import CONTINUE, LOOKS


def answer(assessed: Assessment) -> str:
    if assessed.is_decided_without_spelling:
        return f"{_outcome(assessed)} {explanation(assessed.standard, assessed.spelling[0])}"
    return _outcome(assessed)


def _outcome(assessed: Assessment) -> str:
    (system, baseline), deciding = (name(assessed.results, side) for side in assessed.pair), assessed.deciding
    if assessed.outcome == IDENTICAL:
        return f"{system} is neither better nor worse than {baseline}: their outputs are identical."
    if assessed.outcome == DISTRUSTED and (gain := assessed.score_gain):
        higher = "higher" if gain.direction > 0 else "better"
        scores = f"{system} scores {higher} than {baseline} by {gain.measure}"
        return f"{scores}, but don't trust that: {assessed.doubt}."
    basis = f"going by {deciding.evidence}" if deciding else ""
    overall, exception = "", ""
    if assessed.losses and assessed.outcome != WORSE:
        overall, exception = " overall", f", but it is worse in {places(assessed.losses, basis)}"
    if deciding and assessed.outcome in (BETTER, WORSE):
        if not exception and assessed.scores and assessed.scores[0].outcome == -deciding.outcome:
            exception = f", although {assessed.scores[0].measure} says the opposite"
        return f"{system} is {assessed.outcome} than {baseline}{overall}, {basis}{exception}."
    question = f"Can't tell yet whether {system} is better than {baseline}{overall}"
    if assessed.doubt:
        return f"{question}: {assessed.doubt}." + (
            f" It is worse in {places(assessed.losses)}." if exception else ""
        )
    return f"{question}, {basis}{exception}."


def places(losses: Sequence[Difference], said: str = "") -> str:
    """The places that the best evidence is against, with that evidence unless it has been `said`."""
    evidence = losses[0].evidence
    groups = some([part.group for part in losses if part.evidence == evidence], 2)
    return groups if said == f"going by {evidence}" else f"{groups} by {evidence}"


def next_step(assessed: Assessment) -> tuple[str, str]:
    """A sentence, and the command that ends it, if any."""
    results, people = assessed.results, assessed.results.by_votes(HUMAN, assessed.system)
    if people and people.row.decision == CONTINUE:
        lead = f"Keep judging, as {people.row.look:.0f} of the {LOOKS} looks have been taken:"
        return lead, results.ask_people(assessed.system).command
    if advice := _without_new_votes(assessed):
        return advice, ""
    if assessed.outcome == BETTER and people:
        return "", ""
    if assessed.outcome == BETTER:
        lead = "To confirm it, ask people"
    elif assessed.has_only_checks and not people:
        lead = "To decide, add a model judge (--metrics judge=llm:MODEL), or ask people"
    elif assessed.set_aside and not assessed.deciding:
        lead = "No other metric can answer, so add one, or ask people"
    else:
        lead = f"To settle it, {'have people compare the two side by side' if people else 'ask people'}"
    lacking, command = results.ask_people(assessed.system)
    if not command:
        return "People have judged every set; each set's report has their answer.", ""
    return (f"{lead}. Add {' and '.join(lacking)}, then run:" if lacking else f"{lead}:"), command


def _without_new_votes(assessed: Assessment) -> str:
    """What to do, unless that is to start collecting votes."""
    results, deciding = assessed.results, assessed.deciding
    if assessed.outcome == IDENTICAL:
        return "Check that you gave the right files."
    if assessed.unnamed:
        return "To test the ratings, add a column named judge that says who gave each."
    if assessed.outcome == WORSE:
        return "Read the segments that it loses."
    if assessed.outcome == BETTER:
        return "Read the segments that it loses there before you adopt it." if assessed.losses else ""
    if assessed.is_doubted_for_errors:
        return "Read the segments that it breaks before you adopt it."
    if not deciding:
        if any(results.suite.distrust(results.main, system) for system in assessed.pair):
            return "Mend what the warning names, and compare again."
        return "" if assessed.set_aside or not results.main else "Add what it lacks, and compare again."
    if deciding.row.units < 2:
        return f"{'Judge' if deciding.kind else 'Test on'} more {deciding.row.unit}s: a test needs two."
    if deciding.kind and deciding.outcome:
        if assessed.has_runs:
            return "Another seed may be judged otherwise. To ask about these two outputs, compare them alone."
        return "The lead rests on one judge, so add more judges."
    if deciding.kind and deciding.row.decision not in ("", CONTINUE):
        return "Judging ended undecided, which does not mean equal. To find a smaller gap, plan more votes."
    if not deciding.kind and not deciding.outcome and _runs_are_the_doubt(assessed, deciding):
        return "Most of the doubt comes from the spread between runs, so train more of them."
    return ""


def _runs_are_the_doubt(assessed: Assessment, scores: Difference) -> bool:
    """Whether the runs alone would give half of the interval's width. Votes on one run can't settle that."""
    spreads, runs = (
        assessed.results.scores(column=c).loc[list(assessed.pair), assessed.metric] for c in ("sd", "runs")
    )
    return 4 * math.sqrt((spreads**2 / runs).sum()) > (scores.high - scores.low) / 2
