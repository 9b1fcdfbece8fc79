"""The config's `human` and `analysis` sections, as the analysis uses them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any

import pandas as pd

from mtdisparity.errors import require_at_most
from mtdisparity.judgments.aggregate import MAX_DRAWS, HumanSettings


@dataclass(frozen=True)
class Settings:
    """How a study is analysed: the level of its tests, and the thresholds of its rules."""

    human: HumanSettings = field(default_factory=HumanSettings)
    metrics: Sequence[Mapping[str, Any]] = ()
    draws: int = 1000
    correction: str = "holm"
    gain_bands: Sequence[float] = (0, 5, 10, 20, 30, 50)
    large_difference: float = 10
    small_edit: int = 3
    min_systems: int = 4
    rescore_costly: bool = False
    other_baselines: Sequence[str] = ()
    claims: bool = False

    def __post_init__(self) -> None:
        require_at_most(MAX_DRAWS, draws=self.draws)

    @property
    def confidence(self) -> float:
        return self.human.confidence

    @property
    def alpha(self) -> float:
        return round(1 - self.confidence, 9)

    def as_row(self) -> pd.DataFrame:
        """What a reader of the results needs to know of how they were made."""
        own = ("alpha", "draws", "correction", "large_difference", "small_edit", "min_systems")
        human = {"human_draws" if key == "draws" else key: value for key, value in asdict(self.human).items()}
        row = human | {name: getattr(self, name) for name in own}
        return pd.DataFrame(
            [row | {"other_baselines": json.dumps(list(self.other_baselines), ensure_ascii=False)}]
        )


def parse_settings(config: Mapping[str, Any]) -> Settings:
    names = {entry.name for entry in fields(HumanSettings)}
    human = HumanSettings(**{key: value for key, value in config.get("human", {}).items() if key in names})
    return Settings(human, **config.get("analysis", {}))
