"""Loading an experiment: its checked config, its systems and its input files."""

import copy
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.experiment.checks import check_experiment, check_name
from mtdisparity.experiment.document import Document, from_command_line, read_document
from mtdisparity.experiment.inputs import InputFiles, local_or_shipped
from mtdisparity.experiment.metrics import chosen_metrics
from mtdisparity.experiment.schema import check_config
from mtdisparity.experiment.sets import as_system_entry, set_documents
from mtdisparity.experiment.sweep import Sweep, expand_sweep
from mtdisparity.experiment.systems import ConfiguredSystem, given_runs, listed_systems
from mtdisparity.metrics.base import Metric
from mtdisparity.study.declared import stored_paths
from mtdisparity.study.layout import SETS
from mtdisparity.study.patterns import (
    REFERENCE,
    SET,
    require_every_run,
    require_own_in_each_set,
    require_own_runs,
)
from mtdisparity.text.segmenters import default_segmenter

DEFAULT_CONFIG = "config/config.yaml"
DEFAULT_NAME = "default"
INHERITED = (
    "source_language",
    "target_language",
    "data",
    "corpus",
    "test",
    "outputs",
    "segmenters",
    "models",
)


@dataclass(frozen=True)
class Experiment:
    """A checked config, with its systems, its metrics and the files that it names."""

    document: Document
    results: str
    """Its folder."""
    systems: list[ConfiguredSystem]
    sweep: Sweep | None
    inputs: InputFiles
    metrics: list[Metric]
    runs: dict[str, dict[str, str]]
    """The files of each system that is not trained, by the names of its runs."""
    sets: dict[str, "Experiment"] = field(default_factory=dict)
    """Each test set as an experiment of its own. If there are any, only they have systems."""
    set_name: str | None = None

    @property
    def config(self) -> dict[str, Any]:
        return self.document.values

    @property
    def name(self) -> str:
        return self.config["name"]

    @property
    def baseline(self) -> str:
        return self.config["baseline"]

    @property
    def own_config(self) -> dict[str, Any]:
        """The config, without `downloads` in a set: a new checksum for another set must not rerun it."""
        return (
            self.config | {"data": self.config["data"] | {"downloads": []}} if self.set_name else self.config
        )

    @property
    def trains(self) -> bool:
        return any(system.settings for system in self.systems)

    def input_path(self, text: str) -> str:
        return self.inputs.path(text)


def load_experiment(paths: Sequence[Path] = (), overrides: Mapping[str, Any] | None = None) -> Experiment:
    """The experiment in `paths`, or else the default one: never a blend of the two."""
    paths = [_shorten(path) for path in paths] or [local_or_shipped(DEFAULT_CONFIG)]
    document = Document(paths[0])
    for path in paths:
        document.update(_extended(read_document(path), ()))
    document.update(from_command_line(overrides or {}))
    return _experiment_in(document, _name_of(paths[0]))


def given_experiment(values: Mapping[str, Any]) -> Experiment:
    """The experiment that a parent workflow hands over as values, in no file of their own."""
    document = Document(Path("the module's config"), copy.deepcopy(dict(values)))
    return _experiment_in(_extended(document, ()), DEFAULT_NAME)


def _experiment_in(document: Document, name: str) -> Experiment:
    document.values.setdefault("name", name)
    name = check_name(document)
    results = "results" if name == DEFAULT_NAME else f"results/{name}"
    return _suite_in(document, results) if "sets" in document.values else _study_in(document, results)


def _study_in(document: Document, results: str, set_name: str | None = None) -> Experiment:
    _take_languages_from_pair(document.values)
    if isinstance(document.values.get("systems"), list):
        document.values["systems"] = list(map(as_system_entry, document.values["systems"]))
    _default_to_no_metric(document.values)
    check_config(document)

    config = document.values
    sweep = expand_sweep(document) if "sweep" in config else None
    systems = listed_systems(document) + (sweep.systems if sweep else [])
    if not systems and "campaign" not in config:
        raise document.error(("systems",), "list at least one system, or add a `sweep` or a `campaign`")
    config.setdefault("title", config["name"])
    config.setdefault("baseline", systems[0].name if systems else "")
    config.setdefault("segmenters", [default_segmenter(config["target_language"])])
    inputs = InputFiles(document)
    check_experiment(document, systems, inputs)
    runs = given_runs(systems, inputs)
    outputs = [run for system in systems for run in runs.get(system.name, [system.name])]
    metrics = chosen_metrics(document, inputs, systems, outputs)
    for file in (file for files in runs.values() for file in files.values()):
        inputs.path(file, "; if the system lacks this set, list the set's own `systems`" if set_name else "")
    if test := config.get("test"):
        others = {
            REFERENCE: map(inputs.path, test["references"]),
            "the source": [inputs.path(test["source"])],
        }
        files = {system: list(map(inputs.path, named.values())) for system, named in runs.items()}
        require_own_runs(files, {role: list(paths) for role, paths in others.items()})
    return Experiment(document, results, systems, sweep, inputs, metrics, runs, set_name=set_name)


