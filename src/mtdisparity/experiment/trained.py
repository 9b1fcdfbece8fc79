"""Opening a trained system: by its name in a results folder, or as an exported folder."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.experiment.config import DEFAULT_CONFIG, load_experiment
from mtdisparity.experiment.experiment import Experiment
from mtdisparity.experiment.inputs import local_or_shipped
from mtdisparity.experiment.stamps import changed_files
from mtdisparity.experiment.systems_folder import ABOUT, text_settings
from mtdisparity.io.secrets import COMMAND_PREFIX, concealed
from mtdisparity.io.versioned import read_record
from mtdisparity.options import suggest
from mtdisparity.smt.system import INI, MANIFEST, TrainedSystem, read_system
from mtdisparity.study.layout import SYSTEMS

log = logging.getLogger(__name__)

DEFAULT_RESULTS = Path("results")


def find_system(name: str, config: Path | None, allow_commands: bool = False) -> TrainedSystem:
    """An experiment's system goes before a folder of the same name, which may be an older export of it."""
    if "/" in name:
        if config:
            raise InputError("--configfile does not apply to an exported folder; leave it out")
        return read_system(Path(name), allow_commands)
    is_exported = Path(name, MANIFEST).is_file()
    if is_exported and not config and not DEFAULT_RESULTS.exists():
        return read_system(Path(name), allow_commands)
    try:
        return system_of_experiment(name, config)
    except InputError as error:
        raise InputError(f"{error}{f'; for the exported folder, write {name}/' * is_exported}") from None


def system_of_experiment(name: str, config: Path | None) -> TrainedSystem:
    """The system in results/[experiment/]systems/`name`/. By default, results/ is tried first."""
    experiment = load_experiment([local_or_shipped(str(config))]) if config else None
    results = Path(experiment.results) if experiment else _results_with(name)
    folder, command = (
        results / SYSTEMS / name,
        f"mtdisparity run tune{f' --configfile {config}' * bool(config)}",
    )
    if not folder.is_dir():
        trained = [path.name for path in sorted(results.glob(f"{SYSTEMS}/*/"))]
        advice = suggest(name, trained) if trained else f"run `{command}`"
        raise InputError(f"there is no trained system {name} in {results.absolute()}; {advice}")
    if not (folder / INI).is_file():
        raise InputError(f"{name} is not trained with its present settings in {Path.cwd()}; run `{command}`")
    about = read_record(folder / ABOUT) if (folder / ABOUT).exists() else {"text": {}, "inputs": {}}
    if changed := next(changed_files(about["inputs"]), None):
        log.warning("warning: %s has changed since %s was trained; run `%s`", changed, name, command)
    text = about["text"]
    # Release 0.3 did not note the tokenizers. And only the user's config, not a folder, may name a command.
    if not text or any(value.startswith(COMMAND_PREFIX) for value in text.values()):
        candidates = [experiment] if experiment else _experiments_writing(results)
        configured = (text_settings(one, name) for one in candidates)
        text = next((found for found in configured if found and text in ({}, concealed(found))), None)
        if not text:
            raise InputError(f"{name} needs the config that it was trained with; give it with --configfile")
    truecaser = folder / "source_truecaser.txt"
    return TrainedSystem(
        folder / INI, truecaser if truecaser.is_symlink() or truecaser.exists() else None, **text
    )


def _results_with(name: str) -> Path:
    others = sorted(path for path in DEFAULT_RESULTS.glob("*/") if (path / SYSTEMS / name).is_dir())
    if (DEFAULT_RESULTS / SYSTEMS / name).is_dir() or not others:
        return DEFAULT_RESULTS
    if len(others) > 1:
        raise InputError(f"{name} is in {' and '.join(map(str, others))}; choose one with --configfile")
    log.info("taking %s from %s", name, others[0])
    return others[0]


def _experiments_writing(results: Path) -> Iterator[Experiment]:
    """The configs here, the default one among them, whose results go to this folder."""
    folders = Path(), Path(DEFAULT_CONFIG).parent
    configs = sorted(path for folder in folders for kind in ("*.yaml", "*.yml") for path in folder.glob(kind))
    for config in (local_or_shipped(DEFAULT_CONFIG), *configs):
        with suppress(InputError):
            if Path((experiment := load_experiment([config])).results) == results:
                yield experiment
