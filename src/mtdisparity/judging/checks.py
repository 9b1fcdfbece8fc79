"""Check items: a repeat of an earlier item, and an output beside a damaged copy of itself."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from mtdisparity.judging.questions import COMPARISON, DAMAGED, REPEATED, Question, Task, shuffle_sides
from mtdisparity.judging.sample import Design, digest
from mtdisparity.stats.stopping import LOOKS
from mtdisparity.text.differences import units

SHORTEST_TO_DAMAGE = 9

Placed = tuple[float, Task]


def with_checks(
    judge: str,
    tasks: Sequence[Task],
    design: Design,
    seen: Collection[Question],
    held: Collection[Question],
) -> list[Task]:
    """Put each check half a queue away from the item that it was made from.

    If judging may stop early, only the start of the queue is used, so that the checks come before the stop.
    Checks that the judge has `seen`, or holds on a sheet, use up their quota first.
    """
    placed: list[Placed] = list(enumerate(tasks))
    early = max(len(tasks) // LOOKS, 2 * design.repeated_checks, design.damaged_checks)
    span = min(early, len(tasks)) if design.stop_early else len(tasks)
    sources = {REPEATED: (design.repeated_checks, _repeats), DAMAGED: (design.damaged_checks, _damaged)}
    for kind, (quota, draw) in sources.items():
        done = [question for question in seen if question.kind == kind]
        placed += [(-1, _as_shown(judge, question, design.seed)) for question in done]
        on_sheet = {question for question in held if question.kind == kind}
        fresh = (entry for entry in draw(tasks, span, design.seed, on_sheet) if entry[1].question not in done)
        if on_sheet:
            fresh = (entry for entry in sorted(fresh, key=lambda entry: entry[1].question not in on_sheet))
        placed += islice(fresh, max(0, quota - len(done)))
    return [task for _, task in sorted(placed, key=lambda entry: entry[0])]


def _as_shown(judge: str, check: Question, seed: int) -> Task:
    if check.kind == DAMAGED:
        return shuffle_sides(judge, check, seed)
    return Task(judge, check, not shuffle_sides(judge, replace(check, kind=COMPARISON), seed).swapped)


def _drawn(tasks: Sequence[Task], seed: int) -> list[tuple[int, Task]]:
    return sorted(enumerate(tasks), key=lambda entry: digest(seed, "check", entry[1].id))


def _repeats(tasks: Sequence[Task], span: int, seed: int, on_sheet: Collection[Question]) -> Iterator[Placed]:
    half = (span + 1) // 2
    for index, task in _drawn(tasks, seed):
        again = replace(task.question, kind=REPEATED)
        if index < half or again in on_sheet:
            yield index + half + 0.5, _as_shown(task.judge, again, seed)


def _damaged(tasks: Sequence[Task], span: int, seed: int, on_sheet: Collection[Question]) -> Iterator[Placed]:
    half = (span + 1) // 2
    seen = set()
    for index, task in reversed(_drawn(tasks, seed)):
        intact = task.sides[0]
        check = replace(task.question, first=intact, second=damage(intact), kind=DAMAGED)
        if check.second != intact and check not in seen:
            seen.add(check)
            yield (index + half) % (span or len(tasks)) + 0.5, shuffle_sides(task.judge, check, seed)


def damage(text: str) -> str:
    """Drop the middle third and swap the other two. A text too short to suffer plainly is left as it is."""
    # The closing mark stays last, so that the damage shows on reading and not at a glance.
    body = text.rstrip(".!?。！？")
    pieces = units(body)
    solid = [index for index, piece in enumerate(pieces) if not piece.isspace()]
    if len(solid) < SHORTEST_TO_DAMAGE:
        return text
    third = len(solid) // 3
    start, end = "".join(pieces[: solid[third]]), "".join(pieces[solid[-third] :])
    joint = " " if start.endswith(" ") else ""
    return end.strip() + joint + start.strip() + text[len(body) :]
