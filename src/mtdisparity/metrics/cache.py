"""Passing scores and findings between the workflow's jobs, under a hash of all that they depend on."""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from mtdisparity.io.checksums import code_checksum, digest
from mtdisparity.io.files import atomic_path, write_lines
from mtdisparity.io.secrets import concealed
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

    def record(
        self, texts: Texts, other_segmenters: Sequence[str], about: object, find: Callable[[], Any]
    ) -> Any:
        """What `find` returns, or returned in an earlier job. It passes as JSON, so tuples become lists."""
        path = self.folder / f"{_key(texts, other_segmenters, [about, code_checksum()])}.json"
        with suppress(OSError, ValueError):
            return json.loads(path.read_bytes())
        found = find()
        write_lines(path, [json.dumps(found)])
        return found

    def forget(self, metrics: Sequence[Metric]) -> None:
        """Have the jobs that this process starts score again.

        A command may have changed where we cannot see, so it is asked about every segment. A model is asked
        only about those that it has no score for.
        """
        commands = [metric.name for metric in metrics if metric.shell_line()]
        os.environ[RESCORE_VARIABLE] = ",".join(dict.fromkeys([*to_rescore(), *commands]))
        for path in (*self.folder.glob("*.npz"), *self.folder.glob("*.json")):
            path.unlink()

    def _scores(self, texts: Texts, metric: Metric, others: Sequence[str]) -> Scores:
        about = [as_entry(metric), metric.dependencies(), code_checksum("metrics", "text", "io")]
        path = self.folder / f"{_key(texts, others, about)}.npz"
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


def _key(texts: Texts, others: Sequence[str], about: object) -> str:
    segmenters = [(concealed(name), behind_tokenizer(name)) for name in (texts.segmenter_name, *others)]
    return digest([about, segmenters, texts.checksum])[:24]
