"""A study as a results folder: `study.json`, and the files that it names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.documents import read_documents
from mtdisparity.io.files import copy_files, write_lines
from mtdisparity.io.lines import require_same_length
from mtdisparity.io.secrets import without_folders
from mtdisparity.io.segments import as_stored, read_plain
from mtdisparity.io.versioned import read_record, write_record
from mtdisparity.judgments.settings import HumanSettings
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import as_entry
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.storage import write_scores
from mtdisparity.study import layout
from mtdisparity.study.model import Study, System
from mtdisparity.study.naming import require_file_names
from mtdisparity.study.specification import Specification

ABOUT = ("name", "title", "source_language", "target_language", "baseline", "segmenters", "independent")


def store_study(study: Study, folder: Path) -> None:
    """Its texts, its scores, and what training recorded. study.json names each file from its own folder."""
    require_file_names(list(study.outputs))

    def text(name: str, lines: Any) -> str | None:
        if not lines:
            return None
        write_lines(folder / name, as_stored(lines))
        return name

    def copy(name: str, original: Path | None) -> str | None:
        if not original:
            return None
        copy_files([original], [folder / name])
        return name

    def run(name: str) -> dict[str, Any]:
        summary, segments = _write_scores(study.scores, name, folder)
        output = text(layout.output_of(name), study.outputs[name])
        return {"name": name, "output": output, "scores": summary, "segment_scores": segments}

    def numbered(stem: str, texts: Any) -> list[str | None]:
        return [text(f"{layout.TEXTS}/{stem}{number}.txt", lines) for number, lines in enumerate(texts, 1)]

    systems = [
        {
            **run(name),
            "label": system.label,
            "tuning_log": copy(layout.tuning_log_of(name), system.tuning_log),
            "trace": copy(layout.trace_of(name), system.trace),
            "published": system.published,
            "settings": system.settings,
            "tuned_on": list(system.tuned_on),
            "other_runs": list(map(run, system.other_runs)),
        }
        for name, system in study.systems.items()
    ]
    content = {
        **{key: getattr(study, key) for key in ABOUT},
        "confidence": study.specification.human.confidence,
        "metrics": without_folders([as_entry(scores.metric) for scores in study.scores.values()]),
        "source": text(f"{layout.TEXTS}/source.txt", study.texts.source),
        "references": numbered("reference", study.references),
        "documents": text(f"{layout.TEXTS}/documents.tsv", study.documents and study.documents.lines()),
        "other_references": numbered("other-reference", study.other_references),
        "reference_names": list(study.reference_names),
        "systems": systems,
    }
    write_record(folder / layout.STUDY_FILE, content)


def read_study(path: Path) -> Study:
    """As much of a stored study as judging needs: the source, each system's first run, and the documents."""
    content, folder = read_record(path), path.parent
    try:
        outputs = {system["name"]: system["output"] for system in content["systems"]}
        lines = {
            file: read_plain(folder / file) for file in filter(None, [content["source"], *outputs.values()])
        }
        require_same_length({folder / file: len(text) for file, text in lines.items()})
        texts = Texts(
            {name: lines[file] for name, file in outputs.items()}, [], lines.get(content["source"], ())
        )
        documents = (
            read_documents(folder / content["documents"], texts.size, is_stored=True)
            if content.get("documents")
            else None
        )
        return Study(
            texts,
            {entry["name"]: _system(entry) for entry in content["systems"]},
            content["baseline"],
            content["name"],
            content.get("title") or content["name"],
            content["source_language"],
            content["target_language"],
            documents=documents,
            independent=content.get("independent", False),
            specification=Specification(
                human=HumanSettings(confidence=content.get("confidence", HumanSettings.confidence))
            ),
        )
    except KeyError as error:
        raise InputError(f"the key {error} is missing; give the study.json of a run", path) from None


def _write_scores(scores: Mapping[str, Scores], run: str, folder: Path) -> tuple[str | None, str | None]:
    """The default metrics share two files, which are returned. Any other metric has two of its own."""
    shared = {name: found for name, found in scores.items() if name in DEFAULT_METRICS}
    for name in scores.keys() - shared.keys():
        write_scores({name: scores[name]}, run, *(folder / file for file in layout.scores_of(run, name)))
    if not shared:
        return None, None
    write_scores(shared, run, *(folder / file for file in layout.scores_of(run)))
    return layout.scores_of(run)


def _system(entry: Mapping[str, Any]) -> System:
    return System(
        entry.get("label") or entry["name"], other_runs=[run["name"] for run in entry.get("other_runs", ())]
    )
