"""Whether one system is better than the baseline: which evidence decides, and what it comes to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mtdisparity.analysis.causes.base import Caution
from mtdisparity.analysis.preferences import CONFOUNDED, UNNAMED
from mtdisparity.analysis.trust import JUDGE_ORDER, can_overrule, collapses, why_set_aside
from mtdisparity.report.difference import Difference
from mtdisparity.report.results import Results
from mtdisparity.report.spelling import findings
from mtdisparity.report.verdict.naming import some
from mtdisparity.stats.stopping import CONTINUE

BETTER, WORSE, UNDECIDED, DISTRUSTED, IDENTICAL = "better", "worse", "undecided", "distrusted", "identical"
_RESCALED = 10
"""One system's scores are so many times the other's where, say, only one file has percentages."""


@dataclass(frozen=True)
class Assessment:
    """All the evidence on one system against the baseline."""

    standard: Results
    system: str

    @cached_property
    def results(self) -> Results:
        """The results that it goes by. They are not the standard ones if its gap is mostly spelling."""
        return self.standard.followed(self.system)

    @cached_property
    def spelling(self) -> list[Any]:
        return findings(self.standard, self.system)

    @property
    def is_decided_without_spelling(self) -> bool:
        is_by_metric = self.deciding and not self.deciding.kind
        return bool(is_by_metric) and any(
            row.metric == self.metric and not row.domain for row in self.spelling[:1]
        )

    @property
    def pair(self) -> tuple[str, str]:
        return self.system, self.results.suite.baseline

    @cached_property
    def votes(self) -> list[Difference]:
        """Its lead in people's votes and then in a model's, once the stopping rule lets them be read."""
        found = (self.results.by_votes(kind, self.system) for kind in JUDGE_ORDER)
        return [votes for votes in found if votes and votes.row.look != 0]

    @cached_property
    def set_aside(self) -> dict[str, str]:
        """For each metric that does not count, the reason."""
        return {
            metric: reason
            for metric, label in self.results.metrics.items()
            if self.results.by_metric(metric, self.system)
            and (reason := why_set_aside(self.results.suite, metric, label, self.system))
        }

    @cached_property
    def scores(self) -> list[Difference]:
        """Its gain under each metric that counts, in the order given."""
        trusted = (metric for metric in self.results.metrics if metric not in self.set_aside)
        return [found for metric in trusted if (found := self.results.by_metric(metric, self.system))]

    @property
    def metric(self) -> str:
        """The first metric that counts; empty if there is none."""
        return self.scores[0].row.metric if self.scores else ""

    @property
    def unnamed(self) -> list[Difference]:
        """The votes that come from ratings which name no judge, and so have no test."""
        return [votes for votes in self.votes if votes.row.raters == UNNAMED]

    @property
    def has_runs(self) -> bool:
        """Whether either side has several runs. Judges see only the first."""
        return any(self.results.suite.systems[system].other_runs for system in self.pair)

    @property
    def has_only_checks(self) -> bool:
        """Whether there is a source to check the outputs against, but no score and no vote."""
        studies = self.results.suite.studies.values()
        return not self.votes and all(study.texts.source and not study.scores for study in studies)

    @cached_property
    def deciding(self) -> Difference | None:
        """The best evidence. Votes on one run give way to a metric that finds the same over all runs."""
        by_metric = self.scores[0].outcome if self.scores else 0
        votes = [
            one
            for one in self.votes
            if one.row.raters != UNNAMED and not (self.has_runs and one.outcome == by_metric != 0)
        ]
        return next(iter([*votes, *self.scores]), None)

    @property
    def score_gain(self) -> Difference | None:
        """A significant gain that a reader may go by: under the first metric that counts, or the first."""
        first = self.results.by_metric(self.results.main, self.system)
        return next((one for one in (*self.scores[:1], first) if one and one.outcome > 0), None)

    @cached_property
    def cautions(self) -> list[Caution]:
        return [
            caution
            for caution in self.results.cautions
            if set(caution.systems) <= set(self.pair) and caution.metric in ("", self.metric)
        ]

    @property
    def grave(self) -> Caution | None:
        """A cause that undermines the side which the first metric favours."""
        if not (self.scores and (side := self.scores[0].outcome)):
            return None
        winner = self.pair[side < 0]
        standing = (c for c in self.cautions if not (c.is_spelling and self.spelling))
        return next((c for c in standing if c.undermines and winner in (c.systems or [winner])), None)

    @property
    def is_doubted_for_errors(self) -> bool:
        return bool(self.grave and self.grave.is_pressing and self.doubt == self.grave.undermines)

    @property
    def opposing(self) -> list[Difference]:
        """The further metrics that significantly take the other side than the first."""
        return [other for other in self.scores[1:] if other.outcome * self.scores[0].outcome < 0]

    @cached_property
    def parts(self) -> list[Difference]:
        """Each domain and set under each kind of votes and the first metric, the best evidence first."""
        by_votes = (
            part for kind in JUDGE_ORDER for part in self.results.parts(kind, self.system, votes=True)
        )
        return [*by_votes, *self.results.parts(self.metric, self.system)]

    @cached_property
    def losses(self) -> list[Difference]:
        """Where it is significantly worse, by evidence as good as the deciding one or better."""
        kinds = [*JUDGE_ORDER, ""]
        counting = kinds[: kinds.index(self.deciding.kind) + 1] if self.deciding else kinds
        best: dict[str, Difference] = {}
        for part in self.parts:
            if part.outcome and part.kind in counting:
                best.setdefault(part.group, part)
        return [part for part in best.values() if part.outcome < 0]

    @cached_property
    def doubt(self) -> str:
        """Why the deciding evidence gives no answer. Empty if it does, or if the gap is merely too small."""
        if self.deciding:
            reasons = self._vote_doubts if self.deciding.kind else self._metric_doubts
            return next(reasons(self.deciding), "")
        if self.unnamed and not self.set_aside:
            return "the ratings name no judge, so no test is possible"
        return self.set_aside.get(self.results.main) or self._why_not_compared()

    def _why_not_compared(self) -> str:
        for name in self.pair:
            if lacking := self.results.suite.lacking(name):
                return f"{self.results.label(name)} lacks {some(lacking, 2, 'set')}, so it has no average"
        if self.has_only_checks:
            if more_errors := next((one.undermines for one in self.cautions if one.undermines), ""):
                return f"there is no reference, but {more_errors}"
            return "with no reference, only the checks for serious errors could run"
        return "neither a metric nor a vote compares the two"

    @cached_property
    def outcome(self) -> str:
        deciding, alike = self.deciding, self.results.suite.first_alike
        if alike[self.system] == alike[self.results.suite.baseline]:
            return IDENTICAL
        if deciding and deciding.outcome and not self.doubt:
            return BETTER if deciding.outcome > 0 else WORSE
        if deciding and deciding.kind:
            return DISTRUSTED if self.score_gain and _is_no_better(deciding) else UNDECIDED
        return DISTRUSTED if self.score_gain else UNDECIDED

    def _vote_doubts(self, votes: Difference) -> Iterator[str]:
        if votes.row.decision == CONTINUE:
            yield "judging goes on"
        if votes.row.raters == CONFOUNDED:
            yield "each had its own judges, so no test is possible"
        if votes.row.units < 2:
            yield f"{votes.evidence} are on one {votes.row.unit}, so no test is possible"
        if votes.outcome and self.has_runs:
            yield f"{votes.evidence} are on only one run of several"
        if votes.is_reversed_by_judge:
            yield f"leaving out one judge reverses {votes.evidence}"
        if votes.outcome:
            return
        if votes.row.decision:
            yield f"{votes.evidence} left it undecided"
        if self.score_gain and _is_no_better(votes):
            yield f"{votes.judges} judged it no better"
        yield f"{votes.evidence} don't settle it"

    def _metric_doubts(self, first: Difference) -> Iterator[str]:
        if not first.is_tested:
            yield f"{first.measure} can't be tested on one {first.row.unit}"
        if against := [one.measure for one in self.opposing if can_overrule(one.row.metric, self.metric)]:
            yield f"{some(against, 1, 'metric')} point{'s' * (len(against) == 1)} the other way"
        if against := self._collapsed(first):
            both = f"{first.measure} and {against[0]}"
            yield f"{both} disagree so much that a file, a scale or a direction may be wrong"
        if self.grave:
            yield self.grave.undermines
        if not first.outcome and self.results.main in self.set_aside:
            yield self.set_aside[self.results.main]

    def _collapsed(self, first: Difference) -> list[str]:
        """The opposing metrics that collapse, or all of them if the first seems to be on two scales."""
        if not self.opposing:
            return []
        scales, scores = self.results.analysis.scales, self.results.scores()
        winner, loser = (scores.loc[system].to_dict() for system in self.pair[:: first.outcome])
        small, large = sorted(abs(side[self.metric]) for side in (winner, loser))
        is_rescaled = large > _RESCALED * small and self.metric in collapses(scales, loser, winner)
        fallen = collapses(scales, winner, loser)
        return [one.measure for one in self.opposing if is_rescaled or one.row.metric in fallen]


def _is_no_better(votes: Difference) -> bool:
    """Whether finished votes lean against the system, or not at all, short of a significant loss."""
    return votes.is_tested and votes.row.decision != CONTINUE and votes.gain <= 0 and not votes.outcome


def leading(results: Results, assessments: list[Assessment]) -> Assessment:
    """The system that the verdict is about: the paper's, the judges' favourite, or else the best scored."""

    def rank(assessed: Assessment) -> tuple:
        winning = assessed.deciding if assessed.outcome == BETTER else None
        preferred = [winning.gain if winning and winning.kind == kind else 0 for kind in JUDGE_ORDER]
        first = assessed.results.by_metric(results.main, assessed.system)
        by_score = bool(first), first.gain if first else 0
        by_votes = [votes.gain for votes in assessed.votes]
        return (
            assessed.pair == results.paper_pair,
            assessed.outcome != IDENTICAL,
            *preferred,
            *by_score,
            by_votes,
        )

    return max(assessments, key=rank)
