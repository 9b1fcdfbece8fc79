# Loads the experiment, and names what the rule files share.
# There is no `configfile:` here on purpose: Snakemake would merge the default config into a user's own.

import math
import re
import shlex
from pathlib import Path

from mtdisparity.experiment.checks import SPLITS
from mtdisparity.experiment.jobs import as_arguments, numbered, paths_in
from mtdisparity.experiment.snakemake.loading import (
    as_inputs,
    files_of,
    plan_workflow,
    settings_of,
    threads_among,
)
from mtdisparity.experiment.snakemake.starting import start_run
from mtdisparity.experiment.steps import LOG_ONLY

# PLAN has the jobs that train. Each works in results/work/<rule>/{job}/, where {job} is a hash of its options,
# its inputs and the code. STAGES has those that write the results folder, by set and name.
PLAN, STAGES = plan_workflow(workflow, config)
RESULTS = PLAN.experiment.results
SETS = sorted({name for name, _ in STAGES if name})
FOLDER = f"{RESULTS}/sets/{{set}}" if SETS else RESULTS
IN_SET = ", in {wildcards.set}" if SETS else ""
SYSTEMS_STAMP = [f"{RESULTS}/logs/systems.stamp"] if PLAN.files else []
ENVIRONMENT = "../envs/java.yaml"


wildcard_constraints:
    job="[0-9a-f]{12}",
    set="|".join(map(re.escape, SETS)) or "(?!)",


def step(command, options=""):
    """The shell line for one subcommand, logged and measured."""
    return f'"$MTDISPARITY_PYTHON" -P -m mtdisparity step --log {{log:q}} {options} {command}'


def scaled(base, per_megabyte, split="train"):
    """A resource that grows with the text behind a split. Each retry on a cluster doubles it."""
    amount = math.ceil(base + per_megabyte * PLAN.sizes[split])
    return lambda wildcards, attempt: amount * 2 ** (attempt - 1)


# For the jobs that train.


def planned(name):
    """The input of this name. experiment/plan.py says which job makes it, or which of the user's files it is."""
    return lambda wildcards: as_inputs(workflow, paths_in(PLAN.job(wildcards.job).inputs, name))


def job_params(wildcards, output):
    """Snakemake does not compare a param that takes `output`. The hash in the path stands for these."""
    job = PLAN.job(wildcards.job)
    unchanged = [[path, str(checksum)] for path, checksum in job.checksums.items()]
    return {
        "options": as_arguments(job.options),
        "step": as_arguments({"unchanged": unchanged, "label": job.name}),
        "text": job.label,
        "systems": PLAN.served_by(job),
    }


def job_step(command):
    return step(f"{command} {{params.job[options]}}", "{params.job[step]}")


def threads_for(rule_name, most=4):
    has_several = sum(job.rule == rule_name for job in PLAN.jobs.values()) > 1
    return threads_among(workflow, 2 if has_several else 1, most)


def training_memory(split):
    """A job declares its budget: less for a small text, and more if what must stay in memory exceeds it."""
    budget = PLAN.experiment.config.training_memory_mb
    unlimited, resident = scaled(1500, 35, split), scaled(500, 8, split)

    def declared(wildcards, attempt):
        return min(unlimited(wildcards, attempt), max(budget * attempt, resident(wildcards, attempt)))

    return {"mem_mb": declared, "budget_mb": budget}


# For the jobs that write the results folder.


def stage_of(wildcards, name):
    return STAGES[wildcards.get("set", ""), name.format(**wildcards)]


def settings(name):
    return lambda wildcards: settings_of(workflow, stage_of(wildcards, name))


def files_read(name):
    return lambda wildcards: files_of(workflow, stage_of(wildcards, name))


def metric_of(wildcards):
    return stage_of(wildcards, "metrics/{metric}").metrics[0]


def costly_scores(wildcards):
    own = (stage for (name, _), stage in STAGES.items() if name == wildcards.get("set", ""))
    return [stage.stamp for stage in own if stage.name.startswith("metrics/")]


def outputs_written(wildcards):
    """`score` writes the outputs too, and writing them alone would remove its scores."""
    scored = {name: STAGES[name, "score"] for name in SETS or [""]}
    return [
        (stage if stage.is_current() else STAGES[name, "outputs"]).stamp for name, stage in scored.items()
    ]
