"""BERTScore's F1 (Zhang et al., 2020), from its makers' package, without idf or rescaling."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mtdisparity.io.secrets import without_folders
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.costly import Item, Results
from mtdisparity.metrics.counting import signature, version_of
from mtdisparity.metrics.hub import hub_file
from mtdisparity.metrics.neural import NeuralMetric, past_the_limit
from mtdisparity.metrics.segment_cache import Result

KNOWN_MODELS: dict[tuple[Any, ...], str] = {
    ("bert", 119547, 768, 12): "bert-base-multilingual-cased",
    ("bert", 30522, 768, 12): "bert-base-uncased",
    ("bert", 30522, 1024, 24): "bert-large-uncased",
    ("bert", 21128, 768, 12): "bert-base-chinese",
    ("distilbert", 30522, 768, 6): "distilbert-base-uncased",
    ("distilbert", 119547, 768, 6): "distilbert-base-multilingual-cased",
    ("roberta", 50265, 768, 6): "distilroberta-base",
    ("roberta", 50265, 768, 12): "roberta-base",
    ("roberta", 50265, 1024, 24): "roberta-large",
    ("xlm-roberta", 250002, 768, 12): "xlm-roberta-base",
    ("xlm-roberta", 250002, 1024, 24): "xlm-roberta-large",
}
"""BERTScore's usual models by their configs: the type, the vocabulary, the width and the depth."""
USUAL_LIMIT = 512


@dataclass(frozen=True)
class BertScore(NeuralMetric):
    model: str = "google-bert/bert-base-multilingual-cased"
    layer: int = 0
    """0 stands for the layer that its makers chose for the model, or else the last."""

    title = "BERTScore"
    packages = ("bert-score", "transformers")

    def require_installed(self) -> None:
        self.require_module("bert_score")

    def measure_items(self, items: Sequence[Item]) -> Results:
        scorer = self._scorer()
        for part in self.in_parts(items):
            scores = dict.fromkeys(part, 0.0)
            if written := [item for item in part if item.output and item.references]:
                outputs, references = [item.output for item in written], [item.references for item in written]
                *_, f1 = scorer.score(outputs, references, batch_size=self.batch_size)
                scores.update(zip(written, f1.tolist(), strict=True))
            yield from ((item, Result(score)) for item, score in scores.items())

    def signatures(self, texts: Texts) -> dict[str, str]:
        versions = {package: version_of(package) for package in self.packages}
        about = signature(
            nrefs=texts.reference_count, **self.model_signature(), layer=self._layer(), idf=False, **versions
        )
        return {self.name: about}

    def overlong(self, items: Sequence[Item]) -> tuple[int, Sequence[bool]]:
        from transformers import AutoTokenizer

        with self.loading():
            tokenizer = AutoTokenizer.from_pretrained(self._location(), revision=self.commit())
        limit = _most_tokens(self._config(), tokenizer)
        return limit, past_the_limit(tokenizer, limit, items)

    def scoring_warnings(self, texts: Texts) -> dict[str, list[str]]:
        warnings = super().scoring_warnings(texts)
        if self.layer or self._makers_layer():
            return warnings
        cause = f"BERTScore's makers chose no layer for {without_folders(self.model)}"
        untuned = f"{cause}, so {self.label} takes its last, which is seldom the best; set `layer`"
        return {system: [*warnings.get(system, ()), untuned] for system in texts.outputs}

    def snapshot(self) -> Path | None:
        config = hub_file(self.model, self.revision, "config.json")
        return config.parent if config else None

    def _layer(self) -> int:
        return self.layer or self._makers_layer() or self._config().num_hidden_layers

    def _makers_layer(self) -> int | None:
        """A folder's name counts only if the config bears it out, as for a tuned roberta-large-mnli."""
        from bert_score.utils import model2layers

        config = self._config()
        shape = (
            config.model_type,
            *(getattr(config, size, 0) for size in ("vocab_size", "hidden_size", "num_hidden_layers")),
        )
        known = KNOWN_MODELS.get(shape, "")
        listed = {Path(name).name: layer for name, layer in model2layers.items()}
        name = Path(self.model).name
        fits = name.startswith(known or config.model_type.partition("-")[0])
        is_borne_out = name in listed and (not self.files() or (fits and listed[name] <= shape[-1]))
        return listed.get(name if is_borne_out else known)

    def _config(self) -> Any:
        from transformers import AutoConfig

        with self.loading():
            return AutoConfig.from_pretrained(self._location(), revision=self.commit())

    def _location(self) -> str:
        from bert_score.utils import SCIBERT_URL_DICT, cache_scibert

        if self.files():
            return str(Path(self.model).absolute())
        return cache_scibert(self.model) if self.model in SCIBERT_URL_DICT else self.model

    def _downloaded(self) -> str:
        """The model's folder. bert_score takes no revision, so that revision's files are fetched first."""
        from transformers import AutoModel, AutoTokenizer

        if self.files():
            return self._location()
        with self.loading():
            for part in (AutoTokenizer, AutoModel):
                part.from_pretrained(self._location(), revision=self.commit())
        return str(self.snapshot() or self._location())

    def _scorer(self) -> Any:
        from bert_score import BERTScorer

        config, name = self._config(), _ModelName(self._downloaded())
        name.is_t5 = config.model_type in ("t5", "mt5")
        with self.loading():
            scorer = BERTScorer(name, self._layer())
        scorer._tokenizer.model_max_length = _most_tokens(config, scorer._tokenizer)
        return scorer


class _ModelName(str):
    """bert_score takes any model with "t5" in its path for a T5. This path answers from its config."""

    is_t5 = False

    def __contains__(self, part: Any) -> bool:
        return self.is_t5 if part == "t5" else super().__contains__(part)


def _most_tokens(config: Any, tokenizer: Any) -> int:
    """A tokenizer that states no limit holds a huge number in its place."""
    positions = getattr(config, "max_position_embeddings", 0)
    # RoBERTa and its kin number their positions from just after the padding token's id.
    if positions > 0 and (positions - 2) % 128 == 0:
        positions -= 2
    limits = [limit for limit in (positions, tokenizer.model_max_length) if 0 < limit < 10**9]
    return min(limits, default=USUAL_LIMIT)
