"""The lines that follow the answer. Each names the evidence that it rests on, and links to it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

import pandas as pd

from mtdisparity.analysis import forecast
from mtdisparity.analysis.breakdown import SET
from mtdisparity.analysis.causes.base import Caution
from mtdisparity.analysis.preferences import UNNAMED
from mtdisparity.analysis.spelling import followed_metrics
from mtdisparity.checks.registry import LIMIT
from mtdisparity.display.views import ANY_ERROR, View, report_of
from mtdisparity.display.wording import counted, file_stem, number, rating_decimals, tenths
from mtdisparity.judgments.votes import HUMAN
from mtdisparity.report.difference import Difference
from mtdisparity.report.spelling import SPELLING_LINK, explanation
from mtdisparity.report.verdict.assessment import BETTER, UNDECIDED, WORSE, Assessment
from mtdisparity.report.verdict.naming import name, shortened, some
from mtdisparity.study.model import BLOCK

ALWAYS, IF_ROOM, IF_SHORT = range(3)
"""When a line is given, as the verdict has a limit of words."""
FEWEST_DIFFERING = 100
"""With fewer lines that differ, an interval can miss rare total failures, and so bounds no loss."""
_NOTABLE = 2
"""Points of HUMAN by which allowing for the judges must move a gap, for that to be worth a line."""
_SCORES = "#table-differences"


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


def on_the_system(assessed: Assessment) -> Iterator[Statement]:
    yield from _votes(assessed)
    yield from _without_people(assessed)
    yield from _set_aside(assessed)
    if assessed.spelling and not assessed.is_decided_without_spelling:
        yield Statement(explanation(assessed.standard, assessed.spelling[0]), SPELLING_LINK)
    if assessed.scores:
        yield _first_metric(assessed)
        yield from _further_metrics(assessed)
    if assessed.deciding:
        yield from _still_possible(assessed, assessed.deciding)
        yield from _forecast(assessed, assessed.deciding)
    yield from _parts(assessed)
    # Every set and run may have the same fault. The gravest of each kind stands for the rest.
    causes: dict[str, Caution] = {}
    for caution in (*filter(None, [assessed.grave]), *assessed.cautions):
        causes.setdefault(caution_link(caution).partition("#")[2], caution)
    for caution in list(causes.values())[:3]:
        is_needed = caution is assessed.grave or caution.is_pressing
        yield Statement(caution.text, caution_link(caution), ALWAYS if is_needed else IF_ROOM)
    if assessed.has_only_checks:
        yield Statement(
            ("" if causes else "The checks find no error that it adds. ") + LIMIT, "#table-checks"
        )


def _first_metric(assessed: Assessment) -> Statement:
    first, standard = assessed.scores[0], assessed.standard
    if assessed.metric in followed_metrics(standard.suite, standard.analysis.spelling, assessed.system):
        return Statement(f"Spelling aside, {first.finding}.", SPELLING_LINK)
    return Statement(f"{first.finding}.", _SCORES)


def caution_link(caution: Caution) -> str:
    """A suite's cautions already have the address in a set's report."""
    return caution.evidence if "#" in caution.evidence else f"#table-{caution.evidence}"


def part_link(part: Difference) -> str:
    """A suite's table of domains has a piece for each set."""
    table = f"#table-by-{part.by}-{file_stem('votes', part.kind) if part.kind else part.row.metric}"
    return f"{table}-{quote(part.row.set)}" if part.by != SET and hasattr(part.row, "set") else table


def segments_link(assessed: Assessment, asks_people: bool) -> str:
    """The segments that the last line speaks of, in the set and the domain that the verdict names."""
    results, system = assessed.results, assessed.system
    kind = assessed.deciding.kind if assessed.deciding else ""
    weakest = results.sets_by_gain(kind or assessed.metric, system, votes=bool(kind))
    view = View(*assessed.pair, assessed.metric, kind, in_set=next(iter(weakest), ""))
    if asks_people:
        view = view._replace(in_set=results.set_to_judge(system))
    elif assessed.outcome == BETTER and assessed.losses:
        view = _worst_first(results.view_of(assessed.losses[0])._replace(metric=assessed.metric))
    elif assessed.outcome == WORSE:
        view = _worst_first(view)
    elif assessed.grave and assessed.is_doubted_for_errors:
        named = (name for name in results.sets if assessed.grave.evidence.startswith(report_of(name)))
        view = view._replace(check=ANY_ERROR, in_set=next(named, ""))
    if view.in_set and view.baseline not in results.sets[view.in_set].suite.systems:
        return "#sets"
    return view._replace(kind="" if view.kind == HUMAN else view.kind).address


