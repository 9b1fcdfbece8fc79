"""Snakemake's graph of jobs, made to follow content.

Snakemake goes by dates, and by notes in .snakemake/ that a copy of the project may lack. Here a job runs
just when its receipt no longer holds. The jobs of a workflow that uses ours as a module are left alone.
"""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import snakemake.api  # Snakemake's modules import each other, and load only in this order.
import snakemake.workflow
from snakemake.dag import DAG
from snakemake.jobs import Job
from snakemake.logging import logger
from snakemake.settings.types import RerunTrigger

from mtdisparity.errors import InputError
from mtdisparity.runtime.checksums import checksum, checksum_of_output, digest
from mtdisparity.runtime.locks import claim_folder
from mtdisparity.runtime.receipts import (
    Receipt,
    read_receipt,
    remove_leftovers,
    remove_scratch,
    write_receipt,
)


@contextmanager
def refusing_bad_input(section: str = "") -> Iterator[None]:
    """Stop with one message. Snakemake would show an exception with its traceback."""
    try:
        yield
    except InputError as error:
        logger.error(f"mtdisparity: error: {section and f'{section}: '}{error}")
        sys.exit(1)


def follow_content(rules_folder: str, results: str, user_files: Collection[str]) -> None:
    """Snakemake builds its graph after it has read the rules, and has no setting for the graph's class."""
    ContentGraph.rules_folder = rules_folder
    ContentGraph.experiments[results] = user_files
    snakemake.workflow.DAG = ContentGraph


class ContentGraph(DAG):
    rules_folder: ClassVar[str]
    experiments: ClassVar[dict[str, Collection[str]]] = {}
    """The files that each config names, by its results folder. A parent workflow may hold several."""

    async def init(self, progress: bool = False) -> None:
        workflow = self.workflow
        self.is_real_run = workflow.executor_plugin is not None and not workflow.dryrun
        self.at_start: dict[str, str | None] = {}
        with refusing_bad_input():
            is_alone = self.is_real_run and claim_folder()
        await super().init(progress)
        if self.is_real_run:
            self._tidy(is_alone)
            made = {str(path) for job in self.jobs for path in job.output}
            given = {str(path) for job in self.jobs if self._is_ours(job) for path in job.input} - made
            self.at_start = {path: checksum(Path(path)) for path in given}
            for results in self.experiments:
                logger.info(f"The results are in {results}/", extra={"results": results, "made": made})

    async def update_needrun(self, create_inventory: bool = False) -> None:
        current: set[Job] = set()
        for job in (job for level in self.toposorted() for job in level if self._is_ours(job)):
            if self.finished(job) or self._is_forced(job):
                continue
            if reasons := self._reasons_to_run(job):
                for name, value in reasons.items():
                    setattr(self.reason(job), name, value)
            elif current.issuperset(self.dependencies[job]):
                current.add(job)
                for file in job.input:
                    file.flags["ancient"] = True  # Its date is of no account.
        await super().update_needrun(create_inventory)

    async def check_output_mtime(self, job: Job, expanded_output: list[Any]) -> None:
        """Snakemake fails a job whose input is dated in the future, as one from a zip file may be."""
        if not self._is_ours(job):
            await super().check_output_mtime(job, expanded_output)

    async def finish(self, job: Any, update_checkpoint_dependencies: bool = True) -> bool:
        finished = list(job) if job.is_group() else [job]
        if self.is_real_run:
            for member in filter(self._is_ours, finished):
                self._write_receipt(member)
        await super().finish(job, update_checkpoint_dependencies)
        while self.is_real_run and finished:
            for following in list(self.depending[finished.pop()]):
                if following in self.ready_jobs and self._is_still_current(following):
                    await self._keep(following)
                    finished.append(following)
        return True

    def _is_ours(self, job: Job) -> bool:
        return bool(job.output and job.log) and str(job.rule.basedir) == self.rules_folder

    def _is_forced(self, job: Job) -> bool:
        return job.rule in self.forcerules or not self.forcefiles.isdisjoint(job.output)

    def _is_still_current(self, job: Job) -> bool:
        return self._is_ours(job) and not self._is_forced(job) and not self._reasons_to_run(job)

    def _reasons_to_run(self, job: Job) -> dict[str, Any]:
        """In the terms of Snakemake's `Reason`, which a dry run prints."""
        if missing := {path for path in job.output if not Path(path).exists()}:
            return {"_missing_output": missing}
        receipt = read_receipt(Path(job.log[0]))
        if receipt is None or receipt.outputs.keys() != set(job.output):
            return {"params_changed": "the job has left no receipt"}
        if [path for path, _ in receipt.inputs] != list(job.input):
            return {"input_changed": True}
        if altered := receipt.altered_outputs():
            return {"params_changed": f"{', '.join(sorted(altered))} is not what the job wrote"}
        triggers, altered = self.workflow.rerun_triggers, receipt.altered_inputs()
        reasons = {
            "_updated_input": {file for file in job.input if file in altered},
            "code_changed": RerunTrigger.CODE in triggers and receipt.code != _code(job),
        }
        if RerunTrigger.PARAMS in triggers and receipt.settings != _settings(job):
            reasons["params_changed"] = "its settings differ from those on its receipt"
        return {name: value for name, value in reasons.items() if value}

    def _write_receipt(self, job: Job) -> None:
        def as_read(path: str) -> str | None:
            """Nobody knows which version the job read of a file that has changed during the run."""
            now = checksum(Path(path))
            return now if now == self.at_start.get(path, now) else None

        inputs = [(str(path), as_read(path)) for path in job.input]
        outputs = {str(path): checksum_of_output(Path(path)) for path in job.output}
        write_receipt(Path(job.log[0]), Receipt(_code(job), _settings(job), inputs, outputs))

    async def _keep(self, job: Job) -> None:
        """Count as done a job whose inputs were made again, and came out the same."""
        logger.info(f"Kept, as its inputs came out the same: {job.message}", extra={"kept": job.message})
        self.register_running({job})
        self.workflow.scheduler.finished_jobs += 1
        await super().finish(job)

    def _tidy(self, is_alone: bool) -> None:
        for results, user_files in self.experiments.items():
            used = {Path(path).resolve() for path in user_files}

            def is_wanted(path: str, used: set[Path] = used) -> bool:
                place = Path(path).resolve()
                is_read = any(file.is_relative_to(place) for file in used)
                return is_read or any(rule.is_producer(path) for rule in self.workflow.rules)

            remove_leftovers(Path(results), is_wanted)
        if is_alone:
            for job in filter(self._is_ours, self.needrun_jobs()):
                for path in job.output:
                    remove_scratch(Path(path))


def _code(job: Job) -> str:
    return job.params.get("code", "")


def _settings(job: Job) -> str:
    """Params that take `input`, `output`, `threads` or `resources` are left out, as Snakemake leaves them."""
    params = [value for value in job.non_derived_params if value != job.params.get("code")]
    return digest(repr([job.rule.shellcmd, params]))
