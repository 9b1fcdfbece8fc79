"""From a sample to what each judge is asked, in which order and on which side."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from mtdisparity.human.votes import MODEL, text_hash
from mtdisparity.judging.sample import Sample, Segment, digest
from mtdisparity.text.differences import units

ANSWERS = {"a": 1, "tie": 0, "b": -1}
# Judges take the sample in blocks, each in an order of their own, so early votes fall on the same items.
BLOCK_SEGMENTS = 25
SHORTEST_TO_DAMAGE = 9


@dataclass(frozen=True)
class Question:
    """Two texts to choose between, with no names. A preference is +1 for the first and -1 for the second."""

    segment: int
    source: str
    first: str
    second: str
    kind: str = "comparison"  # Or a check: "damaged", where the first text is intact, or "repeated".

    @cached_property
    def id(self) -> str:
        return digest(self.kind, self.segment, self.source, self.first, self.second)[:24]


@dataclass(frozen=True)
class Task:
    """A question as one judge sees it."""

    judge: str
    question: Question
    swapped: bool

    @cached_property
    def id(self) -> str:
        # Made of what is shown alone; the letter keeps spreadsheets from reading it as a number.
        return "i" + digest(self.judge, self.question.id, self.swapped)[:15]

    @property
    def sides(self) -> tuple[str, str]:
        first, second = self.question.first, self.question.second
        return (second, first) if self.swapped else (first, second)

    def preference(self, answer: str) -> int:
        return -ANSWERS[answer] if self.swapped else ANSWERS[answer]


@dataclass(frozen=True)
class Comparison:
    """The key to a question: a preference times `sign` is the vote for `system` on this segment.

    Identical outputs have sign 0 and borrow the next question of the sample. Such a tie counts once that
    question has a vote, so that a half-judged sample is not swamped by the ties of the other half.
    """

    segment: int
    system: str
    baseline: str
    text_hash: str
    question: str
    sign: int


def voter(judge: str, kind: str) -> str:
    """The name that a sheet's answers are kept under, so that a model's never pass as a person's."""
    return f"model-{judge}" if kind == MODEL else judge


def question_for(segment: Segment, system: str, baseline: str) -> Question | None:
    """None for identical outputs. Systems with the same output share a question, so it is asked once."""
    first, second = sorted((segment.outputs[system], segment.outputs[baseline]))
    return None if first == second else Question(segment.number, segment.source, first, second)


def comparisons(sample: Sample) -> Iterator[Comparison]:
    for system in sample.systems:
        questions = [question_for(segment, system, sample.baseline) for segment in sample.segments]
        asked = [question for question in questions if question]
        passed = 0
        for segment, question in zip(sample.segments, questions, strict=True):
            output = segment.outputs[system]
            texts = text_hash(segment.source, output, segment.outputs[sample.baseline])
            sign = 0 if question is None else 1 if output == question.first else -1
            question_id = asked[min(passed, len(asked) - 1)].id if asked else ""
            yield Comparison(segment.number, system, sample.baseline, texts, question_id, sign)
            passed += question is not None


def queues(sample: Sample) -> dict[str, list[Task]]:
    """Every judge's tasks, in the order they are put."""
    design = sample.design
    judges = design.judge_names
    votes = design.votes_per_item or design.judges
    blocks: dict[str, dict[Question, int]] = defaultdict(dict)
    turn = 0
    for rank, segment in enumerate(sample.segments):
        questions = [q for system in sample.systems if (q := question_for(segment, system, sample.baseline))]
        for _ in range(votes if questions else 0):
            blocks[judges[turn % len(judges)]].update(dict.fromkeys(questions, rank // BLOCK_SEGMENTS))
            turn += 1

    def queue(judge: str) -> list[Task]:
        block = blocks[judge]
        ordered = sorted(block, key=lambda q: (block[q], digest(design.seed, "order", judge, q.id)))
        return _with_checks([_shuffle_sides(judge, question, design.seed) for question in ordered], sample)

    return {judge: queue(judge) for judge in judges}


def _shuffle_sides(judge: str, question: Question, seed: int) -> Task:
    return Task(judge, question, swapped=digest(seed, "side", judge, question.id)[0] < "8")


def _with_checks(tasks: list[Task], sample: Sample) -> list[Task]:
    """Put each check half a queue away from the item that it was made from."""
    design = sample.design
    half = (len(tasks) + 1) // 2
    drawn = sorted(range(len(tasks)), key=lambda index: digest(design.seed, "check", tasks[index].id))
    placed: list[tuple[float, Task]] = list(enumerate(tasks))

    for index in [index for index in drawn if index < half][: design.repeated_checks]:
        task = tasks[index]
        again = Task(task.judge, replace(task.question, kind="repeated"), not task.swapped)
        placed.append((index + half + 0.5, again))

    damaged: set[Question] = set()
    for index in reversed(drawn):
        if len(damaged) == design.damaged_checks:
            break
        task = tasks[index]
        intact = task.sides[0]
        check = replace(task.question, first=intact, second=damage(intact), kind="damaged")
        if check.second != intact and check not in damaged:
            damaged.add(check)
            placed.append(((index + half) % len(tasks) + 0.5, _shuffle_sides(task.judge, check, design.seed)))
    return [task for _, task in sorted(placed, key=lambda entry: entry[0])]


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
