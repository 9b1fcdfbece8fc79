"""The seeded sample of segments that judges see, and its file."""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.files import write_text
from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.text.direction import direction

FORMAT_VERSION = 2
"""Version 1 lacks `excluded`."""
LINK_NAME = re.compile(r"judge-\d+")
RESULTS = Path("results")
INSTRUCTIONS = (
    "Read the source, then both translations, and choose the better one. Meaning comes first: is anything "
    "wrong, missing or added? Then consider how naturally each reads. Choose a tie when they are equally "
    "good or equally bad. The sides are shuffled for every item."
)


@dataclass(frozen=True)
class Design:
    """Who judges how much; the `judging` section of a config explains each field."""

    segments: int = 400
    judges: int = 5
    votes_per_item: int | None = None
    seed: int = 1
    damaged_checks: int = 0
    repeated_checks: int = 0
    pass_rate: float = 0.7
    instructions: str = INSTRUCTIONS

    def __post_init__(self) -> None:
        if (self.votes_per_item or 0) > self.judges:
            raise InputError(
                f"{self.votes_per_item} votes an item need as many judges, but there are {self.judges}; "
                "raise `judges` or lower `votes_per_item`"
            )
        if not 0 <= self.pass_rate <= 1:
            raise InputError(f"`pass_rate` is a share from 0 to 1, not {self.pass_rate}")

    @property
    def judge_names(self) -> list[str]:
        return [f"judge-{number}" for number in range(1, self.judges + 1)]


@dataclass(frozen=True)
class Segment:
    number: int
    source: str
    outputs: dict[str, str]


@dataclass(frozen=True)
class Sample:
    design: Design
    title: str
    source_language: str
    target_language: str
    baseline: str
    systems: list[str]
    segments: list[Segment]
    study: Path
    database: Path
    excluded: list[str] = field(default_factory=list)
    """The judges whose votes the results leave out."""
    path: Path | None = None
    """The file that it was read from."""

    @property
    def votes_wanted(self) -> int:
        """For each item. With no number set, one from every judge who counts."""
        return self.design.votes_per_item or len(set(self.design.judge_names).difference(self.excluded))

    @property
    def source_direction(self) -> str:
        return direction(self.source_language, (segment.source for segment in self.segments))

    @property
    def target_direction(self) -> str:
        texts = (text for segment in self.segments for text in segment.outputs.values())
        return direction(self.target_language, texts)

    def with_items(self) -> "Sample":
        """This sample, refused if it holds nothing to ask."""
        if all(len(set(segment.outputs.values())) == 1 for segment in self.segments):
            raise InputError(
                f"nothing to judge: no sampled output differs from that of the baseline, {self.baseline}; "
                "add a system to the experiment or to `judging.systems`"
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


def draw_sample(
    study_path: Path,
    database: Path | None,
    design: Design,
    wanted: Sequence[str] = (),
    baseline: str | None = None,
    excluded: Sequence[str] = (),
) -> Sample:
    """Segments that have a source text, in random order; a larger sample starts with the smaller one."""
    # The workflow imports this module, and must not wait for pandas.
    from mtdisparity.study.storage import read_study

    study = read_study(study_path, scored=False)
    baseline = baseline or study.baseline
    systems = choose_systems(list(study.systems), baseline, wanted)
    numbers = [number for number, text in enumerate(study.source, 1) if text]
    numbers.sort(key=lambda number: digest(design.seed, "segment", number))
    shown = [baseline, *systems]
    segments = [
        Segment(number, study.source[number - 1], {name: study.outputs[name][number - 1] for name in shown})
        for number in numbers[: design.segments]
    ]
    about = study.title, study.source_language, study.target_language, baseline
    database = safe_database(database or default_database(study.name))
    return Sample(design, *about, systems, segments, study_path, database, sorted(map(clean_name, excluded)))


def default_database(experiment: str) -> Path:
    return Path("judging") / f"{experiment}.sqlite"


def safe_database(database: Path) -> Path:
    """This path, refused if it lies in a folder that people delete to start afresh."""
    for folder in (RESULTS, Path(".snakemake"), Path(".venv")):
        if database.resolve().is_relative_to(folder.resolve()):
            message = f"a clean-up of {folder}/ would delete the votes; keep the database outside it"
            raise InputError(message, database)
    return database


def write_sample(sample: Sample, path: Path) -> None:
    """Paths are stored relative to the file, so that a project folder can move."""
    content = {"format_version": FORMAT_VERSION, **asdict(sample)}
    del content["path"]
    for key in ("study", "database"):
        content[key] = os.path.relpath(getattr(sample, key), path.parent)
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
        content["segments"] = [Segment(**segment) for segment in content["segments"]]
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
    found = [*RESULTS.glob("judging/sample.json"), *sorted(RESULTS.glob("*/judging/sample.json"))]
    if not found:
        raise InputError(
            "no judging sample under results/; run the workflow first, or name one with --sample"
        )
    if len(found) > 1:
        choices = "".join(f"\n  --sample {path}" for path in found)
        raise InputError(f"several experiments have run here; choose one:{choices}")
    return found[0]
