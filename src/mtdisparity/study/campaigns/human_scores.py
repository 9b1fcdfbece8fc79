"""The human scores of an mt-metrics-eval folder as ratings, with their error spans."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean

from mtdisparity.judgments.importers.annotations import Annotation, shares_of
from mtdisparity.judgments.importers.base import Found, RatingSource
from mtdisparity.judgments.ratings import MQM, SOURCE, Rating
from mtdisparity.study.campaigns.score_files import read_errors, read_scores, read_totals


@dataclass(frozen=True, kw_only=True)
class HumanScores(RatingSource):
    """The files hold MQM penalties negated, so that higher is better everywhere."""

    source: Sequence[str]
    """Raw, as is the `text_of` a system: spans count its characters."""
    text_of: Callable[[str], Sequence[str]]
    totals: Path | None
    error_files: Mapping[str, Path]
    """By rater."""

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Rating]]:
        source = self.source
        errors = [read_errors(path, len(source), judge) for judge, path in self.error_files.items()]
        for system, scores in self._scores.items():
            if system not in systems and system not in self.extra_systems:
                continue
            text = self.text_of(system)
            for index, given in enumerate(scores):
                if given is None:
                    continue
                raters = [
                    marked for blocks in errors if system in blocks and (marked := blocks[system][index])
                ]
                score = self._sign * given + 0.0
                for judge, own, spans, _ in shares_of(score, raters) or [Annotation("", score)]:
                    placed = (
                        s.after_normalizing((source if s.side == SOURCE else text)[index]) for s in spans
                    )
                    rating = Rating(
                        index + 1, system, judge, own, self.protocol, self._sign, spans=tuple(placed)
                    )
                    yield Found(self.paths[0], index + 1, rating)

    def system_totals(self) -> dict[str, float]:
        rated = {system: [x for x in scores if x is not None] for system, scores in self._scores.items()}
        totals = {system: fmean(scores) for system, scores in rated.items() if scores}
        totals |= read_totals(self.totals)
        return {system: self._sign * total + 0.0 for system, total in totals.items()}

    @cached_property
    def _scores(self) -> dict[str, list[float | None]]:
        return read_scores(self.paths[0], len(self.source))

    @cached_property
    def _sign(self) -> int:
        negated = all((score or 0) <= 0 for scores in self._scores.values() for score in scores)
        return -1 if MQM in self.protocol.lower() and negated else 1
