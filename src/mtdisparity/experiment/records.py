"""What the workflow writes down about an experiment: study.json, work.tsv and each system's links."""

import re
from collections import Counter
from pathlib import PurePosixPath
from typing import Any

from mtdisparity.experiment.jobs import Plan
from mtdisparity.experiment.schema import default_settings, setting_schemas
from mtdisparity.experiment.systems import OF_TUNING, ConfiguredSystem, ModelSettings, show
from mtdisparity.io.secrets import concealed, without_folders
from mtdisparity.metrics.registry import as_entry
from mtdisparity.study import layout
from mtdisparity.study.given import LABELS

# The slides' nine rows and the seed. Any other setting gets a row once a system changes it.
ALWAYS_SHOWN = (
    *("max_sentence_length", "source_tokenizer", "target_tokenizer", "lm_order", "distortion_limit"),
    *("quantize_lm", "devtest_in_lm", "binarize_phrase_table", "mert_runs", "seed"),
)
LINK_NAMES = {
    role: f"{role}.txt"
    for role in (
        "train_source",
        "train_target",
        "dev_source",
        "test_source",
        "source_truecaser",
        "translation",
    )
}
TUNING_SETTINGS = (*OF_TUNING, "tuning_stack_size", "mert_nbest", "mert_restarts", "mert_iterations")


def describe_study(plan: Plan) -> dict[str, Any]:
    """The content of study.json, whose paths are relative to the results folder."""
    experiment = plan.experiment
    shown = [
        name
        for name, default in default_settings().items()
        if name in ALWAYS_SHOWN
        or any(system.settings and system.settings[name] != default for system in experiment.systems)
    ]
    systems = {
        system.name: {
            "label": system.label,
            "published": system.published,
            "settings": system.settings and _settings_column(system, system.settings, shown),
            "tuning_log": bool(system.seeds),
            "trace": bool(system.settings),
            "tuned_on": system.tuned_on,
            "other_runs": list(experiment.runs.get(system.name, ()))[1:],
        }
        for system in experiment.systems
    }
    test = experiment.config.get("test")
    references = len(test["references"]) if test else len(plan.texts["test"]) - 1
    test_set = layout.files_of_test_set(True, references, any(key in (test or ()) for key in LABELS))
    # A test set that we split from the corpus was drawn at random.
    independent = test["independent"] if test else "split" in experiment.config["corpus"]
    about = experiment.config | {"independent": independent}
    metrics = without_folders(list(map(as_entry, experiment.metrics)))
    return concealed(layout.describe_study(about, metrics, test_set, systems))


def describe_work(plan: Plan) -> list[tuple[str, str, str]]:
    """The content of work.tsv: where each system's files are among the hash-named folders."""
    rows = [(system, role, path) for system, files in plan.files.items() for role, path in files.items()]
    return [("system", "role", "path"), *rows]


def links_of(plan: Plan, system: str) -> dict[str, str]:
    """The content of systems/<name>/: the file that each link leads to."""
    files = plan.files[system]
    links = {LINK_NAMES.get(role, PurePosixPath(path).name): path for role, path in files.items()}
    taken: Counter[str] = Counter()
    for key in plan.jobs_of[system]:
        job = plan.jobs[key]
        name = job.rule if job.label in plan.files else re.sub(r"\W+", "-", job.name).strip("-")
        taken[name] += 1
        links[f"logs/{name}{f'-{taken[name]}' if taken[name] > 1 else ''}.log"] = plan.log(key)
    return links


def describe_run(plan: Plan) -> dict[str, Any]:
    """The part of provenance.json that the config decides."""
    experiment = plan.experiment
    trained = [system for system in experiment.systems if system.settings]
    tokenizers = {job.options["tokenizer"] for job in plan.jobs.values() if "tokenizer" in job.options}
    return {
        "config": experiment.own_config,
        "systems": {system.name: system.settings for system in trained},
        "seeds": {system.name: system.seeds for system in trained if system.seeds},
        "inputs": experiment.inputs.used,
        "tokenizers": sorted(tokenizers.union(experiment.config["segmenters"])),
    }


def _settings_column(system: ConfiguredSystem, settings: ModelSettings, shown: list[str]) -> dict[str, str]:
    values = settings | {
        "seed": [str(seed) for seed in system.seeds],
        "tuning_stack_size": settings["tuning_stack_size"] or settings["stack_size"],
        "binarize_lm": settings["binarize_lm"] or settings["quantize_lm"],
    }
    if not system.seeds:
        values |= dict.fromkeys(TUNING_SETTINGS)
    return {
        setting_schemas()[name]["title"]: show(without_folders(concealed(values[name]))) for name in shown
    }
