"""What a metric declares, and the texts that it is given."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.checksums import checksum, checksums_in, digest
from mtdisparity.io.secrets import concealed
from mtdisparity.io.segments import Segments, as_stored
from mtdisparity.metrics.blocks import Block, as_words, blocks_of
from mtdisparity.metrics.counting import version_of
from mtdisparity.metrics.failures import LeftOut
from mtdisparity.text.segmenters import Segmenter, load_segmenter

Lines = Sequence[str]
BySystem = dict[str, np.ndarray]
LARGEST_SCORE = 1e15
"""Past this, a double loses whole numbers, and sums of squares soon overflow."""


@dataclass(frozen=True)
class Texts:
    """Normalized, detokenized lines. All outputs come at once, so that a metric can share work among them."""

    outputs: Mapping[str, Lines]
    references: Sequence[Lines]
    source: Lines = ()
    segmenter_name: str = "none"
    glossary: Sequence[tuple[str, str]] = ()
    """Pairs of a source term and a target term. A source term in several pairs may become any of theirs."""
    source_language: str = ""
    target_language: str = ""
    documents: Lines = ()
    """The name of each segment's document, if they are known."""
    independent: bool = False
    """Whether the segments were drawn at random, so that a neighbour is no context."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "segmenter_name", concealed(self.segmenter_name))

    @property
    def size(self) -> int:
        return len(next(iter(self.outputs.values())))

    def document(self, index: int) -> str:
        return self.documents[index] if self.documents else ""

    @cached_property
    def present(self) -> np.ndarray:
        """By segment and reference. A blank reference is missing, unless all of the segment's are blank."""
        written = np.array([list(map(bool, lines)) for lines in self.references]).T
        return written | ~written.any(axis=1, keepdims=True)

    @property
    def reference_count(self) -> str:
        """As a signature states it."""
        return str(len(self.references)) if self.present.all() else "var"

    @cached_property
    def checksum(self) -> str:
        """Tells these texts from others, but for their segmenter."""
        texts = (self.source, *self.references, *self.outputs.values())
        joined = ("\n".join(as_stored(lines)).encode(errors="surrogatepass") for lines in texts)
        about = (self.source_language, self.target_language, self.documents, self.independent, self.glossary)
        read = [
            (lines.warnings, lines.are_records) if isinstance(lines, Segments) else None for lines in texts
        ]
        return digest(
            [list(self.outputs), [hashlib.sha256(text).hexdigest() for text in joined], about, read]
        )

    @cached_property
    def lowercased(self) -> "Texts":
        outputs = {system: list(map(str.lower, lines)) for system, lines in self.outputs.items()}
        return replace(self, outputs=outputs, references=[list(map(str.lower, r)) for r in self.references])

    def against(self, reference: Lines) -> "Texts":
        """The same outputs with this reference alone. They need not be segmented again."""
        alone = replace(self, references=[reference])
        vars(alone)["output_tokens"] = self.output_tokens
        return alone

    def by_system(self, rows: np.ndarray) -> BySystem:
        """Split an array whose axes begin with segment and system."""
        return {system: np.ascontiguousarray(rows[:, index]) for index, system in enumerate(self.outputs)}

    @cached_property
    def segmenter(self) -> Segmenter:
        return load_segmenter(self.segmenter_name)

    @cached_property
    def output_tokens(self) -> dict[str, list[str]]:
        return {system: self.segmenter.segment(lines) for system, lines in self.outputs.items()}

    @cached_property
    def reference_tokens(self) -> list[list[str]]:
        return [self.segmenter.segment(lines) for lines in self.references]

    @cached_property
    def words(self) -> list[Block]:
        """The tokens as numbers: those of the outputs, and then those of the references."""
        return list(blocks_of([*self.output_tokens.values(), *self.reference_tokens], as_words))


class Counted(NamedTuple):
    """A metric's counts, and what else it found on the way. `Scores` describes the fields."""

    counts: BySystem
    left_out: LeftOut
    errors: Mapping[str, Sequence[Mapping[str, Any]]]


