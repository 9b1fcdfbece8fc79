"""RIBES: the mean of its segments' scores, each the best over the references."""

from dataclasses import dataclass

from mtdisparity.metrics.base import BySystem, MeanMetric, Texts


@dataclass(frozen=True)
class Ribes(MeanMetric):
    title = "RIBES"
    segmented = True

    def measure(self, texts: Texts) -> BySystem:
        from mtdisparity.metrics.ribes_links import segment_ribes  # Numba is slow to import.

        return {
            system: segment_ribes(tokens, texts.reference_tokens)
            for system, tokens in texts.output_tokens.items()
        }

    def signatures(self, texts: Texts) -> dict[str, str]:
        from mtdisparity.metrics.ribes_links import ALPHA, BETA

        about = f"nrefs:{len(texts.references)}|case:mixed|tok:{texts.segmenter.signature}"
        return {self.name: f"{about}|alpha:{ALPHA:.2f}|beta:{BETA:.2f}"}
