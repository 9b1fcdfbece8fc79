"""The sample of segments that judges see, and its file. The workflow imports this, so it stays light."""

import hashlib
import json
import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.files import write_text
from mtdisparity.judging.folders import CONFIGURED_SAMPLE
from mtdisparity.judgments.settings import MAX_PLANNED, HumanSettings
from mtdisparity.judgments.votes import HUMAN
from mtdisparity.options import option
from mtdisparity.study.sections import SampleOptions
from mtdisparity.study.specification import COMPARED
from mtdisparity.text.direction import direction
from mtdisparity.text.scripts import LANGUAGES, main_script

FORMAT_VERSION = 4
"""Version 2 added `excluded`; 3 the versions, documents and stopping plan; and 4 the units and defaults."""
LINK_NAME = re.compile(r"judge-\d+")
RESULTS = Path("results")
INSTRUCTIONS = (
    "Read the source, then both translations, and choose the better one. Meaning comes first: is anything "
    "wrong, missing or added? Then consider how naturally each reads. Choose a tie when they are equally "
    "good or equally bad. The sides are shuffled for every item."
)


@dataclass(frozen=True, kw_only=True)
class Design(SampleOptions):
    """Who judges how much, and by which rule the judging stops."""

    instructions: str = INSTRUCTIONS
    confidence: float = option("The level of the looks.", HumanSettings.confidence, gt=0, lt=1)
    margin: int = option("The net votes that win a segment at a look.", HumanSettings.margin, ge=1)
    budget: int | None = option(
        "The votes that `segments` was fitted to, by `judge --results`.", None, le=MAX_PLANNED
    )

    @property
    def alpha(self) -> float:
        return round(1 - self.confidence, 12)

    def votes_wanted(self, rank: int, judges: int) -> int:
        """For an item of the segment at this place in the sample, from 0, if so many judges can vote."""
        extra = self.extra_vote_every and (rank + 1) % self.extra_vote_every == 0
        return self.votes_per_item + extra if self.votes_per_item else max(1, judges)

    @property
    def judge_names(self) -> list[str]:
        return [f"judge-{number}" for number in range(1, self.judges + 1)]


@dataclass(frozen=True)
class SampledSegment:
    number: int
    source: str
    outputs: dict[str, str]
    unit: str
    """Segments that share this count as one piece of evidence at a look."""
    document: str = ""
    before: str = ""
    after: str = ""
    """This and `before` are the source's neighbouring segments in the same document."""


@dataclass(frozen=True)
class Sample:
    """The texts that judges are asked about, in the order drawn, and the design that they are dealt by."""

    design: Design
    title: str
    source_language: str
    target_language: str
    baseline: str
    systems: list[str]
    segments: list[SampledSegment]
    study: Path
    database: Path
    excluded: list[str] = field(default_factory=list)
    """The judges whose votes the results leave out."""
    versions: dict[str, str] = field(default_factory=dict)
    """A hash of the source with each system's whole output. A pair's looks start afresh when one changes."""
    study_name: str = ""
    unit: str = "segment"
    """What the segments' units are, as in `Study.unit`."""
    defaults: dict[str, Any] = field(default_factory=dict)
    """What the config gave before any option. A key that changes there later wins over an earlier option."""
    path: Path | None = None
    """The file that it was read from."""
    options: Sequence[str] = field(default=(), compare=False)
    """Those by which the user named it, for the commands that we advise."""
    judge_kind: str = field(default=HUMAN, compare=False)
    """Whose plan the user asked for. Like `path` and `options`, it is not stored."""

    def command(self, name: str, *options: object) -> str:
        return shlex.join(["mtdisparity", name, *self.options, *map(str, options)])

    def plan_command(self, *options: object) -> str:
        """The command that changes this plan."""
        if self.judge_kind == HUMAN:
            return self.command("judge", *options)
        return self.command("judge-export", "--kind", self.judge_kind, "--output", "DIR", *options)

    @property
    def rerun(self) -> str:
        """What the organizer runs to have the votes counted."""
        return "the same `compare` command" if self.study_name == COMPARED else "the workflow"

    @cached_property
    def contexts(self) -> dict[int, tuple[str, str]]:
        """By a segment's number, the source text before and after it, if there is any."""
        return {s.number: (s.before, s.after) for s in self.segments if s.before or s.after}

    @property
    def sources(self) -> list[str]:
        return [segment.source for segment in self.segments]

    @property
    def targets(self) -> list[str]:
        return [text for segment in self.segments for text in segment.outputs.values()]

    @property
    def source_direction(self) -> str:
        return direction(self.source_language, self.sources)

    @property
    def target_direction(self) -> str:
        return direction(self.target_language, self.targets)

    @cached_property
    def language_tags(self) -> list[str]:
        """The source's and the target's. Without one, a browser may draw Japanese with Chinese glyphs."""
        sides = (self.source_language, self.sources), (self.target_language, self.targets)
        return [
            given.replace("_", "-") or LANGUAGES.get(main_script(texts) or "", "") for given, texts in sides
        ]

    def with_items(self) -> "Sample":
        """This sample, refused if it holds nothing to ask."""
        if all(len(set(segment.outputs.values())) == 1 for segment in self.segments):
            raise InputError(
                f"nothing to judge: no sampled output differs from that of the baseline, {self.baseline}; "
                "add a system that does, or choose other `systems`"
            )
        return self


