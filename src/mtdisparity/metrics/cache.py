"""Keeping scores from run to run, under a hash of all that they depend on."""

import inspect
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.checksums import checksum, checksums_in, code_checksum, digest
from mtdisparity.io.files import atomic_path
from mtdisparity.io.secrets import concealed
from mtdisparity.io.segments import as_stored
from mtdisparity.io.versioned import read_record, write_record
from mtdisparity.metrics.base import Metric, Texts
from mtdisparity.metrics.costly import CostlyMetric
from mtdisparity.metrics.registry import as_entry
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.scoring import require_scorable, score
from mtdisparity.text.registry import behind_tokenizer

NO_BEARING = ("name", "metric", "lower_is_better", "batch_size", "timeout")
"""Options that leave a segment's score as it is."""


def behind_metric(metric: Metric) -> dict[str, object]:
    """What a metric's scores follow beside its options and the texts."""
    return {
        "versions": metric.versions(),
        "command": checksums_in(metric.shell_line()),
        "files": [checksum(Path(path)) for path in metric.files().values()],
    }


@dataclass(frozen=True)
class ScoreCache:
    """Jobs may share one folder and run side by side. A damaged file is computed again."""

    folder: Path

    def score(
        self, texts: Texts, metrics: Sequence[Metric], other_segmenters: Sequence[str] = ()
    ) -> dict[str, Scores]:
        """What `scoring.score` returns."""
        require_scorable(texts, metrics)
        return {metric.name: self._scores(texts, metric, other_segmenters) for metric in metrics}

    def forget(self, metrics: Sequence[Metric]) -> None:
        """Have these metrics computed again. Other costly metrics keep their segments' scores."""
        for pattern in ("*.npz", *(f"{_version(metric)}-*.json" for metric in metrics)):
            for path in self.folder.glob(pattern):
                path.unlink()

    def _scores(self, texts: Texts, metric: Metric, others: Sequence[str]) -> Scores:
        path = self.folder / f"{_key(texts, metric, others)}.npz"
        with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(path) as stored:
            counts, segments = (
                dict(zip(texts.outputs, stored[part], strict=True)) for part in ("counts", "segments")
            )
            return Scores(metric.fitted_to(texts), counts, segments, json.loads(stored["summaries"].item()))
        if isinstance(metric, CostlyMetric):
            scores = self._costly_scores(texts, metric, others)
        else:
            scores = score(texts, [metric], others)[metric.name]
        with atomic_path(path) as scratch, scratch.open("wb") as file:
            arrays: dict[str, Any] = {
                part: np.stack(list(getattr(scores, part).values())) for part in ("counts", "segments")
            }
            np.savez(file, summaries=json.dumps(scores.summaries), **arrays)
        return scores

    def _costly_scores(self, texts: Texts, metric: CostlyMetric, others: Sequence[str]) -> Scores:
        """Each segment's score is kept too, so that a new system costs one system."""
        version, known = _version(metric), dict[str, float]()
        for path in sorted(self.folder.glob(f"{version}-*.json")):
            with suppress(InputError, KeyError):
                known |= read_record(path)["scores"]
        earlier = set(known)
        scores = score(texts, [metric.knowing(known)], others)[metric.name]
        new = {key: value for key, value in known.items() if key not in earlier}
        if new and version == _version(metric):  # Its program may have been edited meanwhile.
            write_record(self.folder / f"{version}-{digest(list(new))[:12]}.json", {"scores": new})
        return replace(scores, metric=metric)


def _key(texts: Texts, metric: Metric, others: Sequence[str]) -> str:
    segmenters = [(concealed(name), behind_tokenizer(name)) for name in (texts.segmenter_name, *others)]
    lines = [digest(as_stored(text)) for text in (texts.source, *texts.references, *texts.outputs.values())]
    code = code_checksum("metrics", "text", "io")
    return digest([as_entry(metric), behind_metric(metric), segmenters, list(texts.outputs), lines, code])[
        :24
    ]


def _version(metric: Metric) -> str:
    """Of our code, only the metric's own counts, so that an upgrade does not pay for every score again."""
    options = {key: value for key, value in as_entry(metric).items() if key not in NO_BEARING}
    code = checksum(Path(inspect.getfile(type(metric))))
    return digest([type(metric).__name__, options, code, behind_metric(metric)])[:12]
