"""A comparison as a results folder, written whole or not at all."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mtdisparity.comparison.inputs import STUDY_NAME, Inputs, require_file_names
from mtdisparity.errors import InputError
from mtdisparity.human.aggregate import score_votes
from mtdisparity.io.tidy import write_tsv
from mtdisparity.io.versioned import read_record
from mtdisparity.meta.analysis import Analysis
from mtdisparity.metrics.registry import as_entry
from mtdisparity.report.folder import write_results
from mtdisparity.report.provenance import read_provenance
from mtdisparity.report.results import Results
from mtdisparity.runtime.provenance import write_provenance
from mtdisparity.study.layout import STUDY_FILE
from mtdisparity.study.storage import write_study


def write_folder(results: Results, inputs: Inputs, folder: Path) -> None:
    require_file_names(list(results.study.systems))
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial.", dir=folder) as scratch:
        _write(results, inputs, Path(scratch))
        _move_into(folder, sorted(Path(scratch).iterdir()), inputs)


def _write(results: Results, inputs: Inputs, folder: Path) -> None:
    study, options = results.study, results.analysis.options
    write_study(study, folder)
    results.analysis.write(folder / "analysis")
    write_tsv(score_votes(study.judgments.votes, options.human, "keep"), folder / "human/human.tsv")
    config = {
        "baseline": study.baseline,
        "segmenters": study.segmenters,
        "metrics": [as_entry(scores.metric) for scores in study.scores.values()],
        "judgments": [{"path": path} for path in inputs.judgments],
        "human": {"seed": options.human.seed},
        "analysis": {"draws": options.draws},
    }
    files = {path: path for path in (*inputs.texts, *inputs.judgments)}
    records = folder / "provenance.json", folder / "steps.tsv"
    write_provenance({"config": config, "inputs": files, "tokenizers": study.segmenters}, *records)
    # Read back, the figures are rounded as the workflow's are, so both give the same bytes.
    stored = replace(results, analysis=Analysis(study, folder=folder / "analysis"))
    write_results(stored, folder, read_provenance(*records))


def _move_into(folder: Path, entries: Sequence[Path], inputs: Inputs) -> None:
    study = folder / STUDY_FILE
    ours = study.is_file() and read_record(study).get("name") == STUDY_NAME
    taken = [path for entry in entries if (path := folder / entry.name).exists()]
    given = [Path(file).resolve() for file in (*inputs.texts, *inputs.judgments)]
    for path in taken:
        if not ours or any(file.is_relative_to(path.resolve()) for file in given):
            cause = "this holds an input" if ours else "this is not from an earlier comparison"
            raise InputError(f"{cause}, so it is kept; choose another folder for the results", path)
    for path in filter(Path.is_dir, taken):
        shutil.rmtree(path)
    for entry in entries:
        entry.replace(folder / entry.name)
