"""Writing systems/<name>/, whose links give plain names to a trained system's files among the hashes."""

import os
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from mtdisparity.experiment.experiment import Experiment
from mtdisparity.experiment.jobs import Plan
from mtdisparity.io.tidy import write_rows
from mtdisparity.io.versioned import write_record
from mtdisparity.study.folders import Listing, replacing, written_in
from mtdisparity.study.layout import SYSTEMS, WORK_INDEX, record_of

SYSTEMS_RECORD = record_of(SYSTEMS)
ABOUT = "training.json"
"""Holds a system's languages and tokenizers, and the checksums of the files that it was trained on."""
NAMED_BY_ROLE = (
    "train_source",
    "train_target",
    "dev_source",
    "test_source",
    "source_truecaser",
    "translation",
    "output",
)


def describe_systems(plan: Plan) -> dict[str, Any]:
    """What `write_systems` needs of each trained system."""
    described = {}
    for run in plan.experiment.trained:
        files = plan.files[run.name]
        trained_on = {
            path: found for job in plan.jobs_behind([files["ini"]]) for path, found in job.checksums.items()
        }
        about = {"text": text_settings(plan.experiment, run.name), "inputs": trained_on}
        described[run.name] = {"files": files, "logs": _logs_of(plan, run.name), "about": about}
    return described


def write_systems(folder: Path, systems: Mapping[str, Any]) -> Listing:
    """Write systems/ and work.tsv, and return their listing. Links are relative, so that they can move."""
    with replacing(folder, record=SYSTEMS_RECORD) as scratch:
        rows = [(name, *file) for name, system in systems.items() for file in system["files"].items()]
        write_rows(scratch / WORK_INDEX, [("system", "role", "path"), *rows])
        for name, system in systems.items():
            write_record(scratch / SYSTEMS / name / ABOUT, system["about"])
            links = {_link_name(role, path): path for role, path in system["files"].items()} | system["logs"]
            for link, target in links.items():
                place = Path(SYSTEMS, name, link)
                (scratch / place).parent.mkdir(exist_ok=True)
                (scratch / place).symlink_to(
                    os.path.relpath(Path(target).resolve(), (folder / place).parent.resolve())
                )
    return written_in(folder, SYSTEMS_RECORD)


def _link_name(role: str, path: str) -> str:
    return f"{role}.txt" if role in NAMED_BY_ROLE else PurePosixPath(path).name


def _logs_of(plan: Plan, system: str) -> dict[str, str]:
    """The log of each of a system's jobs, by the name of its link."""
    logs, taken = {}, Counter[str]()
    for job in plan.jobs_of[system]:
        name = job.rule if job.label in plan.files else re.sub(r"\W+", "-", job.name).strip("-")
        taken[name] += 1
        logs[f"logs/{name}{f'-{taken[name]}' if taken[name] > 1 else ''}.log"] = job.log
    return logs


def text_settings(experiment: Experiment, name: str) -> dict[str, str]:
    """A system's languages and tokenizers, by the config. Empty if the config does not train it."""
    config = experiment.config
    for run in (run for run in experiment.trained if run.name == name):
        return {
            "source_language": config.source_language,
            "target_language": config.target_language,
            "source_tokenizer": run.settings.source_tokenizer,
            "target_tokenizer": run.settings.target_tokenizer,
        }
    return {}
