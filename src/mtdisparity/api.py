"""Scores and votes as pandas frames, for notebooks. The package itself exports these functions."""

import inspect
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.segments import score_table
from mtdisparity.analysis.tables import read_folder
from mtdisparity.errors import InputError, InputWarning
from mtdisparity.evaluation import evaluate
from mtdisparity.experiment.stamps import warn_if_out_of_date
from mtdisparity.io.frames import as_sheet
from mtdisparity.judgments import votes as votes_format
from mtdisparity.judgments.aggregate import score_votes
from mtdisparity.judgments.settings import HumanSettings
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import MeanMetric as MeanMetric
from mtdisparity.metrics.base import Metric as Metric
from mtdisparity.metrics.checks import score_warnings
from mtdisparity.metrics.reading import read_texts
from mtdisparity.metrics.registry import Entry, load_metrics
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.scoring import score
from mtdisparity.report.comparison import Comparison
from mtdisparity.study.arguments import specify
from mtdisparity.study.collect import Given
from mtdisparity.study.folders import reading_whole
from mtdisparity.study.frames import as_outputs, in_order_of, index_of, metric_entries, with_index
from mtdisparity.study.layout import ANALYSIS
from mtdisparity.study.specification import ARGUMENTS, default_of
from mtdisparity.validation import validate

File = str | PathLike[str]
Text: TypeAlias = File | Sequence[str] | pd.Series
"""A file with a segment a line, or the segments themselves."""


def compare(
    outputs: Mapping[str, Any] | Sequence[File] | pd.DataFrame,
    *references: Text,
    judgments: Given | Sequence[Given] | None = None,
    sets: Sequence[str] | None = None,
    baseline: str | Sequence[str] | None = None,
    tuned_on: Mapping[str, str | Sequence[str]] | None = None,
    results: File | None = None,
    **options: Any,
) -> Comparison:
    """Scores, gains, tests and a verdict. `outputs` holds texts by name, or files; the first is the baseline.

    The options are those of `mtdisparity compare`. `results` is the folder whose judges' votes count too.
    What is amiss in the input comes as Python warnings.
    """
    comparison = evaluate(
        specify(outputs, references, judgments, sets, baseline, tuned_on, results, **options)
    )
    for warning in comparison.warnings:
        warnings.warn(warning, InputWarning, stacklevel=2)
    return comparison


def score_systems(
    outputs: Mapping[str, Text], *references: Text, segmenter: str | None = None, **options: Any
) -> pd.DataFrame:
    """The scores of detokenized outputs, with their signatures: a row a system.

    Further options are those of `mtdisparity score`: `metrics`, `language`, `source`, `lowercase`,
    `field` and `encoding`. What is amiss in the texts comes as Python warnings.

    >>> score_systems({"mine": ["a b c d"]}, ["a b c d"], segmenter="none")["bleu"].tolist()
    [100.0]
    """
    scores = _score(outputs, references, segmenter=segmenter, **options)
    rows = [
        {"system": system}
        | {name: found.corpus(system) for name, found in scores.items()}
        | {f"{name}_signature": found.summary(system)["signatures"][name] for name, found in scores.items()}
        for system in as_outputs(outputs)
    ]
    return pd.DataFrame(rows)


def score_segments(
    outputs: Mapping[str, Text],
    *references: Text,
    segmenter: str | None = None,
    smoothing: str = "none",
    **options: Any,
) -> pd.DataFrame:
    """The same scores with a row for each system and segment. `smoothing` is that of segment BLEU."""
    scores = list(_score(outputs, references, segmenter=segmenter, smoothing=smoothing, **options).values())
    segments = scores[0].segments
    table = score_table(scores, list(segments), len(next(iter(segments.values()))))
    return with_index(table, index_of(as_outputs(outputs).values()))


def read_votes(path: File, *, encoding: str = "utf-8") -> pd.DataFrame:
    """A votes file in CSV, TSV or xlsx, checked: a row a vote."""
    return pd.DataFrame(votes_format.read_votes(Path(path), encoding), columns=votes_format.Vote._fields)


def aggregate_votes(
    votes: pd.DataFrame | File,
    *,
    by_segment: bool = False,
    **settings: Any,
) -> pd.DataFrame:
    """HUMAN for each pair of systems, or for each of their segments, as `mtdisparity human` gives it."""
    checked = _votes_in(votes) if isinstance(votes, pd.DataFrame) else votes_format.read_votes(Path(votes))
    return score_votes(checked, validate(HumanSettings, settings), by_segment)


def read_analysis(results: File = "results") -> dict[str, pd.DataFrame]:
    """The tidy tables of a finished run, by name. `results` is the folder that holds its report."""
    folder = Path(results) / ANALYSIS
    if not folder.is_dir():
        raise InputError("there is no folder analysis here; give the results folder of a run", results)
    warn_if_out_of_date(results)
    with reading_whole(folder):
        return read_folder(folder, Analysis.text_columns())


def _score(
    outputs: Mapping[str, Text],
    references: Sequence[Text],
    metrics: Sequence[Entry] = DEFAULT_METRICS,
    smoothing: str = "none",
    lowercase: bool = False,
    **reading: Any,
) -> dict[str, Scores]:
    if not isinstance(outputs := as_outputs(outputs), Mapping) or not outputs:
        raise InputError('give the outputs by name, as in {"mine": "output.txt"}, and then each reference')
    index = index_of([*outputs.values(), *references])
    if not (chosen := load_metrics(metric_entries(metrics, index), smoothing=smoothing, lowercase=lowercase)):
        raise InputError("`metrics` is empty; name at least one")
    texts = read_texts(
        {system: in_order_of(index, text) for system, text in outputs.items()},
        [in_order_of(index, reference) for reference in references],
        in_order_of(index, reading.pop("source", None)),
        **reading,
    )
    scores = score(replace(texts, target_language=reading.get("language") or ""), chosen)
    for warning in score_warnings(texts, scores):
        warnings.warn(warning, InputWarning, stacklevel=3)
    return scores


def _votes_in(frame: pd.DataFrame) -> list[votes_format.Vote]:
    sheet = as_sheet(frame)
    if missing := [column for column in votes_format.REQUIRED_COLUMNS if column not in sheet.columns]:
        raise InputError(f"the frame lacks the column(s) {', '.join(missing)}")
    return [votes_format.parse_row(row, None) for row in sheet.rows]


def _spell_out(function: Any, defaults: Mapping[str, Any]) -> None:
    """Have `help()` and notebooks list the options behind the function's last parameter."""
    signature = inspect.signature(function)
    keywords = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=value)
        for name, value in defaults.items()
    ]
    function.__signature__ = signature.replace(
        parameters=[*list(signature.parameters.values())[:-1], *keywords]
    )


_spell_out(compare, {name: default_of(name) for name in ARGUMENTS})
_spell_out(aggregate_votes, vars(HumanSettings()))
