"""The config's `human` and `analysis` sections, as the analysis uses them."""

import json
from dataclasses import dataclass, field

import pandas as pd

from mtdisparity.judgments.settings import HumanSettings
from mtdisparity.study.sections import AnalysisOptions
from mtdisparity.study.specification import Specification


@dataclass(frozen=True)
class Settings(AnalysisOptions):
    """How a study is analysed: the level of its tests, and the thresholds of its rules."""

    human: HumanSettings = field(default_factory=HumanSettings)

    @property
    def confidence(self) -> float:
        return self.human.confidence

    @property
    def alpha(self) -> float:
        return round(1 - self.confidence, 9)

    def as_row(self) -> pd.DataFrame:
        """What a reader of the results needs to know of how they were made."""
        own = ("alpha", "draws", "correction", "large_difference", "small_edit", "min_systems")
        human = {
            "human_draws" if key == "draws" else key: getattr(self.human, key)
            for key in ("margin", "draws", "sample_fraction", "confidence", "seed")
        }
        row = human | {name: getattr(self, name) for name in own}
        return pd.DataFrame(
            [row | {"other_baselines": json.dumps(list(self.other_baselines), ensure_ascii=False)}]
        )


def settings_of(given: Specification) -> Settings:
    return Settings(given.human, **vars(given.analysis))
