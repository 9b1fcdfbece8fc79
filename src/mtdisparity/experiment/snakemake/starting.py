"""What happens before a run's first job: the checks that should not wait an hour, and taking the folder."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.experiment.compiling import compile_in_background
from mtdisparity.experiment.jobs import Job, Plan
from mtdisparity.experiment.locks import claim_folder
from mtdisparity.experiment.snakemake.loading import is_in_future, is_rescoring, refusing_bad_input
from mtdisparity.experiment.stages import HUMAN, METRICS, SCORE, SCORE_CACHE, Stage
from mtdisparity.experiment.stamps import RESULTS, mark_unfinished
from mtdisparity.experiment.upgrading import migrate_records
from mtdisparity.io.secrets import concealed
from mtdisparity.metrics.cache import ScoreCache
from mtdisparity.study.folders import refuse_earlier_release
from mtdisparity.text import registry


def start_run(workflow: Any, plan: Plan, stages: Mapping[tuple[str, str], Stage]) -> None:
    """The `onstart` handler. Snakemake skips it in a module, whose jobs report their own errors."""
    due = {str(log) for job in workflow.dag.needrun_jobs() for log in job.log}
    jobs = [job for job in plan.jobs.values() if job.log in due]
    scoring = [one for one in stages.values() if one.log in due and one.name.startswith((SCORE, METRICS))]
    with refusing_bad_input():
        if not workflow.local_exec:
            _require_no_keys(workflow.config_settings.config)
        is_alone = claim_folder()
        plan.experiment.inputs.require_folder()
        migrate_records(Path(plan.experiment.results))
        refuse_earlier_release(Path(plan.experiment.results))
        _require_past_dates(jobs)
        # Jobs with an environment of their own may have programs that this process lacks.
        if not workflow.deployment_settings.deployment_method:
            _require_programs(jobs, scoring)
        # After quick jobs, `human` says so soon enough.
        is_long = bool(jobs) or any(stage.name.startswith(METRICS) for stage in scoring)
        for stage in stages.values():
            if is_long and stage.name == HUMAN and stage.log in due:
                _require_known_systems(plan, stage)
    for stage in stages.values():
        if stage.name == RESULTS and not stage.is_current():
            mark_unfinished(Path(stage.folder))
    for stage in scoring if is_rescoring(workflow) else ():
        ScoreCache(SCORE_CACHE).forget(stage.metrics)
    if is_alone:
        _remove_scratch(jobs)
    # The jobs before training leave a core idle.
    rules = {job.rule for job in jobs}
    if (
        workflow.local_exec
        and workflow.cores > 1
        and "decode" in rules
        and rules & {"phrases", "binary_phrases"}
    ):
        compile_in_background()


def _require_no_keys(overrides: Mapping[str, Any]) -> None:
    if concealed(overrides) != overrides:
        raise InputError(
            "--config has a command or an address, which may hold a key, and Snakemake would copy it into "
            "every job script; put it in a config file"
        )


def _require_past_dates(jobs: Sequence[Job]) -> None:
    for path in filter(is_in_future, (Path(path) for job in jobs for path in job.checksums)):
        raise InputError("Snakemake cannot use a file that is dated in the future; `touch` it", path)


def _require_programs(jobs: Sequence[Job], scoring: Sequence[Stage]) -> None:
    for job in jobs:
        if job.rule.startswith("tokenize"):
            registry.require_tokenizer(job.options["tokenizer"])
    for stage in scoring:
        for metric in stage.metrics:
            metric.require_installed()
        for segmenter in stage.segmenters:
            registry.require_segmenter(segmenter)


def _require_known_systems(plan: Plan, human: Stage) -> None:
    """Refuse judgments of a system that the config lacks. Download jobs then find these files in place."""
    from mtdisparity.experiment.download import download_url
    from mtdisparity.judgments.importers import parse_source

    (specification,), downloads = human.specifications.values(), plan.experiment.inputs.downloads
    for path in specification.judgment_files():
        if path in downloads and not Path(path).exists():
            _, url, _, sha256 = downloads[path]
            download_url(url, sha256, Path(path))
    systems = [system.name for system in specification.systems]
    for entry in specification.judgments if systems else ():
        parse_source(entry).read_matched(systems, str(specification.baseline), [])


def _remove_scratch(jobs: Sequence[Job]) -> None:
    """Remove what these jobs had written when an earlier run was killed."""
    for path in (path for job in jobs for path in Path(job.folder).glob(".*partial.*")):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
