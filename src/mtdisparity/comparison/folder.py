"""A comparison as a results folder, written whole or not at all."""

from collections.abc import Mapping
from pathlib import Path

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.comparison.inputs import STUDY_NAME, Inputs, require_file_names
from mtdisparity.errors import InputError
from mtdisparity.io.tidy import write_tsv
from mtdisparity.io.versioned import read_record
from mtdisparity.judgments.aggregate import as_shown, pair_scores, with_judges
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.metrics.registry import as_entry
from mtdisparity.report.provenance import read_provenance
from mtdisparity.report.writing import write_report
from mtdisparity.runtime.provenance import write_provenance
from mtdisparity.study import layout
from mtdisparity.study.folders import replacing
from mtdisparity.study.storage import write_study


def write_folder(analysis: Analysis, inputs: Inputs, folder: Path) -> None:
    require_own_folder(folder)
    with replacing(folder, _files_read(analysis, inputs)) as scratch:
        write_comparison(analysis, inputs, scratch)


def write_suite_folder(analysis: Analysis, inputs: Mapping[str, Inputs], folder: Path) -> None:
    for own in (folder, *(folder / layout.SETS / name for name in analysis.sets)):
        require_own_folder(own)
    read = [file for name, one in analysis.sets.items() for file in _files_read(one, inputs[name])]
    with replacing(folder, read) as scratch:
        for name, one in analysis.sets.items():
            write_comparison(one, inputs[name], scratch / layout.SETS / name)
        write_report(analysis, scratch)


def _files_read(analysis: Analysis, inputs: Inputs) -> list[str]:
    of_metrics = (
        file for scores in analysis.study.scores.values() for file in scores.metric.files().values()
    )
    return [*inputs.texts, *inputs.judgments, *of_metrics]


def require_own_folder(folder: Path) -> None:
    """The results of the workflow are ours too, but its next run would find them changed."""
    study = folder / layout.STUDY_FILE
    if study.is_file() and read_record(study).get("name") != STUDY_NAME:
        raise InputError("this is not from an earlier comparison, so it is kept; write elsewhere", study)


def write_comparison(analysis: Analysis, inputs: Inputs, folder: Path) -> None:
    """Every file of a results folder, into one that is new or empty."""
    study, options = analysis.study, analysis.options
    require_file_names(list(study.outputs))
    write_study(study, folder)
    pairs = with_judges(
        pair_scores(analysis.segment_votes, options.human), VoteTable.of(study.judgments.votes).frame
    )
    write_tsv(as_shown(pairs), folder / layout.HUMAN)
    config = {
        "baseline": study.baseline,
        "segmenters": study.segmenters,
        "metrics": [as_entry(scores.metric) for scores in study.scores.values()],
        "judgments": [{"path": path} for path in inputs.judgments],
        "human": {"seed": options.human.seed, "confidence": options.confidence},
        "analysis": {"draws": options.draws},
    }
    files = {path: path for path in (*inputs.texts, *inputs.judgments)}
    records = folder / layout.PROVENANCE, folder / layout.STEPS
    write_provenance({"config": config, "inputs": files, "tokenizers": study.segmenters}, *records)
    write_report(analysis, folder, read_provenance(*records))
