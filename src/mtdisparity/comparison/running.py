"""From outputs, references and judgments to a comparison."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

import pandas as pd

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.settings import Settings
from mtdisparity.comparison.building import Materials
from mtdisparity.comparison.frames import as_outputs, index_of, metric_entries
from mtdisparity.comparison.inputs import name_outputs
from mtdisparity.comparison.result import Comparison, StudyComparison, SuiteComparison
from mtdisparity.comparison.sets import materials_by_set
from mtdisparity.errors import InputError, InputWarning
from mtdisparity.io.lines import normalize
from mtdisparity.judgments.aggregate import HumanSettings
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.reading import Text
from mtdisparity.metrics.registry import Entry, load_metrics
from mtdisparity.study.collect import Given
from mtdisparity.study.declared import require_known_metrics

File = str | PathLike[str]


def compare(
    outputs: Mapping[str, Any] | Sequence[File] | pd.DataFrame,
    *references: Text,
    source: Text | None = None,
    language: str | None = None,
    segmenter: str | Sequence[str] | None = None,
    metrics: Sequence[Entry] = DEFAULT_METRICS,
    judgments: Given | Sequence[Given] | None = None,
    documents: Text | None = None,
    lowercase: bool = False,
    smoothing: str = "none",
    field: str | None = None,
    encoding: str = "utf-8",
    draws: int = 1000,
    seed: int = 1,
    domains: Text | None = None,
    sets: Sequence[str] | None = None,
    baseline: str | Sequence[str] | None = None,
    confidence: float = 0.95,
    tuned_on: Mapping[str, str | Sequence[str]] | None = None,
    results: File | None = None,
    independent: bool = False,
) -> Comparison:
    """Scores, gains, tests and a verdict. `outputs` holds texts by name, or files; the first is the baseline.

    The options are those of `mtdisparity compare`. `results` is the folder whose judges' votes count too.
    What is amiss in the input comes as Python warnings.
    """
    if draws < 1:
        raise InputError("the number of draws must be at least 1")
    named, entries = _by_name(outputs), _as_list(judgments)
    first, *other_baselines = _known(baseline, named, "baseline") or list(named)[:1]
    settings = Settings(
        HumanSettings(confidence=confidence, seed=seed), draws=draws, other_baselines=other_baselines
    )
    if metrics is DEFAULT_METRICS and entries and not references:
        metrics = ()
    chosen = load_metrics(
        metric_entries(metrics, index_of([*named.values(), *references, source])),
        smoothing=smoothing,
        lowercase=lowercase,
    )
    if not chosen and not entries:
        raise InputError("`metrics` is empty; name at least one, or give judgments")
    given = Materials(
        named,
        references,
        first,
        source,
        documents,
        domains,
        entries,
        chosen,
        _tuning(tuned_on or {}, named, chosen),
        language=language,
        segmenters=_as_list(segmenter or None),
        field_name=field,
        encoding=encoding,
        results=None if results is None else str(results),
        independent=independent,
    )
    by_set = (
        materials_by_set(given, list(map(str, _as_list(sets))))
        if sets is not None and len(sets)
        else {"": given}
    )
    studies = {name: materials.unscored_study() for name, materials in by_set.items()}
    compared = {
        name: StudyComparison(
            Analysis(studies.pop(name).scored(one.metrics), settings), one.inputs, one.index, one.results
        )
        for name, one in by_set.items()
    }
    comparison = compared[""] if "" in compared else SuiteComparison(compared, settings, given.results)
    for warning in comparison.warnings:
        warnings.warn(warning, InputWarning, stacklevel=2)
    return comparison


def _by_name(outputs: Any) -> Mapping[str, Any]:
    if isinstance(outputs := as_outputs(outputs), Mapping) and outputs:
        return {str(name): text for name, text in outputs.items()}
    files = [] if isinstance(outputs, str | PathLike) else list(outputs)
    if not files or not all(isinstance(file, str | PathLike) for file in files):
        raise InputError('give the outputs by name, as in {"old": "old.txt", "new": "new.txt"}')
    return name_outputs(files)


def _as_list(given: Any) -> list[Any]:
    if isinstance(given, str | PathLike | Mapping | pd.DataFrame):
        return [given]
    return [] if given is None else list(given)


def _known(names: Any, systems: Mapping[str, Any], role: str) -> list[str]:
    found = [name if name in systems else normalize(name) for name in map(str, _as_list(names))]
    if unknown := [name for name in found if name not in systems]:
        raise InputError(
            f"the {role} {unknown[0]!r} is none of the systems; choose from {', '.join(systems)}"
        )
    return list(dict.fromkeys(found))


def _tuning(
    tuned_on: Mapping[str, Any], systems: Mapping[str, Any], metrics: Sequence[Metric]
) -> dict[str, list[str]]:
    tuned = dict(
        zip(_known(list(tuned_on), systems, "tuned system"), map(_as_list, tuned_on.values()), strict=True)
    )
    for system, names in tuned.items():
        require_known_metrics(system, names, metrics)
    return tuned
