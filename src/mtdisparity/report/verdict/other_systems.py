"""The verdict's lines on the systems that its answer is not about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mtdisparity.display.views import View
from mtdisparity.display.wording import counted, listed
from mtdisparity.judgments.votes import HUMAN
from mtdisparity.report.results import Results
from mtdisparity.report.spelling import SPELLING_LINK
from mtdisparity.report.verdict.answer import places
from mtdisparity.report.verdict.assessment import BETTER, WORSE, Assessment
from mtdisparity.report.verdict.evidence import IF_ROOM, Statement, part_link
from mtdisparity.report.verdict.naming import name, some


def on_the_others(assessed: Assessment, assessments: Sequence[Assessment]) -> Iterator[Statement]:
    results = assessed.standard
    if len(assessments) > 1:
        yield from _identical(results)
    others = [other for other in assessments if other is not assessed and (other.deciding or other.set_aside)]
    if not others:
        return
    yield from _disparity(results, others)
    yield Statement(_tally(results, others) + _close_rivals(assessed, others), "#table-results", IF_ROOM)
    if respelt := [name(results, other.system) for other in others if other.spelling]:
        text = f"Spelling makes or hides most of a gap for {some(respelt, 2)}, and is left out there."
        yield Statement(text, SPELLING_LINK, IF_ROOM)
    # The losses of a system that is worse overall are no news.
    if hidden := [other for other in others if other.losses and other.outcome != WORSE]:
        found = [f"{name(results, other.system)} in {places(other.losses)}" for other in hidden[:2]]
        found += [counted(len(hidden) - 2, "more system")] * (len(hidden) > 2)
        yield Statement(f"Significant losses: {'; '.join(found)}.", part_link(hidden[0].losses[0]))


def _identical(results: Results) -> Iterator[Statement]:
    alike = defaultdict(list)
    for system, first in results.suite.first_alike.items():
        alike[first].append(name(results, system))
    if groups := [some(names, 3) for names in alike.values() if len(names) > 1]:
        text = "; so have ".join([f"{groups[0]} have identical outputs", *groups[1:2]])
        more = f" So have {counted(len(groups) - 2, 'more group')}." if len(groups) > 2 else ""
        yield Statement(f"{text}.{more}", "#table-results")


def _disparity(results: Results, assessments: Sequence[Assessment]) -> Iterator[Statement]:
    """Only where the first metric and people each have a significant lead, on opposite sides."""
    opposed = [
        (scores, people)
        for assessed in assessments
        if (scores := assessed.results.by_metric(results.main, assessed.system))
        and (people := results.by_votes(HUMAN, assessed.system))
        and scores.outcome * people.outcome < 0
    ]
    if opposed:
        scores, people = max(opposed, key=lambda pair: abs(pair[1].gain))
        more = f", and on {len(opposed) - 1} more" if len(opposed) > 1 else ""
        figures = f"{scores.measure} {scores.change}, {people.tested_measure} {people.tested_change}"
        text = f"People disagree with {scores.measure} on {name(results, scores.system)} ({figures}){more}."
        # In a suite, the set in which people oppose the metric most.
        name_of_set = next(iter(results.sets_by_gain(HUMAN, scores.system, True, scores.outcome)), "")
        view = View(scores.system, scores.baseline, results.main, HUMAN, show="disagree", in_set=name_of_set)
        yield Statement(text, view.address, IF_ROOM)


def _tally(results: Results, others: Sequence[Assessment]) -> str:
    """How many are better and worse than the baseline, and by what evidence."""
    found = defaultdict(list)
    for other in others:
        if other.deciding and other.outcome in (BETTER, WORSE):
            found[other.outcome, other.deciding.evidence].append(name(results, other.system))
    than = " than the baseline" if len(others) == 1 else ""
    clauses = [
        f"{_which(names, len(others))} {outcome}{than} by {evidence}"
        for (outcome, evidence), names in sorted(found.items())
    ]
    tried = list(dict.fromkeys(other.deciding.evidence for other in others if other.deciding))
    unclear = "clearly better or worse" + (f" by {listed(tried)}" if tried else "")
    if len(others) == 1:
        return f"{clauses[0]}." if clauses else f"{name(results, others[0].system)} is not {unclear}."
    return f"Of the {len(others)} other systems, {'; '.join(clauses) or f'none is {unclear}'}."


def _which(names: Sequence[str], out_of: int) -> str:
    if len(names) <= 2:
        return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"
    return f"{'all' if len(names) == out_of else len(names)} are"


def _close_rivals(assessed: Assessment, others: Sequence[Assessment]) -> str:
    if assessed.outcome != BETTER or not (deciding := assessed.deciding):
        return ""
    find = assessed.results.by_votes if deciding.kind else assessed.results.by_metric
    differences = (find(deciding.kind or assessed.metric, assessed.system, other.system) for other in others)
    leader = name(assessed.results, assessed.system)
    level = [name(assessed.results, one.baseline) for one in differences if one and one.outcome <= 0]
    return f" By {deciding.evidence}, {leader} has no clear lead over {some(level, 1)}." if level else ""