@dataclass(frozen=True)
class Metric(ABC):
    """A corpus score from counts that add up over segments. A subclass's fields are its options."""

    name: str

    title: ClassVar[str] = ""
    reads: ClassVar[tuple[str, ...]] = ("references",)
    """What it needs beside the output: `source`, `references`, or both."""
    also_reads: ClassVar[tuple[str, ...]] = ()
    """What it uses if the study has it."""
    segmented: ClassVar[bool] = False
    """Whether its scores depend on the segmenter."""
    costly: ClassVar[bool] = False
    gpus: ClassVar[int] = 0
    packages: ClassVar[tuple[str, ...]] = ()
    """The optional packages that its scores depend on."""
    scale: ClassVar[float | None] = 100
    """The width of its usual range, if that is known."""
    worst: ClassVar[float | None] = None
    """The worst score that a segment can get, if it can fail and that is known."""
    columns: ClassVar[tuple[str, ...]] = ()
    """The names of its counts."""

    @property
    def label(self) -> str:
        return self.title if self.title.lower() == self.name else self.name

    @property
    def direction(self) -> int:
        """-1 if lower scores are better."""
        return 1

    @abstractmethod
    def count(self, texts: Texts) -> BySystem:
        """A row of counts for each segment."""

    @abstractmethod
    def corpus_score(self, totals: np.ndarray) -> np.ndarray:
        """From summed counts, on the last axis, so that many samples are scored at once."""

    @abstractmethod
    def signatures(self, texts: Texts) -> dict[str, str]:
        """How to get the same scores again, under the metric's name."""

    def counted(self, texts: Texts) -> Counted:
        return Counted(self.count(texts), {}, {})

    def segment_scores(self, counts: np.ndarray) -> np.ndarray:
        return self.corpus_score(counts)

    def fitted_to(self, texts: Texts) -> Self:
        """The same metric, with the options filled in that only its files can tell."""
        return self

    def require_installed(self) -> None:  # noqa: B027
        """Refuse, before any work, if it cannot run on this machine."""

    def shell_line(self) -> str:
        """The user's command, if it runs one: the scores depend on the files that it names."""
        return ""

    def files(self) -> dict[str, str]:
        """The options that name a file or folder that it reads."""
        return {}

    def located(self, resolve: Callable[[str], str], systems: Sequence[str] = ()) -> Self:
        """The same metric with each path put through `resolve`. Its paths may depend on the `systems`."""
        paths: dict[str, Any] = {option: resolve(path) for option, path in self.files().items()}
        return replace(self, **paths) if paths else self

    def versions(self) -> dict[str, str]:
        """What its scores depend on beside our code. A dry run asks too, so a missing part is "absent"."""
        return {package: version_of(package) for package in self.packages}

    def dependencies(self) -> dict[str, object]:
        """What its scores follow beside its options and the texts."""
        return {
            "versions": self.versions(),
            "command": checksums_in(self.shell_line()),
            "files": [checksum(Path(path)) for path in self.files().values()],
        }

    def warnings(self, texts: Texts) -> list[str]:
        """Why its scores of these texts would mislead."""
        return []

    def scoring_warnings(self, texts: Texts) -> dict[str, list[str]]:
        """By system, the warnings that need its model or files. They are stored with the scores."""
        return {}

    def details(self, totals: np.ndarray) -> dict[str, Any]:
        """Figures behind the corpus score, for the scores JSON."""
        return {}

    def stored_counts(self, table: Mapping[str, np.ndarray]) -> np.ndarray:
        """Its counts, out of a table of segments."""
        return np.column_stack([table[column] for column in self.columns])


@dataclass(frozen=True)
class CasedMetric(Metric):
    """A metric that matches strings, and so has the option to ignore their case."""

    lowercase: bool = field(default=False, kw_only=True)

    @property
    def case(self) -> str:
        return "lc" if self.lowercase else "mixed"

    def cased(self, texts: Texts) -> Texts:
        return texts.lowercased if self.lowercase else texts


@dataclass(frozen=True)
class MeanMetric(Metric):
    """A metric whose corpus score is the mean of its segments' scores."""

    counts_shared_gaps: ClassVar[bool] = False
    """Whether it has failed on a segment where no system has a score, or was only never asked about it."""

    @abstractmethod
    def measure(self, texts: Texts) -> BySystem:
        """A score for each segment; NaN marks one that has none."""

    def count(self, texts: Texts) -> BySystem:
        return self.counted(texts).counts

    def counted(self, texts: Texts) -> Counted:
        return self.on_shared_segments(self.measure(texts))

    def on_shared_segments(self, measured: BySystem) -> Counted:
        """The counts of the segments where every system has a score, since only such means compare."""
        for system, scores in measured.items():
            for index in np.flatnonzero(np.abs(scores) > LARGEST_SCORE):
                self.require_in_range(scores[index], f"segment {index + 1} of {system}")
        gaps = np.isnan(list(measured.values()))
        lacking = gaps.any(axis=0)
        failed = lacking if self.counts_shared_gaps else lacking & ~gaps.all(axis=0)
        left_out = {
            int(index): {system: float(scores[index]) for system, scores in measured.items()}
            for index in np.flatnonzero(failed)
        }
        counts = {name: _sum_and_number(np.where(lacking, np.nan, own)) for name, own in measured.items()}
        return Counted(counts, left_out, {})

    def require_in_range(self, score: float, place: str) -> None:
        if abs(score) > LARGEST_SCORE:
            cause = f"the metric {self.name} gives {score:g} on {place}"
            raise InputError(f"{cause}, which is past the limit of {LARGEST_SCORE:g}; scale its scores down")

    def corpus_score(self, totals: np.ndarray) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            return totals[..., 0] / totals[..., 1]

    def stored_counts(self, table: Mapping[str, np.ndarray]) -> np.ndarray:
        return _sum_and_number(table[self.name])


def _sum_and_number(scores: np.ndarray) -> np.ndarray:
    return np.column_stack([np.nan_to_num(scores), ~np.isnan(scores)])
