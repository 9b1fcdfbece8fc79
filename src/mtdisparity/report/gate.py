"""What the gate found, in words."""

import math
from collections.abc import Iterator, Sequence

from mtdisparity.analysis.breakdown import DOMAIN, SET
from mtdisparity.analysis.gate.checks import AVERAGE, BROKEN, COLLAPSE, STRETCH, UNCHECKED, VOTES, Check
from mtdisparity.checks.registry import CHECKS, LIMIT
from mtdisparity.display.wording import count, counted, listed, number, p_equals, signed, with_interval
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS, MODEL
from mtdisparity.report.results import Results
from mtdisparity.report.spelling import findings, kinds_of
from mtdisparity.report.verdict.assessment import Assessment
from mtdisparity.report.verdict.naming import some

_JUDGES = {VOTES[HUMAN]: "People judge", VOTES[MODEL]: "A model judges"}
_VOTES = {VOTES[HUMAN]: "people's votes", VOTES[MODEL]: "a model's votes"}
_KINDS = {check: kind for kind, check in VOTES.items()}


def why_distrusted(results: Results, system: str) -> str:
    """The verdict's reason not to trust the scores that favour this system. Empty if it has none."""
    assessed = Assessment(results, system)
    if assessed.is_doubted_for_errors:
        return ""  # The check for serious errors says so itself.
    if (gain := assessed.deciding) and not gain.kind and gain.outcome > 0 and assessed.doubt:
        return f"its gain in {gain.measure} can't be trusted, as {assessed.doubt}"
    return ""


def gate_sentences(results: Results, checks: Sequence[Check]) -> list[str]:
    """The outcome, and then each failure, or what a pass checked and what it leaves open."""
    if failures := [check for check in checks if check.failed]:
        return [
            "Gate: failed.",
            *(describe_failure(results, check) for check in failures),
            *_spelling(results),
        ]
    sentences = ["Gate: passed."]
    for system in results.suite.order[1:]:
        own = [check for check in checks if check.system == system]
        sentences.append(" ".join([_checked(results, own), *_left_open(results, own)]))
    if not results.metrics:
        sentences.append(f"No metric was checked. {LIMIT}")
    return [*sentences, *_spelling(results)]


def _spelling(results: Results) -> Iterator[str]:
    for system in results.suite.order[1:]:
        if found := findings(results, system):
            yield f"{results.label(system)} was scored without {kinds_of(found[0])}."


def describe_failure(results: Results, check: Check) -> str:
    system, place = results.label(check.system), _place(results, check)
    is_significant = check.p_adjusted < results.settings.alpha
    p = f" ({p_equals(check.p_adjusted)} after correction)" if is_significant else ""
    if check.check == UNCHECKED:
        return f"{system} can't be checked: {check.group}."
    if check.check == BROKEN:
        kind = CHECKS[check.error].meaning if check.error else "with serious errors"
        return f"{system} has {counted(round(-check.gain), 'more output')} {kind} {place}{p}."
    if check.check == STRETCH:
        inside = f" of {check.group}" if check.group else ""
        return (
            f"{system} has a stretch of {count(-check.gain)} broken outputs, on lines {check.lines}{inside}."
        )
    if check.check in _JUDGES:
        figures = with_interval(check.gain, check.low, check.high, sign=True)
        return f"{_JUDGES[check.check]} {system} worse {place}: {_label(results, check)} {figures}{p}."
    label, direction, _, decimals = results.analysis.scales[check.metric]
    gain, low, high = (direction * figure for figure in (check.gain, *(check.low, check.high)[::direction]))
    figures = f"{label} {with_interval(gain, low, high, decimals, sign=True)}"
    if check.check == COLLAPSE:
        return f"{system} collapses {place}: {figures}."
    if not is_significant:
        return f"{system} loses {place}: {figures}, too far beyond {_margin(results, check)} to pass."
    if check.high > -check.margin:
        p = f", leaving aside the doubt that its worst runs add{p}"
    return f"{system} loses {place}: {figures}, beyond {_margin(results, check)}{p}."


def unseen_loss(check: Check) -> float:
    """The largest loss that its interval leaves possible; NaN if it has none."""
    return math.nan if math.isnan(check.low) else max(0.0, -check.low)


def _checked(results: Results, checks: Sequence[Check]) -> str:
    """A sentence that names the evidence on which one candidate passed."""
    grounds = []
    for check in (check for check in checks if not math.isnan(check.p)):
        if check.check == AVERAGE:
            is_part = check.segments < results.suite.size
            part = f" on {count(check.segments)} of {count(results.suite.size)} segments" if is_part else ""
            grounds.append(f"by {_label(results, check)}{part} with {_margin(results, check)}")
        elif check.check in _VOTES:
            grounds.append(f"by {_VOTES[check.check]}" + (f" in {check.group}" if check.group else ""))
    return f"{results.label(checks[0].system)} was checked {listed([*grounds, 'for serious errors'])}."


def _left_open(results: Results, checks: Sequence[Check]) -> Iterator[str]:
    system = results.label(checks[0].system)
    bounded = [check for check in checks if not math.isnan(unseen_loss(check))]
    # Of the metrics that were checked, the last is the one that covers the test set.
    wholes = [check for check in bounded if check.check == AVERAGE][-1:]
    wholes += [check for check in bounded if check.check in _VOTES and not check.group]
    for whole in wholes:
        place = _place(results, whole)
        if unseen_loss(whole):
            yield f"A loss of up to {_loss(results, whole)} by {system} {place} could have gone unseen."
        else:
            yield f"The {results.interval} rules out a loss in {_label(results, whole)} {place}."
    parts = [check for check in bounded if check.check in (SET, DOMAIN) and unseen_loss(check) > 0]
    if widest := max(
        (part for part in parts if part.metric == parts[-1].metric), key=unseen_loss, default=None
    ):
        yield f"In {widest.group} alone, the loss could be up to {_loss(results, widest)}."
    tested = {check.group for check in bounded if check.check in (SET, DOMAIN)}
    if small := [c.group for c in checks if c.check in (SET, DOMAIN) and c.group not in tested]:
        yield f"Too small to test: {some(list(dict.fromkeys(small)), 4)}."
    for check in (check for check in checks if check.check in _VOTES and math.isnan(check.p)):
        yield f"No test of {_VOTES[check.check]} {_place(results, check)} was possible."


def _place(results: Results, check: Check) -> str:
    return f"in {check.group}" if check.group else "on average" if results.sets else "overall"


def _label(results: Results, check: Check) -> str:
    return results.analysis.scales[check.metric].label if check.metric else KIND_LABELS[_KINDS[check.check]]


def _margin(results: Results, check: Check) -> str:
    return f"a margin of {check.margin:g} {_label(results, check)}"


def _loss(results: Results, check: Check) -> str:
    if not check.metric:
        return f"{number(unseen_loss(check))} points of {_label(results, check)}"
    decimals = results.analysis.scales[check.metric].decimals
    return f"{signed(unseen_loss(check), decimals).lstrip('+')} {_label(results, check)}"
