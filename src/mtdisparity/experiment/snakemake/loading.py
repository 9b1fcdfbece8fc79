"""What the Snakefile calls as it is read: from Snakemake's config to the planned jobs and their inputs."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from snakemake.io import ancient
from snakemake.logging import logger
from snakemake.settings.types import ConfigSettings, SharedFSUsage

from mtdisparity.errors import InputError
from mtdisparity.experiment.config import given_experiment, load_experiment
from mtdisparity.experiment.experiment import Experiment
from mtdisparity.experiment.jobs import Plan, is_users
from mtdisparity.experiment.locks import join_run
from mtdisparity.experiment.plan import plan_experiment
from mtdisparity.experiment.stages import Stage, plan_stages
from mtdisparity.experiment.stamps import RESULTS
from mtdisparity.shipped import shipped_path

PYTHON = "MTDISPARITY_PYTHON"
"""Jobs find this Python in that variable. Its path in their commands would rerun them all if it moved."""


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """Stop with one message. Snakemake would show an exception with its traceback."""
    try:
        yield
    except InputError as error:
        logger.error(f"mtdisparity: error: {error}")
        sys.exit(1)


def plan_workflow(workflow: Any, config: Mapping[str, Any]) -> tuple[Plan, dict[tuple[str, str], Stage]]:
    os.environ[PYTHON] = sys.executable
    with refusing_bad_input():
        if not workflow.is_main_process:
            join_run()  # It cannot wait for the job's command: by then Snakemake has deleted the outputs.
        _require_shared_folder(workflow.storage_settings)
        plan = plan_experiment(_experiment_of(workflow, config))
        stages = plan_stages(plan)
        folder, key = plan.experiment.results, stages["", RESULTS].key
    logger.info(f"The results go to {folder}/", extra={"results": folder, "key": key})
    return plan, stages


def is_module(workflow: Any) -> bool:
    """Whether another workflow uses ours. Its rules may then make the files that the config names."""
    return Path(workflow.basedir).resolve() not in (shipped_path(), shipped_path("workflow"))


def as_inputs(workflow: Any, paths: Iterable[str]) -> list[str]:
    """The paths as a rule's inputs. Hashes and stamps follow the user's files, so their dates are ignored.

    In a module they are not, or a job would not wait for a parent's rule that is about to change the file.
    """
    return [ancient(path) if is_users(path) and not is_module(workflow) else path for path in paths]


def files_of(workflow: Any, stage: Stage) -> list[str]:
    """The files that a stage reads, as its inputs. Snakemake would fail it for one dated in the future."""
    return as_inputs(workflow, (path for path in stage.files if not is_in_future(Path(path))))


def settings_of(workflow: Any, stage: Stage) -> str:
    """The folder with a stage's settings, as its input. It is newer than the outputs unless they are current.

    A missing stamp would not do: Snakemake overlooks that when it is asked only for a table that exists.
    It is a folder because Snakemake excuses a newer file whose checksum it knows.
    """
    folder = stage.write_settings()
    if not workflow.is_main_process or (stage.is_current() and not is_rescoring(workflow)):
        return ancient(str(folder))
    if is_in_future(stamp := Path(stage.stamp)):
        os.utime(stamp, (time.time() - 1,) * 2)
    os.utime(folder)
    return str(folder)


def is_rescoring(workflow: Any) -> bool:
    """Whether the user has forced scoring, as after a change to a command that we cannot see."""
    forced = workflow.dag_settings.forcerun if workflow.dag_settings else ()
    return not {"score", "score_with_metric"}.isdisjoint(forced)


def threads_among(workflow: Any, side_by_side: int, most: int) -> int:
    """A job's share of the cores. With several side by side, the serial part of one leaves no core idle."""
    cores = workflow.resource_settings.cores
    return max(1, min(most, cores // side_by_side)) if cores and workflow.is_main_process else most


def is_in_future(path: Path) -> bool:
    """Whether a file's date is still to come, as it may be after a zip file has crossed time zones."""
    return path.exists() and path.stat().st_mtime > time.time()


def _require_shared_folder(storage: Any) -> None:
    """Jobs read and write more than their rules declare, so a storage plugin would leave files behind."""
    needed = {SharedFSUsage.INPUT_OUTPUT, SharedFSUsage.PERSISTENCE}
    if storage and (storage.default_storage_provider or not needed <= set(storage.shared_fs_usage)):
        raise InputError(
            "the workflow needs a folder that all jobs share, and cannot keep its files in a storage plugin; "
            "leave out --default-storage-provider and --shared-fs-usage, and copy results/ afterwards"
        )


def _experiment_of(workflow: Any, config: Mapping[str, Any]) -> Experiment:
    """The experiment, read again from its files if it came from files, so that a message can name the line.

    A parent workflow, which uses ours as a module, may have loaded those files or made `config` up.
    """
    command_line = workflow.config_settings
    if config == command_line.overwrite_config:
        return load_experiment(
            command_line.configfiles, command_line.config, may_be_missing=is_module(workflow)
        )
    files = [Path(path) for path in workflow.configfiles[len(command_line.configfiles) :]]
    files += command_line.configfiles
    if config == ConfigSettings(config=command_line.config, configfiles=files).overwrite_config:
        return load_experiment(files, command_line.config, may_be_missing=is_module(workflow))
    return given_experiment(config) if config else load_experiment()
