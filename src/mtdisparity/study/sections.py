"""The sections of a specification that say how a study is analysed and judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from mtdisparity.errors import InputError
from mtdisparity.judgments.settings import MAX_DRAWS, MAX_PLANNED
from mtdisparity.options import Choice, Options, option

MAX_JUDGES = MAX_CHECKS = 1000


@dataclass(frozen=True, kw_only=True)
class StoredScores(Options):
    name: str = option("In tables and file names.")
    path: Any = option(
        "A file of [stored scores](../docs/choose-metrics.md#stored-scores), a pattern with `{system}`, "
        "or a file by system."
    )
    column: str | None = option("The heading of the scores, if it is an unusual one.", None)
    lower_is_better: bool | None = option("True for an error score. MetricX's own output needs none.", None)


@dataclass(frozen=True, kw_only=True)
class AnalysisOptions(Options):
    """The config's `analysis` section."""

    metrics: Sequence[StoredScores] = option("Stored scores, which come after those of `metrics`.", ())
    other_baselines: Sequence[str] = option("Further systems that the table for a paper marks against.", ())
    draws: int = option(
        "Draws of the permutation tests that rank metrics.", 1000, ge=1, le=MAX_DRAWS, argument="draws"
    )
    correction: Annotated[str, Choice(("holm", "benjamini-hochberg"))] = option(
        "For many pairs of systems: `holm` (family-wise error) or `benjamini-hochberg` (false discovery "
        "rate).",
        "holm",
    )
    gain_bands: Sequence[float] = option(
        "Where the bands of segment-level gain begin, in points.", (0, 5, 10, 20, 30, 50), min_length=1
    )
    large_difference: float = option("For tags, the smallest large difference in segment BLEU.", 10, gt=0)
    small_edit: int = option("For tags, the most word edits in a small change.", 3, ge=1)
    rescore_costly: bool = option("Run costly metrics again under each reference alone.", False)
    claims: bool = option("Test the claims of the paper on these systems, as for its own experiment.", False)
    min_systems: int = option("The fewest judged systems for correlations by system.", 4, ge=3)


@dataclass(frozen=True, kw_only=True)
class SampleOptions(Options):
    """Who judges how much."""

    segments: int = option(
        "The same for every system. A larger number extends the sample.", 400, ge=1, le=MAX_PLANNED
    )
    judges: int = option("How many get a link or a sheet: `judge-1` and so on.", 5, ge=1, le=MAX_JUDGES)
    votes_per_item: int | None = option("How many of them see each item; by default, all.", None, ge=1)
    extra_vote_every: int = option(
        "With 10, every tenth segment gets one more vote, to measure agreement; with 0, none does.", 0, ge=0
    )
    across_documents: bool = option(
        "Draw a segment from each document in turn, which gives the test by document more power.", False
    )
    stop_early: bool = option(
        "Look after each eighth of the segments, and stop asking about a system once it is settled.", False
    )
    seed: int = option("Decides the segments, their order and the sides.", 1, ge=0)
    damaged_checks: int = option(
        "Each judge's checks that set an output against a damaged copy.", 0, ge=0, le=MAX_CHECKS
    )
    repeated_checks: int = option("Those that repeat an item with the sides swapped.", 0, ge=0, le=MAX_CHECKS)
    pass_rate: float = option(
        "A judge who passes less of either kind of check is flagged, not left out.", 0.7, ge=0, le=1
    )

    def __post_init__(self) -> None:
        if (self.votes_per_item or 0) > self.judges:
            raise InputError(
                f"{self.votes_per_item} votes an item need as many judges, but there are {self.judges}; "
                "raise `judges` or lower `votes_per_item`"
            )
        if self.extra_vote_every and (self.votes_per_item or self.judges) == self.judges:
            raise InputError(
                "every judge sees every item, so nobody is left to give an extra vote; "
                "raise `judges`, lower `votes_per_item`, or drop `extra_vote_every`"
            )


@dataclass(frozen=True, kw_only=True)
class JudgingOptions(SampleOptions):
    """The config's `judging` section."""

    systems: Sequence[str] = option("Those to judge; by default, all.", ())
    baseline: str | None = option("What they are judged against; by default, the experiment's.", None)
    instructions: str | None = option("Replaces the English ones on the page and sheets.", None)
    database: str | None = option(
        "The SQLite file of links and votes, outside `results/`. By default `judging/<name>.sqlite`.", None
    )
