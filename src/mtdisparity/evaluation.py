"""The one way from a specification to a study, and from the studies to a comparison.

Nothing here imports pandas until the texts are read, so that other processes score and check them meanwhile.
"""

from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from mtdisparity.errors import InputError
from mtdisparity.io.segments import locate
from mtdisparity.judgments.model import Judgments
from mtdisparity.metrics.cache import ScoreCache
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.scoring import require_scorable, score
from mtdisparity.processes import Task, in_background, processes_for
from mtdisparity.study.model import Study
from mtdisparity.study.reading import study_in_files
from mtdisparity.study.specification import Specification
from mtdisparity.study.text_tasks import TextTasks
from mtdisparity.text.registry import COMMAND_PREFIX

if TYPE_CHECKING:
    from mtdisparity.report.comparison import Comparison
    from mtdisparity.study.campaigns.base import Campaign

EVERYTHING = ("scores", "warnings", "spelling", "checks", "judgments")
SCORES, WARNINGS, SPELLING, CHECKS, JUDGMENTS = EVERYTHING
"""What can be loaded beside the texts. A study works out the middle three by itself when it is asked."""


def load_study(
    specification: Specification,
    parts: Collection[str] = (SCORES, JUDGMENTS),
    cache: ScoreCache | None = None,
) -> Study:
    """The specification must be resolved."""
    loader = _Loader(specification, parts, cache)
    with _working([loader]):
        loader.read_judgments()
        loader.collect()
    return loader.finish()


def evaluate(specifications: Mapping[str, Specification], cache: ScoreCache | None = None) -> "Comparison":
    """Every set is read first, so that a mistake is reported before any costly scoring."""
    loaders = {name: _Loader(one, EVERYTHING, cache) for name, one in specifications.items()}
    with _working(loaders.values()):
        from mtdisparity.analysis.analysis import Analysis
        from mtdisparity.analysis.settings import settings_of
        from mtdisparity.report.comparison import Comparison

        for loader in loaders.values():
            loader.read_judgments()
        import_module("scipy.special")  # The tests need it next, and until the workers end there is time.
        for loader in loaders.values():
            loader.collect()
    studies = {name: loaders.pop(name).finish() for name in specifications}
    first = next(iter(specifications.values()))
    return Comparison(Analysis(studies, settings_of(first), first.context.suite_title))


class _Loader:
    """Reads one set's texts as it is made. Its later steps share the campaign, which is parsed once."""

    def __init__(self, given: Specification, parts: Collection[str], cache: ScoreCache | None) -> None:
        self._parts, self._cache = parts, cache
        self._metrics = load_metrics(given.metrics or ())
        self._campaign: Campaign | None = None
        self._scores: dict[str, Scores] = {}
        self._known: dict[str, Any] = {}
        self.study = self._read(given)
        self.tasks = TextTasks(self.study, cache)
        self.judging = Task(partial(_judgments_of, self.study, self._campaign))
        if SCORES in parts:
            self._plan_scores()
        if CHECKS in parts:
            self.tasks.add_checks()

    def read_judgments(self) -> None:
        if JUDGMENTS in self._parts:
            self.study = replace(self.study, judgments=self.judging.result())

    def collect(self) -> None:
        scores, self._known = self.tasks.collect()
        self._scores |= scores

    def finish(self) -> Study:
        """Score with the metrics that are left. A model, a command or a function stays in this process."""
        study, scores = self.study, self._scores
        if SCORES in self._parts:
            rest = [metric for metric in self._metrics if metric.name not in scores]
            scores |= (self._cache.score if self._cache else score)(study.texts, rest, study.other_segmenters)
            study = replace(study, scores={metric.name: scores[metric.name] for metric in self._in_order})
        return study.knowing(self._known)

    def _read(self, given: Specification) -> Study:
        if given.campaign:
            from mtdisparity.study.campaigns import parse_campaign
            from mtdisparity.study.campaigns.building import campaign_study

            self._campaign = parse_campaign(given.campaign, given.context.campaign_files)
            study = campaign_study(self._campaign, given)
        else:
            study = study_in_files(given)
        for metric in self._metrics:
            if missing := [file for file in metric.files().values() if not locate(file)[0].exists()]:
                content = "is named by" if metric.costly else "should hold the scores of"
                raise InputError(f"there is no such file; it {content} {metric.label}", missing[0])
        texts = replace(
            study.texts,
            source_language=study.source_language,
            target_language=study.target_language,
            documents=study.documents.names if study.documents else (),
            independent=study.independent,
        )
        return replace(study, texts=texts)

    def _plan_scores(self) -> None:
        own = list(self._metrics)
        if self._campaign:
            from mtdisparity.study.campaigns.building import campaign_scores

            self._scores = campaign_scores(self._campaign, self.study, own)
        require_scorable(self.study.texts, own)
        stored = [scores.metric for scores in self._scores.values()]
        self._in_order = stored + own if self.study.specification.context.campaign_leads else own + stored
        self.tasks.add_scoring(own)
        if WARNINGS in self._parts:
            self.tasks.add_warnings(self._in_order, with_spelling=SPELLING in self._parts)


def _judgments_of(study: Study, campaign: "Campaign | None") -> Judgments:
    from mtdisparity.judging.counting import judgments_of

    return judgments_of(study, campaign)


def _working(loaders: Collection[_Loader]) -> AbstractContextManager[None]:
    """Start the loaders' tasks, if they are worth other processes."""
    studies = [loader.study for loader in loaders]
    processes = processes_for(sum(study.lines for study in studies))
    if any(name.startswith(COMMAND_PREFIX) for study in studies for name in study.segmenters):
        processes = 1  # Or each worker would run the user's program on the same texts.
    for loader in loaders if processes > 1 else ():
        loader.tasks.load_segmenter()
    # One set's judgments are read here meanwhile. Those of several would keep this process busy for longest.
    judging = [loader.judging for loader in loaders if loader.study.specification.judgments]
    tasks = [task for loader in loaders for task in loader.tasks.all]
    return in_background(judging + tasks if len(judging) > 1 else tasks, processes)
