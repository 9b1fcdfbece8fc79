"""RIBES: the mean of its segments' scores, each the best over the references."""

from dataclasses import dataclass

from mtdisparity.metrics.base import BySystem, CasedMetric, MeanMetric, Texts
from mtdisparity.metrics.ribes_links import ALPHA, BETA, segment_ribes


@dataclass(frozen=True)
class Ribes(CasedMetric, MeanMetric):
    title = "RIBES"
    segmented = True

    def measure(self, texts: Texts) -> BySystem:
        texts = self.cased(texts)
        return texts.by_system(segment_ribes(texts.words, len(texts.outputs)))

    def signatures(self, texts: Texts) -> dict[str, str]:
        about = f"nrefs:{texts.reference_count}|case:{self.case}|tok:{texts.segmenter.signature}"
        return {self.name: f"{about}|alpha:{ALPHA:.2f}|beta:{BETA:.2f}"}
