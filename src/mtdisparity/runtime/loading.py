"""From the config as Snakemake holds it to the experiment."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from snakemake.settings.types import ConfigSettings

from mtdisparity.experiment.config import Experiment, given_experiment, load_experiment


def experiment_of(workflow: Any, config: Mapping[str, Any]) -> Experiment:
    """Read again from its files if it came from files, so that a message can name the line.

    A parent workflow, which uses ours as a module, may have loaded those files or made `config` up.
    """
    command_line = workflow.config_settings
    if config == command_line.overwrite_config:
        return load_experiment(command_line.configfiles, command_line.config)
    files = [Path(path) for path in workflow.configfiles[len(command_line.configfiles) :]]
    files += command_line.configfiles
    if config == ConfigSettings(config=command_line.config, configfiles=files).overwrite_config:
        return load_experiment(files, command_line.config)
    return given_experiment(config) if config else load_experiment()
