"""The questions that a sample gives, how a judge sees one, and the key from answers to systems."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from mtdisparity.judging.sample import Sample, SampledSegment, digest
from mtdisparity.judgments.votes import HUMAN, MODEL, text_hash

ANSWERS = {"a": 1, "tie": 0, "b": -1}
COMPARISON, DAMAGED, REPEATED = "comparison", "damaged", "repeated"
# A letter keeps spreadsheets from reading an item's id as a number. It also ties a sheet to its kind.
ID_LETTERS = {HUMAN: "i", MODEL: "m"}


@dataclass(frozen=True)
class Question:
    """Two texts to choose between, with no names. A preference is +1 for the first and -1 for the second."""

    segment: int
    source: str
    first: str
    second: str
    kind: str = COMPARISON  # Or a check: DAMAGED, where the first text is intact, or REPEATED.

    @cached_property
    def id(self) -> str:
        return digest(self.kind, self.segment, self.source, self.first, self.second)[:24]


@dataclass(frozen=True)
class Task:
    """A question as one judge sees it."""

    judge: str
    question: Question
    swapped: bool
    kind: str = HUMAN

    @cached_property
    def id(self) -> str:
        # Made of what is shown alone, so it gives nothing away.
        return ID_LETTERS[self.kind] + digest(self.judge, self.question.id, self.swapped)[:15]

    @property
    def sides(self) -> tuple[str, str]:
        first, second = self.question.first, self.question.second
        return (second, first) if self.swapped else (first, second)

    def preference(self, answer: str) -> int:
        return -ANSWERS[answer] if self.swapped else ANSWERS[answer]


@dataclass(frozen=True)
class AnswerKey:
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


def question_for(segment: SampledSegment, system: str, baseline: str) -> Question | None:
    """None for identical outputs. Systems with the same output share a question, so it is asked once."""
    first, second = sorted((segment.outputs[system], segment.outputs[baseline]))
    return None if first == second else Question(segment.number, segment.source, first, second)


def questions_of(segment: SampledSegment, systems: Iterable[str], baseline: str) -> list[Question]:
    return list(dict.fromkeys(filter(None, (question_for(segment, system, baseline) for system in systems))))


def comparisons(sample: Sample) -> Iterator[AnswerKey]:
    for system in sample.systems:
        questions = [question_for(segment, system, sample.baseline) for segment in sample.segments]
        asked = [question for question in questions if question]
        passed = 0
        for segment, question in zip(sample.segments, questions, strict=True):
            output = segment.outputs[system]
            texts = text_hash(segment.source, output, segment.outputs[sample.baseline])
            sign = 0 if question is None else 1 if output == question.first else -1
            question_id = asked[min(passed, len(asked) - 1)].id if asked else ""
            yield AnswerKey(segment.number, system, sample.baseline, texts, question_id, sign)
            passed += question is not None


def shuffle_sides(judge: str, question: Question, seed: int) -> Task:
    return Task(judge, question, swapped=digest(seed, "side", judge, question.id)[0] < "8")
