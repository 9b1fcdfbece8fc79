"""Loading an experiment: its checked config, its systems and its input files."""

import copy
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mtdisparity.experiment.checks import check_experiment
from mtdisparity.experiment.document import Document, from_command_line, read_document
from mtdisparity.experiment.inputs import Inputs, local_or_shipped
from mtdisparity.experiment.metrics import chosen_metrics
from mtdisparity.experiment.schema import check_config
from mtdisparity.experiment.sweep import Sweep, expand_sweep
from mtdisparity.experiment.systems import System, listed_systems
from mtdisparity.metrics.base import Metric
from mtdisparity.text.segmenters import default_segmenter

DEFAULT_CONFIG = "config/config.yaml"
DEFAULT_NAME = "default"
INHERITED = ("source_language", "target_language", "data", "corpus", "test", "segmenters", "models")


@dataclass(frozen=True)
class Experiment:
    document: Document
    systems: list[System]
    sweep: Sweep | None
    inputs: Inputs
    metrics: list[Metric]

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
    def results(self) -> str:
        return "results" if self.name == DEFAULT_NAME else f"results/{self.name}"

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
    _take_languages_from_pair(document.values)
    check_config(document)

    config = document.values
    sweep = expand_sweep(document) if "sweep" in config else None
    systems = listed_systems(document) + (sweep.systems if sweep else [])
    if not systems and "campaign" not in config:
        raise document.error(("systems",), "list at least one system, or add a `sweep` or a `campaign`")
    config.setdefault("name", name)
    config.setdefault("title", config["name"])
    config.setdefault("baseline", systems[0].name if systems else "")
    config.setdefault("segmenters", [default_segmenter(config["target_language"])])
    inputs = Inputs(document)
    check_experiment(document, systems, inputs)
    return Experiment(document, systems, sweep, inputs, chosen_metrics(document, inputs))


def _take_languages_from_pair(values: dict[str, Any]) -> None:
    campaign = values.get("campaign")
    if isinstance(campaign, dict) and "-" in str(campaign.get("pair")):
        source, _, target = campaign["pair"].partition("-")
        values.setdefault("source_language", source)
        values.setdefault("target_language", target)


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