def _suite_in(document: Document, results: str) -> Experiment:
    name = document.values["name"]
    title = str(document.values.get("title", name))
    sets = {}
    for set_name, own in set_documents(document, title).items():
        own.values["name"] = f"{name}-{set_name}"
        try:
            sets[set_name] = _study_in(own, f"{results}/{SETS}/{set_name}", set_name)
        except InputError as error:
            raise InputError(f"{error} (in the set {set_name})") from None
    _check_outputs_across(document, sets)
    first = next(iter(sets.values()))
    shared = {key: first.config[key] for key in ("data", "human", "analysis")}
    document.values = shared | {"name": name, "title": title.replace(SET, "all sets")}
    return Experiment(document, results, [], None, InputFiles(document), first.metrics, {}, sets)


def _check_outputs_across(document: Document, sets: Mapping[str, Experiment]) -> None:
    """Sets of one source text have the same length, so a forgotten `{set}` would not fail by itself."""
    for (name, one), (other_name, other) in combinations(sets.items(), 2):
        is_same_language = one.config["target_language"] == other.config["target_language"]
        for system, runs in one.runs.items():
            is_same_test = one.config["test"] == other.config["test"] and one.runs == other.runs
            if runs == other.runs.get(system) and (is_same_test or not is_same_language):
                cause = f"{name} and {other_name} both read {runs[system]}"
                raise document.error(("sets",), f"{cause}; put {SET} in the paths where the sets differ")
    try:
        judged = {
            name: [*one.config["judgments"], *filter(None, [one.config.get("campaign")])]
            for name, one in sets.items()
        }
        require_own_in_each_set("the judgments", judged)
        require_own_in_each_set(
            "the stored scores", {name: stored_paths(one.metrics) for name, one in sets.items()}
        )
    except InputError as error:
        raise document.error(("sets",), str(error)) from None
    for system in dict.fromkeys(system for one in sets.values() for system in one.runs):
        files = {name: list(one.runs[system].values()) for name, one in sets.items() if system in one.runs}
        try:
            require_every_run(system, files)
        except InputError as error:
            raise document.error(("sets",), str(error)) from None


def _take_languages_from_pair(values: dict[str, Any]) -> None:
    campaign = values.get("campaign")
    if isinstance(campaign, dict) and "-" in str(campaign.get("pair")):
        source, _, target = campaign["pair"].partition("-")
        values.setdefault("source_language", source)
        values.setdefault("target_language", target)


def _default_to_no_metric(values: dict[str, Any]) -> None:
    """The default metrics need references, and judgments alone do not."""
    if (
        values.get("judgments")
        and isinstance(values.get("test"), dict)
        and not values["test"].get("references")
    ):
        values.setdefault("metrics", [])


def _extended(document: Document, children: tuple[Path, ...]) -> Document:
    parent = document.values.get("extends")
    if not isinstance(parent, str):
        return document
    parent_path = local_or_shipped(parent)
    if not parent_path.is_file():
        raise document.error(("extends",), f"there is no file {parent} in {Path.cwd()}")
    family = (*children, document.path.resolve())
    if parent_path.resolve() in family:
        raise document.error(("extends",), f"{parent} leads back to this config; remove the circle")
    inherited = _extended(read_document(parent_path), family)
    document.update(inherited.only(set(INHERITED) - set(document.values)))
    return document


def _name_of(path: Path) -> str:
    if path.resolve() == local_or_shipped(DEFAULT_CONFIG).resolve():
        return DEFAULT_NAME
    name = re.sub(r"[^\w.+-]+", "-", path.stem).strip(".+-")
    return name if name not in ("", DEFAULT_NAME) else "experiment"


def _shorten(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
