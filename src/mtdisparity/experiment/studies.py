"""Each study of an experiment as the rules see it: its files, and the settings of the jobs that make them."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from mtdisparity.experiment.campaign import locate_campaign
from mtdisparity.experiment.config import Experiment
from mtdisparity.experiment.jobs import Plan
from mtdisparity.experiment.plan import plan_experiment
from mtdisparity.experiment.records import describe_run, describe_study
from mtdisparity.judgments.importers import files_named_by, parse_source, resolve_paths
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.registry import as_entry
from mtdisparity.study import layout
from mtdisparity.study.given import LABELS, files_given
from mtdisparity.study.patterns import fill_set

VOTE_SELECTION = ("repeats", "exclude_judges")


def plan_studies(plan: Plan) -> dict[str | None, "StudyPlan"]:
    """By the name of the set. An experiment without sets is one study, under None."""
    plans = list(map(plan_experiment, plan.experiment.sets.values())) or [plan]
    return {one.experiment.set_name: _plan_study(one) for one in plans}


def analysis_settings(experiment: Experiment) -> dict[str, Any]:
    """What `analyze` and `suite` take. By then, the votes are chosen and all metrics are scored."""
    human = {key: value for key, value in experiment.config["human"].items() if key not in VOTE_SELECTION}
    return {"human": human, "analysis": experiment.config["analysis"] | {"metrics": []}}


def counts_words(metric: Metric) -> bool:
    return bool(metric.segmented or metric.columns)


def _plan_study(plan: Plan) -> "StudyPlan":
    experiment = plan.experiment
    judgments = [resolve_paths(entry, experiment.input_path) for entry in experiment.config["judgments"]]
    for entry in judgments:
        if "format" in entry:
            parse_source(entry)
    campaign = locate_campaign(experiment)
    return StudyPlan(plan, experiment.results, campaign, {} if campaign else _reading(plan), judgments)


def _reading(plan: Plan) -> dict[str, Any]:
    experiment, resolve = plan.experiment, plan.experiment.input_path
    if test := dict(experiment.config.get("test", {})):
        test |= {key: resolve(test[key]) for key in ("source", *LABELS) if key in test}
        test["references"] = list(map(resolve, test["references"]))
    else:
        source, *references = plan.texts["test"]
        test = {"source": source, "references": references, "from_corpus": True}
    outputs = {
        run: {"path": resolve(file), "field": system.field}
        for system in experiment.systems
        for run, file in experiment.runs.get(system.name, {}).items()
    }
    languages = [experiment.config[f"{side}_language"] for side in ("source", "target")]
    return {"test": test, "outputs": outputs, "languages": languages, "trained": list(plan.files)}


@dataclass(frozen=True)
class StudyPlan:
    """One study to be made: that of an experiment, or of one of its sets."""

    plan: Plan
    folder: str
    campaign: dict[str, Any] | None
    reading: dict[str, Any]
    """Without a campaign, the settings of `read-texts`."""
    judgments: list[dict[str, Any]]
    """The config's entries, with their paths resolved."""

    @property
    def experiment(self) -> Experiment:
        return self.plan.experiment

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return {metric.name: metric for metric in self.experiment.metrics}

    @cached_property
    def content(self) -> dict[str, Any]:
        """The content of study.json. Empty for a campaign, whose own job writes that file."""
        return {} if self.campaign else describe_study(self.plan)

    def for_any_set(self) -> "StudyPlan":
        """The same, with the wildcard `set` in its paths, so that one rule serves all sets."""
        return replace(self, folder=f"{self.folder.rpartition('/')[0]}/{{set}}")

    def path(self, name: str) -> str:
        return f"{self.folder}/{name}"

    def paths(self, names: Iterable[str]) -> list[str]:
        return list(map(self.path, names))

    def own(self, patterns: Iterable[str]) -> list[str]:
        """The paths that patterns with the wildcard `set` stand for in this study."""
        return fill_set(list(map(str, patterns)), self.experiment.set_name or "")

    def log(self, step: str) -> str:
        return self.path(f"{layout.LOGS}/{step}.log")

    def metric_log(self, metric: str) -> str:
        return self.log(f"metrics/{metric}")

    # The files, as inputs and outputs of rules.

    @cached_property
    def _named_runs(self) -> list[str]:
        """The runs whose files the rules name one by one.

        There are none for a campaign, whose systems are not known yet, or for sets, which share their rules
        but not their systems. Those rules name only a record that lists the files.
        """
        is_named = not (self.campaign or self.experiment.set_name)
        return [run["name"] for run in layout.runs_in(self.content)] if is_named else []

    @property
    def text_record(self) -> str:
        """The file that lists the copied texts. A rule that cannot name the texts depends on this."""
        return self.path(layout.record_of(layout.TEXTS))

    @property
    def test_set(self) -> list[str]:
        return self.paths(layout.texts_named(self.content)) if self._named_runs else []

    @property
    def given_outputs(self) -> list[str]:
        return self.paths(layout.output_of(run) for run in self._named_runs if run not in self.plan.files)

    @property
    def outputs(self) -> list[str]:
        return self.paths(map(layout.output_of, self._named_runs))

    @property
    def texts(self) -> list[str]:
        return [*self.test_set, *self.outputs] or [self.text_record]

    def scores_by(self, metric: str) -> list[str]:
        return self._scores(metric, self._named_runs)

    @property
    def default_metrics(self) -> list[str]:
        return [name for name in self.metrics if name in DEFAULT_METRICS]

    @property
    def shared_scores(self) -> list[str]:
        """The files in which the default metrics stand side by side."""
        return self._scores(None, self._named_runs if self.default_metrics else [])

    def _scores(self, metric: str | None, runs: list[str]) -> list[str]:
        names = (name for run in runs for name in layout.scores_of(run, metric))
        return self.paths([layout.record_of_scores(metric), *names])

    @property
    def tuning_logs(self) -> list[str]:
        return self.paths(
            layout.tuning_log_of(system.name) for system in self.experiment.systems if system.seeds
        )

    @property
    def files(self) -> list[str]:
        """All that the scored study consists of."""
        others = (
            file for name in self.metrics if name not in DEFAULT_METRICS for file in self.scores_by(name)
        )
        traces = self.paths(map(layout.trace_of, self.plan.files))
        return [
            self.path(layout.STUDY_FILE),
            *self.texts,
            *self.shared_scores,
            *others,
            *self.tuning_logs,
            *traces,
        ]

    @property
    def overlap(self) -> list[str]:
        return (
            [self.path(layout.OVERLAP)]
            if self.experiment.trains and self.metrics and self.content["references"]
            else []
        )

    @property
    def paper(self) -> list[str]:
        return (
            [self.path(layout.PAPER)] if any(system.published for system in self.experiment.systems) else []
        )

    @property
    def campaign_files(self) -> list[str]:
        return list(self.campaign["files"].values()) if self.campaign else []

    @property
    def judgment_files(self) -> list[str]:
        return [*(path for entry in self.judgments for path in files_named_by(entry)), *self.campaign_files]

    @property
    def given_files(self) -> list[str]:
        """What `read-texts` reads."""
        return files_given(self.reading["test"], self.reading["outputs"])

    def read_by(self, metric: str) -> list[str]:
        if not self._named_runs:
            return [self.text_record, *self.metrics[metric].files().values()]
        texts = self._texts_for(metric)
        texts_read = self.paths(filter(None, [texts.get("source"), *texts.get("references", [])]))
        return [*self.outputs, *texts_read, *self.metrics[metric].files().values()]

    def _texts_for(self, metric: str) -> dict[str, Any]:
        read = (*self.metrics[metric].reads, *self.metrics[metric].also_reads)
        return {role: self.content[role] for role in ("source", "references") if role in read}

    # The settings of its jobs.

    @property
    def campaign_reading(self) -> dict[str, Any]:
        about = {key: self.experiment.config[key] for key in layout.ABOUT}
        return {"campaign": self.campaign, "metrics": list(map(as_entry, self.metrics.values())), **about}

    def segmenters_for(self, metric: str) -> list[str]:
        return self.experiment.config["segmenters"] if counts_words(self.metrics[metric]) else ["none"]

    def scoring(self, metric: str) -> dict[str, Any]:
        settings = {"metric": as_entry(self.metrics[metric]), "segmenters": self.segmenters_for(metric)}
        if self.campaign:
            return settings
        return settings | {
            "systems": [run["name"] for run in layout.runs_in(self.content)],
            **self._texts_for(metric),
        }

    def collecting(self, votes: list[str], looks: list[str]) -> dict[str, Any]:
        """`votes` and `looks` are the files that come from the judging database."""
        return {
            "judgments": [*self.judgments, *({"path": [path], "format": "votes"} for path in votes)],
            "campaign": self.campaign,
            **({"looks": looks[0]} if looks else {}),
            **{key: self.experiment.config["human"][key] for key in VOTE_SELECTION},
        }

    @property
    def overlap_arguments(self) -> str:
        words = ["--source", self.path(self.content["source"]), "--reference"]
        words += [*self.paths(self.content["references"]), f"--segmenter={self.content['segmenters'][0]}"]
        for split in filter(self.plan.texts.get, ("train", "devtest")):
            words += [f"--{split}", *self.plan.texts[split][:2]]
        for name, texts in self.plan.lm_texts.items():
            _, segments = layout.score_files(name, next(iter(self.default_metrics or self.metrics)))
            words += ["--system", name, self.path(segments), *texts]
        if len(self.default_metrics) < len(self.metrics):
            words += ["--study", self.path(layout.STUDY_FILE)]
        return shlex.join(words)

    @property
    def provenance(self) -> dict[str, Any]:
        logs = [(job.name, self.plan.log(key)) for key, job in self.plan.jobs.items()]
        logs.append(
            ("campaign", self.log("campaign")) if self.campaign else ("read texts", self.log("read_texts"))
        )
        logs += [(f"score with {name}", self.metric_log(name)) for name in self.metrics]
        logs += [("overlap", self.log("overlap"))] if self.overlap else []
        return describe_run(self.plan) | {"logs": logs}
