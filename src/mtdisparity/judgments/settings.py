"""The config's `human` section."""

from dataclasses import dataclass
from typing import Annotated

from mtdisparity.options import Choice, Options, option

REPEAT_RULES = ("last", "first", "keep", "refuse")
MAX_DRAWS = 100_000
MAX_PLANNED = 1_000_000


@dataclass(frozen=True)
class HumanSettings(Options):
    """How votes become HUMAN."""

    margin: int = option("The net votes that win or lose a segment.", 1, ge=1)
    draws: int = option(
        "Bootstrap draws for the interval in `human/human.tsv`, which follows WAT.", 1000, ge=1, le=MAX_DRAWS
    )
    sample_fraction: float = option(
        "The share of the judged segments in each of those draws; 0.75 draws 300 of 400.", 1.0, gt=0, le=1
    )
    confidence: float = option(
        "The level of every interval and test.", 0.95, gt=0, lt=1, argument="confidence"
    )
    seed: int = option(
        "The seed of WAT's bootstrap, and of the tests that rank metrics.", 1, ge=0, argument="seed"
    )
    repeats: Annotated[str, Choice(REPEAT_RULES)] = option(
        "Of one judge's repeated votes or ratings: the `last`, the `first`, `keep` all, or `refuse`.", "last"
    )
    exclude_judges: tuple[str | int, ...] = option(
        "Judges left out. The report says how many, never who.", ()
    )
