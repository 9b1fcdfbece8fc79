"""Scores and votes as pandas frames, for notebooks. The package itself exports these functions."""

import os
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from mtdisparity.errors import InputError
from mtdisparity.human import votes as votes_format
from mtdisparity.human.aggregate import HumanSettings, score_votes
from mtdisparity.io.lines import normalize, read_lines
from mtdisparity.io.tables import Row, column_key
from mtdisparity.io.tidy import read_tsv
from mtdisparity.meta.analysis import TABLES
from mtdisparity.meta.segments import score_table
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.scoring import score

File = str | PathLike[str]
Text: TypeAlias = File | Sequence[str] | pd.Series
"""A file with a segment a line, or the segments themselves."""


def score_systems(outputs: Mapping[str, Text], *references: Text, segmenter: str) -> pd.DataFrame:
    """BLEU, RIBES and chrF of detokenized outputs, with their signatures: a row a system.

    >>> score_systems({"mine": ["a b c d"]}, ["a b c d"], segmenter="none")["bleu"].tolist()
    [100.0]
    """
    scores = _score(outputs, references, segmenter)
    rows = [
        {"system": system}
        | {name: found.corpus(system) for name, found in scores.items()}
        | {f"{name}_signature": found.summary(system)["signatures"][name] for name, found in scores.items()}
        for system in outputs
    ]
    return pd.DataFrame(rows)


def score_segments(
    outputs: Mapping[str, Text], *references: Text, segmenter: str, smoothing: str = "none"
) -> pd.DataFrame:
    """The same scores with a row for each system and segment. `smoothing` is that of segment BLEU."""
    return score_table(list(_score(outputs, references, segmenter, smoothing).values()))


def read_votes(path: File, *, encoding: str = "utf-8") -> pd.DataFrame:
    """A votes file in CSV, TSV or xlsx, checked: a row a vote."""
    return pd.DataFrame(votes_format.read_votes(Path(path), encoding), columns=votes_format.Vote._fields)


def aggregate_votes(
    votes: pd.DataFrame | File,
    *,
    by_segment: bool = False,
    margin: int = 1,
    repeats: str = "last",
    draws: int = 1000,
    sample_fraction: float = 1.0,
    confidence: float = 0.95,
    seed: int = 1,
) -> pd.DataFrame:
    """HUMAN for each pair of systems, or for each of their segments, as `mtdisparity human` gives it."""
    checked = _votes_in(votes) if isinstance(votes, pd.DataFrame) else votes_format.read_votes(Path(votes))
    settings = HumanSettings(margin, draws, sample_fraction, confidence, seed)
    return score_votes(checked, settings, repeats, by_segment)


def read_analysis(results: File = "results") -> dict[str, pd.DataFrame]:
    """The tidy tables of a finished run, by name. `results` is the folder that holds its report."""
    folder = Path(results) / "analysis"
    if not folder.is_dir():
        raise InputError("there is no folder analysis here; give the results folder of a run", results)
    return {name: read_tsv(path) for name in TABLES if (path := folder / f"{name}.tsv").exists()}


def _lines(text: Text, name: str) -> list[str]:
    if isinstance(text, str | PathLike):
        if isinstance(text, str) and not os.path.exists(text):  # noqa: PTH110 (Path.exists fails on a long sentence)
            raise InputError(f"{name}: there is no file {text[:80]!r}; give a path, or a list of segments")
        return read_lines(Path(text))
    for number, line in enumerate(text, 1):
        if not isinstance(line, str):
            raise InputError(f'{name}: segment {number} is {line!r}, not text; an empty segment is ""')
    return list(map(normalize, text))


def _score(
    outputs: Mapping[str, Text], references: Sequence[Text], segmenter: str, smoothing: str = "none"
) -> dict[str, Scores]:
    if not isinstance(outputs, Mapping) or not outputs or not references:
        raise InputError('give the outputs by name, as in {"mine": "output.txt"}, and then each reference')
    wanted = [_lines(text, f"reference {number}") for number, text in enumerate(references, 1)]
    texts = Texts(
        {name: _lines(text, name) for name, text in outputs.items()}, wanted, segmenter_name=segmenter
    )
    return score(texts, load_metrics(DEFAULT_METRICS, smoothing=smoothing))


def _votes_in(frame: pd.DataFrame) -> list[votes_format.Vote]:
    """A frame gets the checks that a file gets. Its rows are numbered from 1."""
    keys = [column_key(str(column)) for column in frame.columns]
    if missing := [column for column in votes_format.REQUIRED_COLUMNS if column not in keys]:
        raise InputError(f"the frame lacks the column(s) {', '.join(missing)}")
    texts = (
        ["" if pd.isna(value) else str(value).strip() for value in row] for row in frame.to_numpy(object)
    )
    rows = (Row(number, dict(zip(keys, cells, strict=True))) for number, cells in enumerate(texts, 1))
    return [votes_format.parse_row(row, None) for row in rows]