def digest(*parts: object) -> str:
    """The one source of chance here. Unlike a generator's draws, a hash ignores what else is sampled."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def choose_systems(names: Sequence[str], baseline: str, wanted: Sequence[str] = ()) -> list[str]:
    """The systems to set against the baseline: those `wanted`, or all the others."""
    for name in (baseline, *wanted):
        if name not in names:
            raise InputError(f"cannot judge {name!r}: the systems are {', '.join(names)}")
    return [name for name in names if name != baseline and (not wanted or name in wanted)]


def default_database(experiment: str) -> Path:
    return Path("judging") / f"{experiment}.sqlite"


def safe_database(database: Path) -> Path:
    """This path, refused if it lies in a folder that people delete to start afresh."""
    for folder in (RESULTS, Path(".snakemake"), Path(".venv")):
        if database.resolve().is_relative_to(folder.resolve()):
            message = f"a clean-up of {folder}/ would delete the votes; keep the database outside it"
            raise InputError(message, database)
    return database


def write_sample(sample: Sample, path: Path, moved_to: Path | None = None) -> None:
    """Paths are stored relative to the file's final place, so that a project folder can move."""
    content = {"format_version": FORMAT_VERSION, **asdict(sample)}
    del content["path"], content["options"], content["judge_kind"]
    for key in ("study", "database"):
        content[key] = os.path.relpath(getattr(sample, key), (moved_to or path).parent)
    with write_text(path) as output:
        print(json.dumps(content, ensure_ascii=False, indent=1), file=output)


def read_sample(path: Path | None = None, database: Path | None = None) -> Sample:
    """Read a sample, by default this project folder's. `database` replaces the one that it names."""
    path = path or find_sample()
    try:
        content = json.loads(path.read_bytes())
        if content.pop("format_version") > FORMAT_VERSION:
            raise InputError("this sample was drawn by a newer mtdisparity; upgrade to use it", path)
        content["design"] = Design(**content["design"])
        if "unit" not in content:  # Before version 4 there were no blocks.
            content["unit"] = "document" if any(s.get("document") for s in content["segments"]) else "segment"
            for segment in content["segments"]:
                segment["unit"] = segment.get("document") or str(segment["number"])
        content["segments"] = [SampledSegment(**segment) for segment in content["segments"]]
        for key in ("study", "database"):
            content[key] = Path(os.path.normpath(path.parent / content[key]))
        sample = Sample(**content, path=path)
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError("not a judging sample, or a damaged one; draw it again", path) from error
    return replace(sample, database=safe_database(database)) if database else sample


def find_sample() -> Path:
    """The sample of the one experiment that has run in this folder."""
    found = [*RESULTS.glob(CONFIGURED_SAMPLE), *sorted(RESULTS.glob(f"*/{CONFIGURED_SAMPLE}"))]
    if not found:
        raise InputError(
            "no judging sample under results/; give the folder of `compare --output` as --results, "
            "or run the workflow first, or name a sample with --sample"
        )
    if len(found) > 1:
        choices = "".join(f"\n  --sample {path}" for path in found)
        raise InputError(f"several experiments have run here; choose one:{choices}")
    return found[0]
