"""Ratings: one judge's score for one output, with the errors that they marked."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from mtdisparity.io.lines import normalize
from mtdisparity.judgments.votes import HUMAN

MQM = "mqm"
SOURCE, TARGET = "source", "target"


class Span(NamedTuple):
    """A marked error, as a slice of the normalized text. Some, such as omissions, have no place."""

    side: str = TARGET
    start: int | None = None
    end: int | None = None
    category: str = ""
    severity: str = ""
    weight: float | None = None

    def after_normalizing(self, raw: str) -> "Span":
        """The same span, if its offsets counted the characters of `raw`."""
        if self.start is None or self.end is None:
            return self
        marked = raw[self.start : self.end]
        end = len(normalize(raw[: self.start] + marked))
        return self._replace(start=max(0, end - len(normalize(marked))), end=end)


class Rating(NamedTuple):
    segment: int
    system: str
    judge: str
    """Empty if the file does not say."""
    score: float
    protocol: str
    direction: int = 1
    """-1 for a penalty."""
    judge_kind: str = HUMAN
    spans: tuple[Span, ...] = ()
    domain: str = ""


class Output(NamedTuple):
    """What the ratings that may be averaged have in common."""

    judge_kind: str
    protocol: str
    direction: int
    system: str
    segment: int
    domain: str


def by_output(ratings: Iterable[Rating]) -> dict[Output, list[Rating]]:
    grouped = defaultdict(list)
    for r in ratings:
        grouped[Output(r.judge_kind, r.protocol, r.direction, r.system, r.segment, r.domain)].append(r)
    return grouped


def mean_score(ratings: Iterable[Rating]) -> float:
    return fmean([rating.score for rating in ratings])


def standardize(ratings: Sequence[Rating]) -> list[Rating]:
    """Each score in standard deviations from its judge's mean. A judge who gave only one value gets 0."""
    scores = defaultdict(list)
    for rating in ratings:
        scores[rating.judge].append(rating.score)
    means = {judge: fmean(given) for judge, given in scores.items()}
    spreads = {
        judge: stdev(given) if len(set(given)) > 1 else float("inf") for judge, given in scores.items()
    }
    return [
        r._replace(score=(r.score - means[r.judge]) / spreads[r.judge], protocol=f"{r.protocol}-z")
        for r in ratings
    ]
