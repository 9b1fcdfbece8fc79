"""From outputs, references and judgments to a comparison."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import pandas as pd

from mtdisparity.comparison.inputs import STUDY_NAME, Inputs, files_among, name_outputs
from mtdisparity.comparison.result import Comparison
from mtdisparity.corpus.documents import read_documents
from mtdisparity.errors import InputError, InputWarning
from mtdisparity.human.aggregate import HumanSettings
from mtdisparity.meta.analysis import Analysis
from mtdisparity.meta.settings import Settings
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.reading import Text, read_texts
from mtdisparity.metrics.registry import Entry, load_metrics
from mtdisparity.study.collect import Given, load_judgments
from mtdisparity.study.model import Study, System


def compare(
    outputs: Mapping[str, Text] | Sequence[str | PathLike[str]],
    *references: Text,
    source: Text | None = None,
    language: str | None = None,
    segmenter: str | Sequence[str] | None = None,
    metrics: Sequence[Entry] = DEFAULT_METRICS,
    judgments: Given | Sequence[Given] | None = None,
    documents: str | PathLike[str] | None = None,
    lowercase: bool = False,
    smoothing: str = "none",
    field: str | None = None,
    encoding: str = "utf-8",
    draws: int = 10_000,
    seed: int = 1,
) -> Comparison:
    """Scores, gains, tests and a verdict. `outputs` holds texts by name, or files; the first is the baseline.

    The options are those of `mtdisparity compare`. What is amiss in the input comes as Python warnings.
    """
    if draws < 1:
        raise InputError("the number of draws must be at least 1")
    if not isinstance(documents, str | PathLike | None):
        raise InputError("give `documents` as a file, with a line of domain<TAB>document for each segment")
    named, settings = _by_name(outputs), Settings(HumanSettings(seed=seed), draws=draws)
    chosen = load_metrics(metrics, smoothing=smoothing, lowercase=lowercase)
    if not chosen:
        raise InputError("`metrics` is empty; name at least one")
    judgments = () if judgments is None else judgments
    segmenters = [segmenter] if isinstance(segmenter, str) else list(segmenter or ())
    texts = read_texts(
        named,
        references,
        source,
        segmenter=next(iter(segmenters), None),
        language=language,
        field=field,
        encoding=encoding,
    )
    study = Study(
        texts,
        {name: System(name) for name in named},
        next(iter(named)),
        STUDY_NAME,
        target_language=language or "",
        other_segmenters=segmenters[1:],
        documents=read_documents(Path(documents), texts.size, encoding=encoding) if documents else None,
    )
    # Judgments come first, so that a name that does not match is reported before anything is scored.
    study = replace(study, judgments=load_judgments(study, judgments)).scored(chosen)
    for warning in study.warnings:
        warnings.warn(warning, InputWarning, stacklevel=2)
    entries = judgments if isinstance(judgments, list | tuple) else [judgments]
    inputs = Inputs(
        files_among([*named.values(), *references, source, documents]),
        files_among(one.get("path") if isinstance(one, Mapping) else one for one in entries),
    )
    return Comparison(Analysis(study, settings), inputs)


def _by_name(outputs: Mapping[str, Text] | Sequence[str | PathLike[str]]) -> Mapping[str, Text]:
    if isinstance(outputs, Mapping) and outputs:
        return {str(name): text for name, text in outputs.items()}
    files = [] if isinstance(outputs, str | PathLike | pd.DataFrame) else list(outputs)
    if not files or not all(isinstance(file, str | PathLike) for file in files):
        raise InputError('give the outputs by name, as in {"old": "old.txt", "new": "new.txt"}')
    return name_outputs(files)
