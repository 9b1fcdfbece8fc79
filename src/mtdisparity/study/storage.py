"""A study as a results folder: `study.json`, and the files that it names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.documents import read_documents
from mtdisparity.io.files import copy_files, write_lines
from mtdisparity.io.lines import require_same_length
from mtdisparity.io.secrets import without_folders
from mtdisparity.io.segments import as_stored, read_plain
from mtdisparity.io.versioned import read_record, write_record
from mtdisparity.judgments.model import Judgments, write_judgments
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.registry import as_entry, load_metrics
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.storage import read_scores, write_scores
from mtdisparity.study.layout import (
    ABOUT,
    JUDGMENT_FILES,
    OUTPUTS,
    STUDY_FILE,
    describe_study,
    files_of_test_set,
    runs_in,
    score_files,
)
from mtdisparity.study.model import Study, System
from mtdisparity.study.scoring import read_stored_texts

_RECORDS_OF_TRAINING = ("tuning_log", "trace")


def read_study(path: Path, judgments: Judgments | None = None, scored: bool = True) -> Study:
    """`scored` is false for the steps that need only the texts."""
    content, folder = read_record(path), path.parent
    try:
        study = _read_texts(content, folder)
        scores = _read_scores(content, folder) if scored else {}
    except KeyError as error:
        raise InputError(f"the key {error} is missing; give the study.json of a run", path) from None
    return replace(study, scores=scores, judgments=judgments or Judgments())


def write_study(study: Study, folder: Path, judged: bool = True) -> None:
    """`judged` is false where a later step writes the judgments."""
    content = write_study_files(study, folder)
    if judged:
        write_judgments(study.judgments, *(folder / file for file in JUDGMENT_FILES))
    write_record(folder / STUDY_FILE, content)


def write_study_files(study: Study, folder: Path, metrics_to_come: Sequence[Metric] = ()) -> dict[str, Any]:
    """Write the texts and scores, and return the content of the study.json that names them."""
    test_set = files_of_test_set(
        bool(study.texts.source), len(study.references), bool(study.documents), len(study.other_references)
    )
    content = describe_study(
        {key: getattr(study, key) for key in (*ABOUT, "reference_names", "independent")},
        without_folders(
            list(map(as_entry, [*metrics_to_come, *(scores.metric for scores in study.scores.values())]))
        ),
        test_set,
        {name: vars(system) for name, system in study.systems.items()},
    )
    texts = {
        test_set["source"]: study.source,
        **dict(zip(test_set["references"], study.references, strict=True)),
        **dict(zip(test_set["other_references"], study.other_references, strict=True)),
        test_set["documents"]: study.documents.lines() if study.documents else (),
        **{run["output"]: study.outputs[run["name"]] for run in runs_in(content)},
    }
    for file in filter(None, texts):
        write_lines(folder / file, as_stored(texts[file]))
    for run in runs_in(content):
        _write_scores(study.scores, run["name"], folder)
    for entry, system in zip(content["systems"], study.systems.values(), strict=True):
        for role in filter(entry.get, _RECORDS_OF_TRAINING):
            copy_files([getattr(system, role)], [folder / entry[role]])
    return content


def _write_scores(scores: Mapping[str, Scores], system: str, folder: Path) -> None:
    by_files: dict[tuple[str, str], dict[str, Scores]] = {}
    for name, found in scores.items():
        by_files.setdefault(score_files(system, name), {})[name] = found
    for (summary, segments), together in by_files.items():
        write_scores(together, system, folder / summary, folder / segments)


def _read_scores(content: Mapping[str, Any], folder: Path) -> dict[str, Scores]:
    metrics = load_metrics(content.get("metrics", DEFAULT_METRICS))
    defaults = [metric for metric in metrics if metric.name in DEFAULT_METRICS]
    scores: dict[str, Scores] = {}
    for group in filter(None, [defaults, *([metric] for metric in metrics if metric not in defaults)]):
        files = {}
        for entry in runs_in(content):
            own = score_files(entry["name"], group[0].name)
            summary, segments = (entry["scores"], entry["segment_scores"]) if group is defaults else own
            files[entry["name"]] = folder / summary, folder / segments
        scores |= read_scores(group, files, content["segmenters"])
    return {metric.name: scores[metric.name] for metric in metrics}


def _read_texts(content: Mapping[str, Any], folder: Path) -> Study:
    segmenter, *other_segmenters = content["segmenters"]
    texts = read_stored_texts(content, folder, segmenter)
    others = {folder / file: read_plain(folder / file) for file in content.get("other_references", ())}
    require_same_length(
        {folder / OUTPUTS: texts.size, **{file: len(lines) for file, lines in others.items()}}
    )
    return Study(
        texts,
        {entry["name"]: _system(entry, folder) for entry in content["systems"]},
        content["baseline"],
        content["name"],
        content.get("title") or content["name"],
        content["source_language"],
        content["target_language"],
        other_segmenters,
        read_documents(folder / content["documents"], texts.size) if content.get("documents") else None,
        other_references=list(others.values()),
        reference_names=content.get("reference_names", ()),
        independent=content.get("independent", False),
    )


def _system(entry: Mapping[str, Any], folder: Path) -> System:
    return System(
        entry.get("label") or entry["name"],
        entry.get("published"),
        entry.get("settings"),
        tuned_on=tuple(entry.get("tuned_on", ())),
        other_runs=tuple(run["name"] for run in entry.get("other_runs", ())),
        **{role: folder / entry[role] for role in filter(entry.get, _RECORDS_OF_TRAINING)},
    )
