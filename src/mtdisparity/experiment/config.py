"""Loading an experiment from config files, or from a parent workflow's values."""

import copy
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mtdisparity.experiment.checks import (
    check_corpus,
    check_experiment_name,
    check_system_names,
    check_trained,
)
from mtdisparity.experiment.document import Document, from_command_line, read_document
from mtdisparity.experiment.experiment import Experiment
from mtdisparity.experiment.inputs import InputFiles, local_or_shipped
from mtdisparity.experiment.keys import Config, require_name
from mtdisparity.experiment.sweep import sweep_variants
from mtdisparity.experiment.systems import TrainedSystem, trained_systems
from mtdisparity.options import Key, OptionError, blaming
from mtdisparity.study.sets import OWN_KEYS
from mtdisparity.study.specification import as_system
from mtdisparity.validation import validate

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


READY_ONLY = "`sets` compares ready outputs; train in a config of its own, and give its outputs here"
FROM_CAMPAIGN = "a `campaign` gives the texts and the systems; remove one of the two"
CLASHES = {
    ("sets", "corpus"): READY_ONLY,
    ("sets", "sweep"): READY_ONLY,
    (
        "sets",
        "judging",
    ): "a set is judged from its own folder, with `mtdisparity judge --results`; remove this section",
    ("campaign", "corpus"): FROM_CAMPAIGN,
    ("campaign", "outputs"): FROM_CAMPAIGN,
    ("campaign", "sweep"): FROM_CAMPAIGN,
}
"""Why the second key cannot go with the first."""


def load_experiment(
    paths: Sequence[Path] = (),
    overrides: Mapping[str, Any] | None = None,
    results: Path | None = None,
    may_be_missing: bool = False,
) -> Experiment:
    """The experiment in `paths`, or else the default one: never a blend of the two.

    `results` is its folder, if that is not the workflow's. Files `may_be_missing` if a parent workflow is
    to make them.
    """
    paths = [_shorten(path) for path in paths] or [local_or_shipped(DEFAULT_CONFIG)]
    document = Document(paths[0], {"name": _name_of(paths[0])})
    for path in paths:
        document.update(_extended(read_document(path), ()))
    document.update(from_command_line(overrides or {}))
    return _experiment_in(document, results, may_be_missing)


def given_experiment(values: Mapping[str, Any]) -> Experiment:
    """The experiment that a parent workflow hands over. Its rules may be still to make some of the files."""
    document = Document(Path("the module's config"), {"name": DEFAULT_NAME, **copy.deepcopy(dict(values))})
    return _experiment_in(_extended(document, ()), may_be_missing=True)


def _experiment_in(
    document: Document, results: Path | None = None, may_be_missing: bool = False
) -> Experiment:
    with document.locating():
        config = _config_in(document.values)
        check_experiment_name(config.name, has_own_folder=bool(results))
        inputs = InputFiles(document, config.data, may_be_missing)
        systems = _trained_in(config, document.values)
        if config.corpus:
            check_corpus(config, config.corpus)
        for system in systems:
            check_trained(config, system, inputs)
    folder = results or ("results" if config.name == DEFAULT_NAME else f"results/{config.name}")
    experiment = Experiment(document, config, str(folder), systems, inputs)
    for name, one in experiment.specifications().items():
        with document.locating(), blaming(("sets",)):
            if name:
                check_system_names(((), system.name) for system in one.systems)
    return experiment


def _config_in(values: Mapping[str, Any]) -> Config:
    if "context" in values:
        raise OptionError(("context",), "unknown key; remove it")
    for (given, key), cause in CLASHES.items():
        if given in values and key in values:
            raise OptionError((key,), cause)
    # A set's own keys may complete the shared ones, so those are checked in each set.
    deferred = set(OWN_KEYS) - {"systems"} if "sets" in values else ()
    config = validate(Config, {key: value for key, value in values.items() if key not in deferred})
    for name in config.sets or ():
        with blaming(("sets", name)):
            require_name(name)
    return config


def _trained_in(config: Config, values: Mapping[str, Any]) -> list[TrainedSystem]:
    systems: list[TrainedSystem] = []
    names: list[tuple[Key, str]] = []
    for index, entry in enumerate(config.systems):
        key = ("systems", index)
        if config.sets and entry.model:
            raise OptionError((*key, "model"), READY_ONLY)
        trained = list(trained_systems(config, key, entry, as_system(values["systems"][index])))
        names += [(key, name) for name in [system.name for system in trained] or [entry.name]]
        systems += trained
    variants = sweep_variants(config, config.sweep) if config.sweep else []
    names += [(one.key, name) for one in variants for name in {one.name, *(run.name for run in one.runs)}]
    check_system_names(names)
    return systems + variants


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
