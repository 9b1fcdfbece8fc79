"""The cosine of the sentence embeddings of source and output. It needs no reference."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.costly import Item, Results
from mtdisparity.metrics.counting import signature, version_of
from mtdisparity.metrics.hub import hub_file
from mtdisparity.metrics.neural import NeuralMetric, past_the_limit
from mtdisparity.metrics.segment_cache import Result


@dataclass(frozen=True)
class Embedding(NeuralMetric):
    model: str = "sentence-transformers/LaBSE"

    title = "Embedding"
    reads = ("source",)
    packages = ("sentence-transformers", "transformers")

    def require_installed(self) -> None:
        self.require_module("sentence_transformers")

    def measure_items(self, items: Sequence[Item]) -> Results:
        encoder = self._encoder()
        for part in self.in_parts(items):
            lines = list(dict.fromkeys(line for item in part for line in (item.source, item.output)))
            vectors = encoder.encode(
                lines, batch_size=self.batch_size, normalize_embeddings=True, show_progress_bar=False
            )
            of = dict(zip(lines, vectors, strict=True))
            for item in part:
                yield item, Result(float(of[item.source] @ of[item.output]) if item.output else 0.0)

    def overlong(self, items: Sequence[Item]) -> tuple[int, Sequence[bool]]:
        encoder = self._encoder("cpu")
        limit = encoder.max_seq_length
        if not limit or not math.isfinite(limit):  # Static embeddings read any length.
            return 0, []
        return limit, past_the_limit(encoder.tokenizer, limit, items)

    def signatures(self, texts: Texts) -> dict[str, str]:
        versions = {package: version_of(package) for package in self.packages}
        return {self.name: signature(nrefs=0, **self.model_signature(), **versions)}

    def snapshot(self) -> Path | None:
        # sentence-transformers lets its own models go without their owner's name.
        names = [self.model] if "/" in self.model else [f"sentence-transformers/{self.model}", self.model]
        files = (
            hub_file(name, self.revision, file) for name in names for file in ("modules.json", "config.json")
        )
        return next((file.parent for file in files if file), None)

    def _encoder(self, device: str | None = None) -> Any:
        from sentence_transformers import SentenceTransformer

        with self.loading():
            return SentenceTransformer(self.model, device=device, revision=self.commit())
