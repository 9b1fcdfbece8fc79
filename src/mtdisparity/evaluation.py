"""The one way from a specification to a study, and from the studies to a comparison."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from mtdisparity.errors import InputError
from mtdisparity.io.segments import locate
from mtdisparity.metrics.cache import ScoreCache
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scoring import score
from mtdisparity.study.campaigns import parse_campaign
from mtdisparity.study.campaigns.base import Campaign
from mtdisparity.study.campaigns.building import campaign_scores, campaign_study
from mtdisparity.study.model import Study
from mtdisparity.study.reading import study_in_files
from mtdisparity.study.specification import Specification

if TYPE_CHECKING:
    from mtdisparity.report.comparison import Comparison


def load_study(
    specification: Specification, scored: bool = True, judged: bool = True, cache: ScoreCache | None = None
) -> Study:
    """The specification must be resolved."""
    loader = _Loader(specification)
    study = loader.judged(loader.read()) if judged else loader.read()
    return loader.scored(study, cache) if scored else study


def evaluate(specifications: Mapping[str, Specification], cache: ScoreCache | None = None) -> "Comparison":
    """Every set is read and checked first, so that a mistake is reported before any scoring."""
    # A job that only scores does without these.
    from mtdisparity.analysis.analysis import Analysis
    from mtdisparity.analysis.settings import settings_of
    from mtdisparity.report.comparison import Comparison

    loaders = {name: _Loader(one) for name, one in specifications.items()}
    studies = {name: loader.judged(loader.read()) for name, loader in loaders.items()}
    scored = {name: loaders.pop(name).scored(study, cache) for name, study in studies.items()}
    first = next(iter(specifications.values()))
    return Comparison(Analysis(scored, settings_of(first), first.context.suite_title))


@dataclass(frozen=True)
class _Loader:
    """The three steps share the campaign, so that its files are parsed once."""

    specification: Specification

    @cached_property
    def _campaign(self) -> Campaign | None:
        entry = self.specification.campaign
        return parse_campaign(entry, self.specification.context.campaign_files) if entry else None

    def read(self) -> Study:
        given = self.specification
        study = campaign_study(self._campaign, given) if self._campaign else study_in_files(given)
        for metric in load_metrics(given.metrics or ()):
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

    def judged(self, study: Study) -> Study:
        from mtdisparity.judging.counting import judgments_of

        return replace(study, judgments=judgments_of(study, self._campaign))

    def scored(self, study: Study, cache: ScoreCache | None) -> Study:
        metrics = load_metrics(self.specification.metrics or ())
        stored = campaign_scores(self._campaign, study, metrics) if self._campaign else {}
        own = (cache.score if cache else score)(study.texts, metrics, study.other_segmenters)
        return replace(
            study, scores=stored | own if self.specification.context.campaign_leads else own | stored
        )
