"""What happens around an experiment's jobs: the checks before the first, and the upkeep of its folders."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from mtdisparity.experiment.config import Experiment
from mtdisparity.experiment.inputs import WORK
from mtdisparity.experiment.jobs import Plan
from mtdisparity.experiment.studies import StudyPlan
from mtdisparity.io.files import write_lines
from mtdisparity.io.secrets import concealed
from mtdisparity.judgments.importers import require_known_systems
from mtdisparity.runtime.compiling import compile_in_background
from mtdisparity.runtime.content.checksums import digest
from mtdisparity.runtime.content.freshness import note_config
from mtdisparity.runtime.content.tidying import make_room, remove_leftovers
from mtdisparity.study.layout import ANALYSIS
from mtdisparity.text import registry


@dataclass
class Supervisor:
    """The checks and the upkeep of one experiment during a run.

    It identifies jobs by their logs, since a parent workflow may rename the rules.
    """

    plan: Plan
    studies: Mapping[str | None, StudyPlan]
    settings_files: dict[str, str] = field(default_factory=dict)
    """The content of each, by its path."""

    def __post_init__(self) -> None:
        # Any job may meet a reference in study.json, so each command goes into the environment now.
        concealed([one.config for one in self.experiments])

    @cached_property
    def experiments(self) -> list[Experiment]:
        """The sets, and then the whole."""
        return [*self.plan.experiment.sets.values(), self.plan.experiment]

    @cached_property
    def downloads(self) -> dict[str, list[str]]:
        return {path: how for one in self.experiments for path, how in one.inputs.downloads.items()}

    def settings_file(self, values: Mapping[str, Any]) -> str:
        """For settings too long for a command line. Named by its content, it is written before any job."""
        content = json.dumps(concealed(values), indent=2, ensure_ascii=False)
        path = f"{WORK}/settings/{digest(content)[:12]}.json"
        self.settings_files[path] = content
        return path

    def require_data(self, due: Collection[str]) -> None:
        """Say what is wrong now, not an hour into the run. `due` holds the logs of the jobs that will run."""
        for study in self.studies.values():
            experiment = study.experiment
            experiment.inputs.require_folder()
            is_scored = any(study.metric_log(name) in due for name in study.metrics)
            if is_scored and study.log("collect_votes") in due and not study.campaign:
                self._download(study.judgment_files)
                systems = [system.name for system in experiment.systems]
                require_known_systems(study.judgments, systems, experiment.baseline)

    def require_programs(self, due: Collection[str]) -> None:
        for key, job in self.plan.jobs.items():
            if "tokenizer" in job.options and self.plan.log(key) in due:
                registry.require_tokenizer(job.options["tokenizer"])
        for study in self.studies.values():
            for name, metric in study.metrics.items():
                if study.metric_log(name) in due:
                    metric.require_installed()
                    for segmenter in study.segmenters_for(name):
                        registry.require_segmenter(segmenter)

    def prepare_folders(self, files: Collection[str], is_made: Callable[[str], bool]) -> None:
        """`files` are those that the jobs will write, and `is_made` says whether any rule makes a path."""
        pending = {Path(path) for path in files if not path.startswith(f"{WORK}/")}
        for experiment in self.experiments:
            own = {path for path in pending if path.is_relative_to(experiment.results)}
            make_room(Path(experiment.results), own)
            note_config(Path(experiment.results), started=self._digests[experiment.results])
            pending -= own
        inputs = [path for one in self.experiments for path in one.inputs.used.values()]
        remove_leftovers(Path(self.plan.experiment.results), is_made, inputs)
        for path, content in self.settings_files.items():
            write_lines(Path(path), [content])

    def note_current(self, outputs: Collection[str]) -> None:
        for experiment in self.experiments:
            if f"{experiment.results}/{ANALYSIS}" in outputs:
                note_config(Path(experiment.results), analysed=self._digests[experiment.results])

    def use_idle_core(self, due: Collection[str]) -> None:
        """Compile the engine on the core that the jobs before training leave idle."""
        rules = {job.rule for key, job in self.plan.jobs.items() if self.plan.log(key) in due}
        if rules & {"phrases", "binary_phrases"} and "decode" in rules:
            compile_in_background()

    @cached_property
    def _digests(self) -> dict[str, str]:
        """By results folder, a hash of its config and of the names that its patterns match."""
        configs: dict[str, object] = {one.results: [one.own_config, one.runs] for one in self.experiments}
        configs[self.plan.experiment.results] = list(configs.values())
        return {
            results: digest(json.dumps(config, sort_keys=True, default=str))
            for results, config in configs.items()
        }

    def _download(self, paths: Collection[str]) -> None:
        """Fetch these files now. Their download jobs then find them in place."""
        for path in paths:
            if path in self.downloads and not Path(path).exists():
                from mtdisparity.experiment.download import download_url

                _, url, _, sha256 = self.downloads[path]
                download_url(url, sha256, Path(path))
