"""What a check is given, and what it reports."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from mtdisparity.metrics.base import Lines, Texts
from mtdisparity.text.identifying import main_language
from mtdisparity.text.languages import base_language
from mtdisparity.text.scripts import main_script
from mtdisparity.text.searching import lengths

MIN_CHARACTERS = 20
"""In shorter text, a ratio of lengths or a repetition means little."""
MIN_LETTERS = 10
"""Fewer may be a name or a label, which a good translation keeps."""
_LONGEST_QUOTE, _MOST_QUOTED_WORDS = 40, 6


class Finding(NamedTuple):
    """One error in one output."""

    row: int
    """From 0."""
    reason: str
    """A short clause, such as `“2,5” became “25”`."""
    start: int | None = None
    """Its place, in code points. None if it has none."""
    end: int | None = None
    side: str = "target"
    """`source` if that is the place of something in the source which the output lacks."""


@dataclass(frozen=True)
class Given:
    """The texts, and what several checks need to know of them."""

    texts: Texts
    baseline: str = ""
    target_language: str = ""
    """As the user gave it. It may be empty."""

    @cached_property
    def originals(self) -> list[tuple[str, ...]]:
        """For each segment its source, which may be empty, and then its references."""
        return list(zip(self.texts.source or [""] * self.texts.size, *self.texts.references, strict=True))

    @cached_property
    def models(self) -> Sequence[Lines]:
        """The texts that show the right script and language: the references, or else one output.

        That is the baseline's, unless only another is in the target language.
        """
        if self.texts.references:
            return self.texts.references
        outputs, wanted = self.texts.outputs, base_language(self.target_language)
        ranked = [outputs[name] for name in sorted(outputs, key=lambda name: name != self.baseline)]
        return [next((lines for lines in ranked if wanted and main_language(lines) == wanted), ranked[0])]

    @cached_property
    def script(self) -> str | None:
        return main_script([line for lines in self.models for line in lines])

    @cached_property
    def language(self) -> str:
        """The target language's code, as given or else as identified. Empty if it is not known."""
        return base_language(self.target_language) or main_language(self.models[0])

    @cached_property
    def expected_lengths(self) -> tuple[np.ndarray, np.ndarray]:
        """The shortest and longest reference; else the source scaled to the outputs, or their median."""
        if self.texts.references:
            each = np.array(list(map(lengths, self.texts.references)))
            longest = each.max(axis=0)
            return np.where(each > 0, each, longest).min(axis=0), longest
        outputs = np.array(list(map(lengths, self.texts.outputs.values())))
        expected = np.median(outputs, axis=0)
        if (source := lengths(self.texts.source)).any():
            ratios = (outputs[:, source > 0] / source[source > 0]).ravel()
            expected = source * (np.median(ratios[ratios > 0]) if ratios.any() else 1)
        return expected, expected


class Output(list[str]):
    """One system's lines, and the forms of them that several checks need."""

    @cached_property
    def lowered(self) -> list[str]:
        return list(map(str.lower, self))

    @cached_property
    def lengths(self) -> np.ndarray:
        return lengths(self)


class Check(ABC):
    """One kind of error. It is made once for a test set, and then looks at each system's output."""

    meaning: ClassVar[str]
    """What it finds, in words that can follow a count, as in "3 with a number lost or changed"."""
    is_outright: ClassVar[bool] = False
    """Whether such an output is no translation of its segment. Later checks then pass that output over."""

    def __init__(self, given: Given) -> None:
        self.given, self.texts = given, given.texts

    @property
    def applies(self) -> bool:
        """Whether the test set has what it needs."""
        return True

    @abstractmethod
    def find(self, lines: Output) -> Iterator[Finding]:
        """The errors in one output."""

    def lost(self, row: int, text: str, start: int, end: int) -> Finding:
        """For something that the output lacks. It has a place only if it is the source's."""
        place = (start, end, "source") if self.given.originals[row][0] else ()
        return Finding(row, f"{quoted(text)} is lost", *place)


def whole_lines(is_faulty: np.ndarray, lines: Lines, reason: str) -> Iterator[Finding]:
    """A finding for each faulty line. In `reason`, `{}` stands for the line."""
    for row in np.flatnonzero(is_faulty).tolist():
        yield Finding(row, reason.format(quoted(lines[row])), 0, len(lines[row]))


def quoted(text: str) -> str:
    """In quotes, and cut short enough for a verdict."""
    start = " ".join(text.split()[:_MOST_QUOTED_WORDS])[:_LONGEST_QUOTE]
    return f"“{start}{'…' * (len(start) < len(text.strip()))}”"