def _worst_first(view: View) -> View:
    return view._replace(show="lost", sort="worst") if view.kind else view._replace(show="lower", sort="loss")


def _link(difference: Difference) -> str:
    return f"#table-{file_stem('comparisons', difference.kind)}" if difference.kind else _SCORES


def _votes(assessed: Assessment) -> Iterator[Statement]:
    for votes in assessed.votes:
        when = ALWAYS if votes.kind == HUMAN or votes is assessed.deciding else IF_SHORT
        judged = counted(votes.row.segments, "judged segment") + " of the first run" * assessed.has_runs
        reason = ", as the ratings name no judge" * (votes.row.raters == UNNAMED)
        yield Statement(f"On {judged}, {votes.finding}{reason}.", _link(votes), when)
        if abs(votes.gain - votes.plain) >= _NOTABLE and votes.gain * votes.plain < votes.plain**2 / 2:
            harsher = name(assessed.results, votes.system if votes.gain > votes.plain else votes.baseline)
            text = f"Most of that gap is an artefact: {harsher} had the harsher judges."
            yield Statement(text, _link(votes), when)
    if (people := assessed.results.by_votes(HUMAN, assessed.system)) and people.row.caveat:
        yield Statement(people.row.caveat, _link(people))


def _without_people(assessed: Assessment) -> Iterator[Statement]:
    """What people did say, where they have not compared the two overall."""
    results = assessed.results
    if results.by_votes(HUMAN, assessed.system):
        return
    ratings = results.mean_ratings(HUMAN)
    if sets := [part for part in assessed.parts if part.by == SET and part.kind == HUMAN]:
        # A significant loss in a set has a line of its own.
        for part in [part for part in sets if part.is_tested and part.outcome >= 0][:2]:
            yield Statement(f"In {part.group}, {part.finding}.", results.view_of(part).address, IF_ROOM)
    elif set(assessed.pair) <= set(ratings.index):
        ours, theirs = (number(ratings[system], rating_decimals(ratings)) for system in assessed.pair)
        text = f"People rated it {ours} against {theirs}, but on different segments, which allows no test."
        yield Statement(text, "#table-ranking")
    elif HUMAN in results.kinds:
        yield Statement("People have not compared these two.", "#table-comparisons", IF_ROOM)


def _set_aside(assessed: Assessment) -> Iterator[Statement]:
    by_reason: dict[str, list[Difference]] = defaultdict(list)
    for metric, reason in assessed.set_aside.items():
        by_reason[reason] += filter(None, [assessed.results.by_metric(metric, assessed.system)])
    for reason, differences in list(by_reason.items())[:2]:
        more = f", with {len(differences) - 1} more" if len(differences) > 1 else ""
        which = f"{differences[0].measure} {differences[0].change} is set aside{more}"
        which = "No score counts" if more and len(differences) == len(assessed.results.metrics) else which
        yield Statement(f"{which}." if reason == assessed.doubt else f"{which}: {reason}.", _SCORES)


def _further_metrics(assessed: Assessment) -> Iterator[Statement]:
    first, *others = assessed.scores
    is_answer = first is assessed.deciding and assessed.outcome in (BETTER, WORSE)
    for side, word in ((1, BETTER), (-1, WORSE)):
        if found := [other for other in others if other.outcome == side != first.outcome]:
            why = f", but a surface metric does not overrule {first.measure}" * is_answer
            text = f"It is significantly {word} by {_changes(found)}{why}."
            yield Statement(text, _SCORES, ALWAYS if first.outcome else IF_ROOM)
    for one in assessed.scores:
        is_alone = sum(one.outcome * other.outcome < 0 for other in assessed.scores) == len(others) > 1
        if is_alone and not assessed.results.suite.knows_direction(one.row.metric):
            text = (
                f"{one.measure} runs against all the other metrics; check that its direction is set rightly."
            )
            yield Statement(text, _SCORES)
    if not is_answer:
        return
    if agreeing := [other.measure for other in others if other.outcome == first.outcome]:
        yield Statement(
            f"{some(agreeing, 2, 'metric')} agree{'s' * (len(agreeing) == 1)}.", _SCORES, IF_SHORT
        )
    if silent := [other for other in others if not other.outcome]:
        verb = "does" if len(silent) == 1 else "do"
        yield Statement(f"{_changes(silent)} {verb} not confirm it.", _SCORES)


