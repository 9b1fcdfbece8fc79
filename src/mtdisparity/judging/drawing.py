"""Drawing a sample from a study."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path

import numpy as np

from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.sample import INSTRUCTIONS, Design, Sample, SampledSegment, choose_systems, digest
from mtdisparity.study.layout import STUDY_FILE
from mtdisparity.study.model import Study
from mtdisparity.study.sections import SampleOptions


def segment_order(study: Study, design: Design) -> list[int]:
    """The numbers of the segments that have a source text, shuffled. A sample is the start of this list."""
    numbers = [number for number, text in enumerate(study.source, 1) if text]
    if not design.across_documents:
        return sorted(numbers, key=lambda number: digest(design.seed, "segment", number))
    documents = [document_of(study, number) for number in numbers]
    return [numbers[row] for row in across_documents(documents, design.seed)]


def across_documents(documents: Sequence[str], seed: int) -> list[int]:
    """A random order of rows that takes one from every document before it takes a second from any."""
    # Unlike a generator's draws, a hash is the same in every version of NumPy.
    chance = np.frombuffer(hashlib.shake_256(str(seed).encode()).digest(16 * len(documents)), "<u8")
    turns, taken = np.empty(len(documents), int), dict.fromkeys(documents, 0)
    for row in np.argsort(chance[::2], kind="stable").tolist():
        turns[row] = taken[documents[row]]
        taken[documents[row]] += 1
    # The draws that chose the turns would put long documents first within each, so others order it.
    return np.lexsort((chance[1::2], turns)).tolist()


def document_of(study: Study, number: int) -> str:
    """Empty if it is not known."""
    return study.documents.names[number - 1] if study.documents and 0 < number <= study.size else ""


def sampled_segment(study: Study, number: int, systems: Iterable[str]) -> SampledSegment:
    document = document_of(study, number)
    before, after = (
        study.source[other - 1] if document and document_of(study, other) == document else ""
        for other in (number - 1, number + 1)
    )
    outputs = {name: study.outputs[name][number - 1] for name in systems}
    unit = str(study.units[number - 1])
    return SampledSegment(number, study.source[number - 1], outputs, unit, document, before, after)


def draw_sample(
    study: Study,
    design: Design,
    study_path: Path = Path(),
    database: Path = Path(),
    wanted: Sequence[str] = (),
    baseline: str | None = None,
    excluded: Iterable[str] = (),
    order: Sequence[int] | None = None,
) -> Sample:
    """The first segments of `order`, by default the design's own. A larger sample starts with the smaller."""
    baseline = baseline or study.baseline
    systems = choose_systems(list(study.systems), baseline, wanted)
    numbers = (segment_order(study, design) if order is None else order)[: design.segments]
    segments = [sampled_segment(study, number, [baseline, *systems]) for number in numbers]
    about = study.title, study.source_language, study.target_language, baseline
    left_out = sorted(set(map(clean_name, excluded)))
    of_study = output_versions(study), study.name, study.unit
    return Sample(design, *about, systems, segments, study_path, database, left_out, *of_study)


def configured_sample(study: Study) -> Sample:
    """The one that the config's `judging` section plans."""
    given = study.specification
    judging, human = given.judging, given.human
    design = Design(
        **{entry.name: getattr(judging, entry.name) for entry in fields(SampleOptions)},
        instructions=judging.instructions or INSTRUCTIONS,
        confidence=human.confidence,
        margin=human.margin,
    )
    places = Path(given.context.results or "", STUDY_FILE), Path(str(given.context.database))
    return draw_sample(
        study, design, *places, judging.systems, judging.baseline, map(str, human.exclude_judges)
    )


def output_versions(study: Study) -> dict[str, str]:
    """For `Sample.versions`."""
    source = digest(*study.source)
    return {name: digest(source, *study.outputs[name])[:24] for name in study.systems}
