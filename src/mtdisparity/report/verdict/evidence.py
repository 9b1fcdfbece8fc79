"""The lines that follow the answer. Each is true of these systems, and links to its evidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import pandas as pd

from mtdisparity.display.views import View
from mtdisparity.display.wording import count, counted, file_stem, number, rating_decimals, tenths
from mtdisparity.human.votes import HUMAN, MODEL
from mtdisparity.meta.breakdown import SET
from mtdisparity.meta.causes.base import Caution
from mtdisparity.meta.preferences import UNNAMED
from mtdisparity.report.contests import Contest
from mtdisparity.report.scoreboard import PartContest, Scoreboard
from mtdisparity.report.verdict.cases import BETTER, IDENTICAL, WORSE, Case
from mtdisparity.report.verdict.naming import name, shortened, some

ALWAYS, IF_ROOM, IF_SHORT = range(3)
"""When a line is given, as the verdict has a limit of words."""


class Statement(NamedTuple):
    text: str
    link: str
    """An address within the report."""
    when: int = ALWAYS
    command: str = ""
    """It follows the text, and is shown as code."""

    @property
    def sentence(self) -> str:
        return f"{self.text} {self.command}".rstrip()


def on_the_case(board: Scoreboard, case: Case, outcome: str) -> Iterator[Statement]:
    if outcome == IDENTICAL:
        return
    yield from _people(board, case)
    yield from _scores(board, case)
    if not case.people:
        yield from _forecast(board, case)
    yield from _sets(case)
    yield from _domain_losses(case)
    for caution in _one_of_each_cause(case)[:3]:
        yield Statement(caution.text, evidence_of(caution), ALWAYS if caution is case.grave else IF_ROOM)
    if votes := board.by_votes(MODEL, case.system):
        text = f"A model's votes, which are not people's, give {votes.estimate}: {votes.significance}."
        yield Statement(text, f"#table-{file_stem('comparisons', MODEL)}", IF_SHORT)


def on_the_others(
    board: Scoreboard, case: Case, outcomes: Mapping[str, tuple[Case, str]]
) -> Iterator[Statement]:
    """`outcomes` has every system but the baseline."""
    alike = defaultdict(list)
    for system, first in board.subject.first_alike.items():
        alike[first].append(name(board, system))
    groups = [names for names in alike.values() if len(names) > 1]
    if groups and (len(board.subject.order) > 2):
        more = f" So have {counted(len(groups) - 2, 'more group')}." if len(groups) > 2 else ""
        text = "; so have ".join(
            [f"{some(groups[0], 3)} have identical outputs", *(some(g, 3) for g in groups[1:2])]
        )
        yield Statement(f"{text}.{more}", "#table-results")
    others = {
        system: found
        for system, found in outcomes.items()
        if system != case.system and (found[0].people or board.by_metric(board.main, system))
    }
    if not others:
        return
    yield from _disparity(board, [other for other, _ in others.values()])
    yield Statement(_tally(board, case, outcomes[case.system][1], others), "#table-results", IF_ROOM)
    # The losses of a system that is worse overall are no news.
    hidden = [(other.system, other.losses) for other, its in others.values() if other.losses and its != WORSE]
    if hidden:
        places = [
            f"{name(board, system)} in {some([part.group for part in lost], 2)}"
            for system, lost in hidden[:2]
        ]
        rest = f"; {counted(len(hidden) - 2, 'more system')}" if len(hidden) > 2 else ""
        yield Statement(f"Significant losses: {'; '.join(places)}{rest}.", _link_to(hidden[0][1][0]))


def _one_of_each_cause(case: Case) -> list[Caution]:
    """Every set and run may have the same fault. The gravest of each kind stands for the rest."""
    first: dict[str, Caution] = {}
    for caution in (*filter(None, [case.grave]), *case.cautions):
        first.setdefault(evidence_of(caution).partition("#")[2], caution)
    return list(first.values())


def evidence_of(caution: Caution) -> str:
    """A suite's cautions already have the address in a set's report."""
    return caution.evidence if "#" in caution.evidence else f"#table-{caution.evidence}"


def segments_link(board: Scoreboard, case: Case, outcome: str) -> str:
    show = "" if outcome not in (BETTER, WORSE) else "lost" if case.people else "lower"
    domain = case.losses[0].group if case.losses and outcome == BETTER else ""
    return board.link(View(case.system, board.subject.baseline, case.metric, show=show, domain=domain))


def _tested(board: Scoreboard, contest: Contest) -> str:
    row = contest.row
    if row.units < 2 and not getattr(row, "decision", "") and not contest.is_adjusted:
        side, units = max(
            ("ahead", contest.units_ahead), ("behind", contest.units_behind), key=lambda s: s[1]
        )
        return f"{contest.figures}; it is {side} in {count(units)} of {counted(row.units, row.unit)}."
    return f"{contest.figures}: {contest.significance}."


def _people(board: Scoreboard, case: Case) -> Iterator[Statement]:
    if people := case.people:
        text = f"On {counted(people.row.segments, 'judged segment')}, {_tested(board, people)}"
        yield Statement(text, "#table-comparisons")
        if people.is_adjusted and people.gain * people.plain < people.plain**2 / 2:
            harsher = name(board, people.system if people.gain > people.plain else people.baseline)
            yield Statement(
                f"Most of that gap is an artefact: {harsher} had the harsher judges.", "#table-comparisons"
            )
        if people.row.raters == UNNAMED:
            yield Statement(
                "The ratings name no judge, so who rated what could not be checked.", "#table-comparisons"
            )
        if people.row.caveat:
            yield Statement(people.row.caveat, "#table-comparisons")
        return
    if case.awaited:
        if case.awaited.row.caveat:
            yield Statement(case.awaited.row.caveat, "#table-comparisons")
        return
    if sets := [part for part in board.parts(HUMAN, case.system, votes=True) if part.by == SET]:
        # A significant loss in a set has a line of its own.
        for part in [part for part in sets if part.contest.is_tested and part.contest.outcome >= 0][:2]:
            text = f"In {part.group}, {part.contest.figures}: {part.contest.significance}."
            yield Statement(text, "#figure-sets", IF_ROOM)
        return
    ratings = board.mean_ratings(HUMAN)
    if {case.system, board.subject.baseline} <= set(ratings.index):
        ours, theirs = (
            number(ratings[s], rating_decimals(ratings)) for s in (case.system, board.subject.baseline)
        )
        text = f"People rated it {ours} against {theirs}, but on different segments, which allows no test."
        yield Statement(text, "#table-ranking")
    elif HUMAN in board.kinds:
        yield Statement("People have not compared these two.", "#table-comparisons", IF_ROOM)


def _scores(board: Scoreboard, case: Case) -> Iterator[Statement]:
    link = "#table-differences"
    by_reason = defaultdict(list)
    for metric, reason in case.set_aside.items():
        by_reason[reason].append(metric)
    for reason, metrics in list(by_reason.items())[:2]:
        first = board.by_metric(metrics[0], case.system)
        assert first, "only a score that there is can be set aside"
        if len(metrics) == len(board.metrics) > 1:
            which = "No score counts"
        else:
            which = f"{first.measure} {first.change} is set aside" + (
                f", with {len(metrics) - 1} more" if len(metrics) > 1 else ""
            )
        # Where the first metric was set aside and nobody judged, the answer has given the reason.
        is_said = board.main in metrics and not case.people and not (case.scores and case.scores.outcome)
        yield Statement(f"{which}." if is_said else f"{which}: {reason}.", link)
    if not case.scores:
        return
    yield Statement(_tested(board, case.scores), link)
    side = case.scores.outcome
    agreeing = [other.measure for other in case.others if other.outcome and other.outcome == side]
    for lead, word in ((1, "better"), (-1, "worse")):
        if found := [other for other in case.others if other.outcome == lead != side]:
            figures = some([f"{other.measure} {other.change}" for other in found], 2, "metric")
            yield Statement(f"It is significantly {word} by {figures}.", link, ALWAYS if side else IF_ROOM)
    if (lone := case.lone_dissenter) and not board.subject.knows_direction(lone.row.metric):
        text = f"{lone.measure} runs against all the other metrics; check that its direction is set rightly."
        yield Statement(text, link)
    if agreeing and not case.people:
        yield Statement(f"{some(agreeing, 2, 'metric')} agree{'s' * (len(agreeing) == 1)}.", link, IF_SHORT)


def _sets(case: Case) -> Iterator[Statement]:
    deciding = case.people or case.scores
    sets = [
        part
        for part in case.parts
        if deciding and part.by == SET and part.contest.measure == deciding.measure
    ]
    if not deciding or len(sets) < 2:
        return
    side = 1 if deciding.gain >= 0 else -1
    along, against = ([part for part in sets if sign * part.contest.gain > 0] for sign in (side, -side))
    wins, losses = ("wins", "loses")[::side]
    clear = sum(part.contest.outcome == side for part in along)
    subject = f"By {deciding.measure}, it" if case.people else "It"
    text = f"{subject} {wins} {len(along)} of {len(sets)} sets ({clear or 'none'} significantly)"
    if against:
        against.sort(key=lambda part: (-abs(part.contest.outcome), side * part.contest.gain))
        figures = [
            f"{part.group} ({part.contest.change}{', significant' * abs(part.contest.outcome)})"
            for part in against
        ]
        text += f", and {losses} {some(figures, 3)}"
    yield Statement(f"{text}.", "#figure-sets")


def _domain_losses(case: Case) -> Iterator[Statement]:
    deciding = case.people or case.scores
    by_measure = defaultdict(list)
    for part in case.losses:
        if part.by != SET or not deciding or part.contest.measure != deciding.measure:
            by_measure[part.contest.measure].append(part)
    for measure, parts in by_measure.items():
        parts.sort(key=lambda part: part.contest.gain)
        places = [shortened(part.group) for part in parts]
        if len(parts) <= 2:
            places = [f"{place} ({part.contest.change})" for place, part in zip(places, parts, strict=True)]
        yield Statement(f"By {measure}, it loses significantly in {some(places, 7)}.", _link_to(parts[0]))


def _link_to(part: PartContest) -> str:
    row = part.contest.row
    return f"#table-by-{part.by}-{row.metric if hasattr(row, 'metric') else 'votes'}"


def _forecast(board: Scoreboard, case: Case) -> Iterator[Statement]:
    if not (found := board.forecast(case.system)) or not case.scores:
        return
    chance, withheld = found
    if pd.isna(chance):
        yield Statement(f"No forecast of people's view: {withheld}.", "#table-forecast", IF_ROOM)
        return
    if case.grave:  # The forecast knows nothing of a leak, and would vouch for the gain that it bought.
        return
    is_gain = case.scores.gain >= 0
    times = counted(tenths(chance if is_gain else 1 - chance), "time")
    yield Statement(
        f"At WMT, people agreed with such a {'gain' if is_gain else 'loss'} about {times} in 10.",
        "#table-forecast",
    )


def _disparity(board: Scoreboard, cases: list[Case]) -> Iterator[Statement]:
    """Only where the first metric and people each have a significant lead, on opposite sides."""
    both = [(board.by_metric(board.main, case.system), case.people) for case in cases]
    opposed = [
        (scores, people)
        for scores, people in both
        if scores and people and scores.outcome * people.outcome < 0
    ]
    if opposed:
        scores, people = max(opposed, key=lambda pair: abs(pair[1].gain))
        more = f", and on {len(opposed) - 1} more" if len(opposed) > 1 else ""
        figures = f"{scores.measure} {scores.change}, {people.measure} {people.change}"
        text = f"People disagree with {scores.measure} on {name(board, scores.system)} ({figures}){more}."
        view = View(scores.system, scores.baseline, board.main, HUMAN, show="disagree")
        yield Statement(text, board.link(view), IF_ROOM)


def _tally(board: Scoreboard, case: Case, outcome: str, others: Mapping[str, tuple[Case, str]]) -> str:
    named = {
        kind: [name(board, system) for system, (_, its) in others.items() if its == kind]
        for kind in (BETTER, WORSE)
    }
    parts = [
        f"{_which(names, len(others))} {'is' if len(names) == 1 else 'are'} {kind}"
        for kind, names in named.items()
        if names
    ]
    if len(others) == 1:
        (system,) = others
        text = (
            f"{parts[0]} than the baseline."
            if parts
            else f"{name(board, system)} is not clearly better or worse."
        )
    else:
        text = (
            f"Of the {len(others)} other systems, {' and '.join(parts) or 'none is clearly better or worse'}."
        )
    if outcome != BETTER:
        return text
    find = (
        (lambda s: board.by_votes(HUMAN, case.system, s))
        if case.people
        else (lambda s: board.by_metric(case.metric, case.system, s))
    )
    level = [name(board, system) for system in others if (rivals := find(system)) and rivals.outcome <= 0]
    return f"{text} It has no clear lead over {some(level, 1)}." if level else text


def _which(names: list[str], out_of: int) -> str:
    if len(names) <= 2:
        return some(names, 1)
    return "all" if len(names) == out_of else str(len(names))