def _changes(differences: Sequence[Difference]) -> str:
    return some([f"{one.measure} ({one.change})" for one in differences], 2, "metric")


def _still_possible(assessed: Assessment, deciding: Difference) -> Iterator[Statement]:
    if assessed.outcome != UNDECIDED or deciding.outcome or not deciding.is_tested:
        return
    row = deciding.row
    differing = row.segments - getattr(row, "identical", 0) if deciding.kind else row.differing
    if differing >= FEWEST_DIFFERING and deciding.low < 0 < deciding.high:
        loss, gain = (number(size, deciding.decimals) for size in (-deciding.low, deciding.high))
        possible = f"a loss of up to {loss} or a gain of up to {gain} is still possible"
        yield Statement(f"By {deciding.tested_measure}, {possible}.", _link(deciding))
    if row.unit == BLOCK and not getattr(row, "decision", ""):
        yield Statement(
            "The test is by blocks of segments; giving the documents would sharpen it.", _link(deciding)
        )


def _forecast(assessed: Assessment, deciding: Difference) -> Iterator[Statement]:
    """Only where chrF decides and is not in doubt, since the forecast knows nothing else."""
    if assessed.votes or assessed.doubt or assessed.spelling or assessed.metric != forecast.METRIC:
        return
    if not (found := assessed.results.forecast(assessed.system)):
        return
    chance, withheld = found
    text = f"No forecast of people's view: {withheld}."
    if pd.notna(chance):
        change, chance = ("gain", chance) if deciding.gain >= 0 else ("loss", 1 - chance)
        times = counted(tenths(chance), "time")
        text = f"At WMT, people agreed with such a {change} in {deciding.measure} about {times} in 10."
    yield Statement(text, "#table-forecast", IF_ROOM)


def _parts(assessed: Assessment) -> Iterator[Statement]:
    """The sets won by the deciding evidence, and each other significant loss in a set or a domain."""
    evidence = assessed.deciding.evidence if assessed.deciding else ""
    sets = [part for part in assessed.parts if part.by == SET and part.evidence == evidence]
    if assessed.deciding and len(sets) > 1:
        yield Statement(_sets_won(sets, 1 if assessed.deciding.gain >= 0 else -1), part_link(sets[0]))
    losses = defaultdict(list)
    for part in sorted(assessed.parts, key=lambda part: (part.by != SET, part.gain)):
        if part.outcome < 0 and not (len(sets) > 1 and part in sets):
            losses[part.evidence].append(part)
    for parts in losses.values():
        figures = [f" ({part.tested_change})" * (len(parts) <= 2) for part in parts]
        places = some(
            [shortened(part.group) + figure for part, figure in zip(parts, figures, strict=True)], 7
        )
        yield Statement(f"{_by(parts)}, it loses significantly in {places}.", part_link(parts[0]))


def _by(parts: Sequence[Difference]) -> str:
    """Names the figures as adjusted if any of them is."""
    return f"By {max((part.tested_measure for part in parts), key=len)}"


def _sets_won(sets: Sequence[Difference], side: int) -> str:
    along, against = ([part for part in sets if sign * part.gain > 0] for sign in (side, -side))
    wins, loses = ("wins", "loses")[::side]
    clear = sum(part.outcome == side for part in along)
    text = f"{_by(sets)}, it {wins} {len(along)} of {len(sets)} sets ({clear or 'none'} significantly)"
    against.sort(key=lambda part: (-abs(part.outcome), side * part.gain))
    figures = [
        f"{part.group} ({part.tested_change}{', significant' * abs(part.outcome)})" for part in against
    ]
    return f"{text}, and {loses} {some(figures, 3)}." if against else f"{text}."
