"""The slow work that needs only a study's texts: matching strings, removing spelling, and the checks.

Each piece is a task, so that it can run in another process, or come from the cache of an earlier job.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from mtdisparity.checks.base import Finding, Given
from mtdisparity.checks.registry import Checker, Findings
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.cache import ScoreCache
from mtdisparity.metrics.checks import text_warnings
from mtdisparity.metrics.counting import version_of
from mtdisparity.metrics.registry import as_entry
from mtdisparity.metrics.scores import Scores, as_record, as_warning
from mtdisparity.metrics.scoring import score
from mtdisparity.metrics.spelling import Edit, Recounted, can_rescore
from mtdisparity.processes import Task
from mtdisparity.study.model import Study

_PACKAGES = ("babel", "ftfy", "pycld2", "regex", "unicode-rbnf")
"""Those whose data the checks and the spelling go by."""


class TextTasks:
    """One study's tasks. Add those that are wanted, start `all` if that is worth it, and then `collect`."""

    def __init__(self, study: Study, cache: ScoreCache | None) -> None:
        self._study, self._cache = study, cache
        self._scoring: list[Task[tuple[dict[str, Scores], dict[str, Any]]]] = []
        self._warning: list[Task[tuple[Any, Recounted]]] = []
        self._checking: dict[str, Task[Any]] = {}
        self._is_segmented = False

    @property
    def all(self) -> list[Task]:
        """The longest come first."""
        return [*self._warning, *self._scoring, *self._checking.values()]

    def add_scoring(self, metrics: Sequence[Metric]) -> None:
        """With those that only match strings. The ones that need the segmenter share its tokens."""
        quick = list(filter(can_rescore, metrics))
        groups = [[one for one in quick if one.segmented], *([one] for one in quick if not one.segmented)]
        self._is_segmented = bool(groups[0])
        self._scoring = [Task(partial(self._score, group)) for group in groups if group]

    def add_warnings(self, metrics: Sequence[Metric], with_spelling: bool) -> None:
        """`metrics` are all of the study's. `with_spelling` also scores the first without spelling."""
        self._warning = [Task(partial(self._warn, metrics, with_spelling))]

    def add_checks(self) -> None:
        study = self._study
        checker = Checker(Given(study.texts, study.baseline, study.target_language))
        self._checking = {run: Task(partial(self._check, checker, run)) for run in study.outputs}

    def load_segmenter(self) -> None:
        """Before a fork, since two workers must not both download its model."""
        if self._is_segmented:
            self._study.texts.segmenter  # noqa: B018

    def collect(self) -> tuple[dict[str, Scores], dict[str, Any]]:
        """The scores by metric, and what else was found, as `Study.knowing` takes it."""
        scores, respelling = dict[str, Scores](), self._study.respelling
        known: dict[str, Any] = {"respelling": respelling}
        for scoring in self._scoring:
            own, tokens = scoring.result()
            scores |= own
            vars(self._study.texts).update(tokens)  # They are cached properties.
        for warning in self._warning:
            (warnings, edits), recounted = warning.result()
            respelling.take_over([Edit(*edit) for edit in edits], recounted)
            known["text_warnings"] = list(map(as_warning, warnings))
        if self._checking:
            known["findings"] = {run: _as_findings(task.result()) for run, task in self._checking.items()}
        return scores, known

    def _score(self, metrics: Sequence[Metric]) -> tuple[dict[str, Scores], dict[str, Any]]:
        """With the tokens, which the report needs too. A segmenter may take longer than all the scoring."""
        study = self._study
        scores = (self._cache.score if self._cache else score)(study.texts, metrics, study.other_segmenters)
        names = ("output_tokens", "reference_tokens") if metrics[0].segmented else ()
        return scores, {name: tokens for name, tokens in vars(study.texts).items() if name in names}

    def _warn(self, metrics: Sequence[Metric], with_spelling: bool) -> tuple[Any, Recounted]:
        study, respelling = self._study, self._study.respelling

        def find() -> tuple[list[dict[str, Any]], list[Edit]]:
            warnings = text_warnings(study.texts, metrics, study.other_segmenters, respelling)
            return list(map(as_record, warnings)), respelling.edits

        entries = [as_entry(one) if can_rescore(one) else _role_of(one) for one in metrics]
        found = self._kept(["warnings", entries], find)
        respelling.take_over([Edit(*edit) for edit in found[1]], {})
        # Every verdict asks whether spelling makes the gains in the first metric.
        for first in filter(can_rescore, metrics[:1] if with_spelling and len(study.systems) > 1 else ()):
            respelling.recount(first, list(study.outputs))
        return found, respelling.recounted

    def _check(self, checker: Checker, run: str) -> Any:
        return self._kept(["checks", run, self._study.baseline], partial(checker.check, run))

    def _kept(self, about: list[object], find: Callable[[], Any]) -> Any:
        if not self._cache:
            return find()
        study = self._study
        versions = list(map(version_of, _PACKAGES))
        return self._cache.record(study.texts, study.other_segmenters, [about, versions], find)


def _role_of(metric: Metric) -> list[object]:
    """All that the warnings about the texts ask of a metric that does not match strings."""
    return [metric.name, metric.reads, metric.also_reads, metric.segmented]


def _as_findings(by_check: Any) -> Findings:
    return {check: [Finding(*one) for one in found] for check, found in by_check.items()}
