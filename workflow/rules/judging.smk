# The blind sample for judges, and the votes that they have cast so far.

import shlex
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.judging.database import fingerprint
from mtdisparity.judging.sample import (
    Design,
    choose_systems,
    default_database,
    safe_database,
)

JUDGING_DESIGN = dict(EXPERIMENT.config["judging"])
JUDGED_SYSTEMS = JUDGING_DESIGN.pop("systems")
JUDGED_AGAINST = JUDGING_DESIGN.pop("baseline") or EXPERIMENT.baseline
JUDGING_DATABASE = Path(JUDGING_DESIGN.pop("database") or default_database(EXPERIMENT.name)).expanduser()
JUDGING_DESIGN = {key: value for key, value in JUDGING_DESIGN.items() if value is not None}

try:
    Design(**JUDGING_DESIGN)
    choose_systems(SYSTEMS, JUDGED_AGAINST, JUDGED_SYSTEMS)
    JUDGING_FINGERPRINT = fingerprint(safe_database(JUDGING_DATABASE))
except InputError as error:
    refuse(f"judging: {error}")

JUDGING_VOTES = [f"{RESULTS}/judging/votes.csv"] if JUDGING_FINGERPRINT else []
JUDGING_TARGETS = [f"{RESULTS}/judging/sample.json"]
JUDGING_MARK = f"{RESULTS}/logs/judging_votes/{JUDGING_FINGERPRINT}"
if JUDGING_VOTES:
    JUDGING_TARGETS += [f"{RESULTS}/judging/judges.tsv", JUDGING_MARK]

SAMPLE_SETTINGS = {**JUDGING_DESIGN, "baseline": JUDGED_AGAINST, "database": JUDGING_DATABASE}
EXCLUDED_FLAGS = [f"--excluded={name}" for name in EXPERIMENT.config["human"]["exclude_judges"]]


rule judging_sample:
    input:
        STUDY_FILES,
        study=STUDY,
    output:
        f"{RESULTS}/judging/sample.json",
    log:
        f"{RESULTS}/logs/judging_sample.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=settings(code=code("judge-sample")),
        options=text_param(as_arguments(SAMPLE_SETTINGS | {"systems": JUDGED_SYSTEMS})),
    shell:
        step("judge-sample --study {input.study:q} --output {output:q} {params.options}")


# The database is no input: a vote cast during this job would make the output look older than it,
# which fails the run. A hash of the votes as a param reruns the job just when they have changed,
# and a mark named after it does so where .snakemake, which remembers params, has been deleted.
rule judging_votes:
    input:
        STUDY_FILES,
        sample=f"{RESULTS}/judging/sample.json",
    output:
        votes=f"{RESULTS}/judging/votes.csv",
        judges=f"{RESULTS}/judging/judges.tsv",
        mark=touch(JUDGING_MARK),
    log:
        f"{RESULTS}/logs/judging_votes.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=settings(code=code("judge-votes"), votes=JUDGING_FINGERPRINT),
        options=text_param(shlex.join(EXCLUDED_FLAGS)),
    shell:
        step(
            "judge-votes --sample {input.sample:q} --output {output.votes:q} --judges {output.judges:q} {params.options}"
        )
