"""The texts of an experiment, from the `study.json` that the workflow writes."""

import json
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.text.lines import read_lines, require_same_length

FORMAT_VERSION = 1


class StudyTexts(NamedTuple):
    name: str
    title: str
    languages: tuple[str, str]
    baseline: str
    source: list[str]
    outputs: dict[str, list[str]]


def read_study_texts(path: Path) -> StudyTexts:
    try:
        study = json.loads(path.read_bytes())
        newer = study["format_version"] > FORMAT_VERSION
        if not newer:
            about = study["name"], study["title"], (study["source_language"], study["target_language"])
            baseline, source = study["baseline"], path.parent / study["source"]
            outputs = {system["name"]: path.parent / system["output"] for system in study["systems"]}
    except (ValueError, KeyError, TypeError) as error:
        raise InputError("not a study file, or a damaged one; run the workflow again", path) from error
    if newer:
        raise InputError("this study was written by a newer mtdisparity; upgrade to use it", path)
    lines = {file: read_lines(file) for file in (source, *outputs.values())}
    require_same_length({file: len(texts) for file, texts in lines.items()})
    return StudyTexts(*about, baseline, lines[source], {name: lines[file] for name, file in outputs.items()})
