"""The jobs that write an experiment's results folders, as the Snakefile plans them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mtdisparity.experiment.inputs import WORK
from mtdisparity.experiment.jobs import Plan
from mtdisparity.experiment.locks import STATE
from mtdisparity.experiment.plan import training_files
from mtdisparity.experiment.stamps import RESULTS, is_current, stamp_path
from mtdisparity.experiment.systems_folder import describe_systems
from mtdisparity.io.checksums import checksums_in, code_checksum, digest
from mtdisparity.io.secrets import concealed
from mtdisparity.io.versioned import write_record
from mtdisparity.judging.database import fingerprint
from mtdisparity.judging.folders import databases_of
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.registry import as_entry, load_metrics
from mtdisparity.options import as_values
from mtdisparity.study.layout import LOGS, SETS
from mtdisparity.study.provenance import package_versions
from mtdisparity.study.specification import Context, Specification
from mtdisparity.text.registry import behind_tokenizer

SYSTEMS, OUTPUTS, SCORE, HUMAN, METRICS = "systems", "outputs", "score", "human", "metrics"
JUDGED = (HUMAN, RESULTS)
SETTINGS_FILE = "settings.json"
SCORE_CACHE = Path(WORK, "scores")


@dataclass(frozen=True)
class Stage:
    """One such job."""

    name: str
    """Its stamp and its log are named after it."""
    folder: str
    specifications: Mapping[str, Specification] = field(default_factory=dict)
    """By set for the results above all sets. Any other stage has one, with an empty name."""
    systems: Mapping[str, Any] = field(default_factory=dict)
    """The trained systems to link."""
    corpus_files: Sequence[str] = ()
    """The user's files that the systems were trained on. The stamp notes them too."""

    @cached_property
    def files(self) -> list[str]:
        """The files that the job reads."""
        is_judged = self.name in JUDGED
        read = (one if is_judged else replace(one, judgments=[]) for one in self.specifications.values())
        return list(dict.fromkeys(file for one in read for file in one.files()))

    @cached_property
    def metrics(self) -> list[Metric]:
        return [metric for one in self.specifications.values() for metric in load_metrics(one.metrics or ())]

    @cached_property
    def segmenters(self) -> list[str]:
        return sorted({name for one in self.specifications.values() for name in one.segmenters})

    @cached_property
    def settings(self) -> dict[str, Any]:
        """What `mtdisparity stage` is told, with a reference in place of each command and address."""
        specifications = {name: as_values(one) for name, one in self.specifications.items()}
        own = {"stage": self.name, "folder": self.folder, "inputs": [*self.corpus_files, *self.files]}
        return concealed({**own, "specifications": specifications, "systems": self.systems})

    @cached_property
    def key(self) -> str:
        """The hash of all that decides the result, but for the content of the files."""
        tools = [(metric.versions(), checksums_in(metric.shell_line())) for metric in self.metrics]
        segmenters = list(map(behind_tokenizer, self.segmenters))
        # A judging database also changes when a link is made, so a hash of its votes stands for it.
        judged = self.specifications.values() if self.name in JUDGED else ()
        votes = list(
            filter(None, (fingerprint(path) for one in judged for path in databases_of(one.context)))
        )
        return digest([self.settings, tools, segmenters, votes, code_checksum(), package_versions()])[:12]

    @property
    def log(self) -> str:
        return f"{self.folder}/{LOGS}/{self.name}.log"

    @property
    def stamp(self) -> str:
        return str(stamp_path(Path(self.folder), self.name))

    def is_current(self) -> bool:
        return is_current(Path(self.folder), self.name, self.key)

    def write_settings(self) -> Path:
        """Write the settings, which are too long for a command line, and return their folder."""
        path = STATE / "stages" / self.key / SETTINGS_FILE
        if not path.exists():
            write_record(path, {"key": self.key, **self.settings})
        return path.parent


def plan_stages(plan: Plan) -> dict[tuple[str, str], Stage]:
    """Every stage, by its set and its name. The set is "" for those of the experiment's own folder."""
    experiment, stages = plan.experiment, dict[tuple[str, str], Stage]()
    specifications = experiment.specifications(training_files(plan))
    for name, whole in specifications.items():
        folder = f"{experiment.results}/{SETS}/{name}" if name else experiment.results
        parts = {f"{METRICS}/{one.name}": _for_metric(whole, one) for one in costly_metrics(whole)}
        parts |= dict.fromkeys((OUTPUTS, SCORE, HUMAN), whole.with_context(overlap=None))
        own = [Stage(stage, folder, {"": part}) for stage, part in parts.items()]
        known = whole.context.provenance
        logs = [*known.get("logs", ()), *([one.name, one.log] for one in own if one.name != OUTPUTS)]
        specifications[name] = whole.with_context(provenance=known | {"logs": logs})
        own.append(Stage(RESULTS, folder, {"": specifications[name]}))
        stages |= {(name, stage.name): stage for stage in own}
    corpus_files = list({path: None for job in plan.jobs.values() for path in job.checksums})
    stages["", RESULTS] = Stage(RESULTS, experiment.results, specifications, corpus_files=corpus_files)
    stages["", SYSTEMS] = Stage(SYSTEMS, experiment.results, systems=describe_systems(plan))
    return stages


def costly_metrics(specification: Specification) -> list[Metric]:
    """The metrics that get a job of their own, with the memory and GPU that they need."""
    return [metric for metric in load_metrics(specification.metrics or ()) if metric.costly]


def _for_metric(whole: Specification, metric: Metric) -> Specification:
    """The texts and this metric alone, so that no other change sends its job to a GPU again."""
    return Specification(
        source_language=whole.source_language,
        target_language=whole.target_language,
        segmenters=whole.segmenters,
        metrics=[as_entry(metric)],
        baseline=whole.baseline,
        test=whole.test,
        systems=[replace(system, tuned_on=[]) for system in whole.systems],
        campaign=whole.campaign,
        context=Context(
            campaign_files=whole.context.campaign_files, test_from_corpus=whole.context.test_from_corpus
        ),
    )
