# From judgments in any format to one checked votes file, and from that to HUMAN.

from mtdisparity.human.importers import files_named_by, parse_source, resolve_paths

HUMAN_SETTINGS = EXPERIMENT.config["human"]
VOTE_SELECTION = ("repeats", "exclude_judges")
AGGREGATION = {k: v for k, v in HUMAN_SETTINGS.items() if k not in VOTE_SELECTION}

with refusing_bad_input():
    GIVEN_JUDGMENTS = [
        resolve_paths(entry, EXPERIMENT.input_path) for entry in EXPERIMENT.config["judgments"]
    ]
    for entry in GIVEN_JUDGMENTS:
        if "format" in entry:
            parse_source(entry)
JUDGMENTS = [*GIVEN_JUDGMENTS, *({"path": [path], "format": "votes"} for path in JUDGING_VOTES)]
JUDGMENT_FILES = [path for entry in JUDGMENTS for path in files_named_by(entry)]
JUDGMENT_FILES += CAMPAIGN["files"].values() if CAMPAIGN else []


# `--report` prints a rule's input paths but not a function's, and a file may be named after its judge.
rule collect_votes:
    input:
        study=STUDY,
        texts=TEXT_FILES,
        judgments=verbatim(JUDGMENT_FILES),
        settings=settings_file(
            "collect-votes",
            judgments=JUDGMENTS,
            campaign=CAMPAIGN,
            **{k: HUMAN_SETTINGS[k] for k in VOTE_SELECTION},
        ),
    output:
        votes=f"{RESULTS}/human/votes.csv",
        ratings=f"{RESULTS}/human/ratings.tsv",
        counts=f"{RESULTS}/human/counts.json",
    log:
        f"{RESULTS}/logs/collect_votes.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=code("collect-votes"),
    message:
        "Collect and check the judgments"
    shell:
        step(
            "collect-votes --study {input.study:q} --settings {input.settings:q}"
            " --votes {output.votes:q} --ratings {output.ratings:q} --counts {output.counts:q}"
        )


rule human:
    """Repeated votes have been dealt with, so all that remain are kept."""
    input:
        votes=rules.collect_votes.output.votes,
    output:
        f"{RESULTS}/human/human.tsv",
    log:
        f"{RESULTS}/logs/human.log",
    priority: 1
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        options=as_arguments(AGGREGATION),
        code=code("human"),
    message:
        "Compute HUMAN from the votes"
    shell:
        step("human --votes {input.votes:q} --repeats keep {params.options} --output {output:q}")
