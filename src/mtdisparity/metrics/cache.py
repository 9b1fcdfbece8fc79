"""Passing whole scores between the workflow's jobs, under a hash of all that they depend on."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from mtdisparity.io.checksums import code_checksum, digest
from mtdisparity.io.files import atomic_path
from mtdisparity.io.secrets import concealed
from mtdisparity.io.segments import as_stored
from mtdisparity.metrics.base import Metric, Texts
from mtdisparity.metrics.registry import as_entry
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.scoring import require_scorable, score
from mtdisparity.metrics.segment_cache import RESCORE_VARIABLE, to_rescore
from mtdisparity.text.registry import behind_tokenizer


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
        """Have the jobs that this process starts score again.

        A command may have changed where we cannot see, so it is asked about every segment. A model is asked
        only about those that it has no score for.
        """
        commands = [metric.name for metric in metrics if metric.shell_line()]
        os.environ[RESCORE_VARIABLE] = ",".join(dict.fromkeys([*to_rescore(), *commands]))
        for path in self.folder.glob("*.npz"):
            path.unlink()

    def _scores(self, texts: Texts, metric: Metric, others: Sequence[str]) -> Scores:
        path = self.folder / f"{_key(texts, metric, others)}.npz"
        with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(path) as stored:
            counts, segments = (
                dict(zip(texts.outputs, stored[part], strict=True)) for part in ("counts", "segments")
            )
            summaries, left_out, errors = json.loads(stored["findings"].item())
            fitted = metric.fitted_to(texts)
            return Scores(fitted, counts, segments, summaries, left_out=dict(left_out), errors=errors)
        scores = score(texts, [metric], others)[metric.name]
        with atomic_path(path) as scratch, scratch.open("wb") as file:
            arrays: dict[str, Any] = {
                part: np.stack(list(getattr(scores, part).values())) for part in ("counts", "segments")
            }
            findings = [scores.summaries, list(scores.left_out.items()), scores.errors]
            np.savez(file, findings=json.dumps(findings), **arrays)
        return scores


def _key(texts: Texts, metric: Metric, others: Sequence[str]) -> str:
    segmenters = [(concealed(name), behind_tokenizer(name)) for name in (texts.segmenter_name, *others)]
    about = [as_entry(metric), metric.dependencies(), segmenters, code_checksum("metrics", "text", "io")]
    return digest([*about, *texts_key(texts)])[:24]


def texts_key(texts: Texts) -> list[object]:
    """What tells these texts from others, but for their segmenter."""
    lines = [digest(as_stored(text)) for text in (texts.source, *texts.references, *texts.outputs.values())]
    context = [
        texts.source_language,
        texts.target_language,
        texts.documents,
        texts.independent,
        texts.glossary,
    ]
    return [list(texts.outputs), lines, context]
