# Loads the experiment, and names what the rule files share.
# There is no `configfile:` here on purpose: Snakemake would merge the default config into a user's own.

import json
import math
import re
import shlex
import sys
from contextlib import contextmanager
from pathlib import Path

from snakemake.logging import logger

from mtdisparity.errors import InputError
from mtdisparity.experiment import study
from mtdisparity.experiment.checks import SPLITS
from mtdisparity.experiment.config import load_experiment
from mtdisparity.runtime.fingerprint import code
from mtdisparity.experiment.inputs import WORK
from mtdisparity.experiment.plan import as_arguments, plan_experiment
from mtdisparity.experiment.sweep import PLAN_COLUMNS
from mtdisparity.shipped import shipped_path
from mtdisparity.text import registry


def refuse(message):
    """Stop with one message. Snakemake would show an exception with its traceback."""
    logger.error(f"mtdisparity: error: {message}")
    sys.exit(1)


@contextmanager
def refusing_bad_input():
    try:
        yield
    except InputError as error:
        refuse(error)


with refusing_bad_input():
    EXPERIMENT = load_experiment(workflow.config_settings.configfiles, workflow.config_settings.config)
    PLAN = plan_experiment(EXPERIMENT)

RESULTS = EXPERIMENT.results
SYSTEM = {system.name: system for system in EXPERIMENT.systems}
SYSTEMS = list(SYSTEM)
TRAINED = list(PLAN.files)
STUDY = f"{RESULTS}/study.json"
STUDY_CONTENT = study.describe_study(PLAN)
STUDY_FILES = [STUDY, *(f"{RESULTS}/{f}" for f in study.files_named(STUDY_CONTENT))]
OVERLAP = [f"{RESULTS}/overlap.tsv"] if EXPERIMENT.trains else []
ENVIRONMENT = "../envs/java.yaml"
MTDISPARITY = "mtdisparity"

# A shell function needs no activated environment, and keeps this Python's path out of the commands
# that Snakemake compares from run to run.
PYTHON = shlex.quote(sys.executable).replace("{", "{{").replace("}", "}}")
shell.prefix(" ".join(["set -euo pipefail; mtdisparity() {{", PYTHON, '-P -m mtdisparity "$@"; }};']))


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    system=one_of(SYSTEMS),
    job="[0-9a-f]{12}",


def step(command, label=""):
    """The shell line for one subcommand, logged and measured."""
    label = label and f" --label {label}"
    return f"{MTDISPARITY} step --log {{log:q}}{label} {command}"


def settings(**values):
    """Snakemake compares params as an unnamed set, so named settings go in as one string."""
    return json.dumps(values, sort_keys=True, ensure_ascii=False)


def text_param(text):
    """Keeps Snakemake from reading braces in `text` as wildcards."""
    return lambda wildcards: text


def job_step(command):
    """The shell line for a job of the plan, with its options."""
    return step(f"{command} {{params.options}}", label="{params.label:q}")


def job_inputs(wildcards):
    return PLAN.jobs[wildcards.job].inputs


def job_options(wildcards):
    return as_arguments(PLAN.jobs[wildcards.job].options)


def job_label(wildcards, output):
    """Taking `output` hides this param from rerun checks: experiments that share a job label it differently."""
    return PLAN.jobs[wildcards.job].name


def checked(paths):
    """Marks that make `download` check even a file that is already there."""
    downloads = [path for path in paths if path in EXPERIMENT.inputs.downloads]
    return [path.replace(f"{WORK}/downloads", f"{WORK}/checked", 1) for path in downloads]


def tokenizer_versions(wildcards):
    return settings(**registry.versions(PLAN.jobs[wildcards.job].options["tokenizer"]))


def scaled(base, per_megabyte, split="train"):
    """A resource that grows with the text behind a split. Each retry on a cluster doubles it."""
    amount = math.ceil(base + per_megabyte * PLAN.sizes[split])
    return lambda wildcards, attempt: amount * 2 ** (attempt - 1)


def files_of(*roles):
    """The work files that the trained systems have in these roles."""
    return sorted({files[r] for files in PLAN.files.values() for r in roles if r in files})


def detokenizing_options(wildcards):
    chosen = SYSTEM[wildcards.system].settings
    return as_arguments(
        {
            "tokenizer": chosen["target_tokenizer"],
            "language": EXPERIMENT.config["target_language"],
            "recase": chosen["truecase"],
        }
    )


def overlap_arguments():
    words = ["--train", *PLAN.texts["train"][:2]]
    if "devtest" in PLAN.texts:
        words += ["--devtest", *PLAN.texts["devtest"][:2]]
    for name, texts in PLAN.lm_texts.items():
        words += ["--system", name, f"{RESULTS}/scores/{name}.segments.tsv", *texts]
    return shlex.join([f"--segmenter={EXPERIMENT.config['segmenters'][0]}", *words])


def run_description(wildcards):
    logs = [(job.name, f"{WORK}/{job.rule}/{key}/log.txt") for key, job in PLAN.jobs.items()]
    logs += [(f"score {name}", f"{RESULTS}/logs/score/{name}.log") for name in SYSTEMS]
    logs += [("overlap", f"{RESULTS}/logs/overlap.log") for _ in OVERLAP]
    return study.as_json(study.describe_run(PLAN) | {"logs": logs})
