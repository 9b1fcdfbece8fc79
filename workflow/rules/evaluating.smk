# From outputs and judgments to the results folder. Every job loads the specification as `compare` does.
# A job's stamp says what it read and wrote, and it runs again once that no longer holds (experiment/stamps.py).
# The other files in the folder are not declared, since Snakemake would delete a user's own or edited ones.

STAGE = step("stage {input.settings:q} --threads {threads}")


rule write_outputs:
    input:
        settings=settings("outputs"),
        files=files_read("outputs"),
    output:
        f"{FOLDER}/logs/outputs.stamp",
    log:
        f"{FOLDER}/logs/outputs.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(1000, 50, "test"),
        runtime=10,
    message:
        f"Write the test set and the outputs{IN_SET}"
    shell:
        STAGE


rule score_with_metric:
    """A model or a command has a job of its own, which leaves its scores in the cache.

    It may take long and cost money, so its progress and its counts of requests always reach the terminal.
    """
    input:
        settings=settings("metrics/{metric}"),
        files=files_read("metrics/{metric}"),
    output:
        f"{FOLDER}/logs/metrics/{{metric}}.stamp",
    log:
        f"{FOLDER}/logs/metrics/{{metric}}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=lambda wildcards, attempt: (8000 if metric_of(wildcards).gpus else 2000) * 2 ** (attempt - 1),
        runtime=lambda wildcards, attempt: 240 * 2 ** (attempt - 1),
        gpu=lambda wildcards: metric_of(wildcards).gpus,
    message:
        f"Score every system with {{wildcards.metric}}{IN_SET}"
    shell:
        f"unset {LOG_ONLY}; {STAGE}"


rule:
    name:
        "score_set" if SETS else "score"
    input:
        settings=settings("score"),
        files=files_read("score"),
        costly=costly_scores,
        systems=SYSTEMS_STAMP,
    output:
        f"{FOLDER}/logs/score.stamp",
    log:
        f"{FOLDER}/logs/score.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: threads_among(workflow, 2 * (len(SETS) or 1), 4)
    resources:
        mem_mb=scaled(2000, 100, "test"),
        runtime=30,
    message:
        f"Score every system{IN_SET}"
    shell:
        STAGE


rule human:
    input:
        settings=settings("human"),
        files=files_read("human"),
    output:
        f"{FOLDER}/logs/human.stamp",
    log:
        f"{FOLDER}/logs/human.log",
    conda:
        ENVIRONMENT
    threads: threads_among(workflow, 2 * (len(SETS) or 1), 4)
    resources:
        mem_mb=2000,
        runtime=30,
    message:
        f"Compute HUMAN from the judgments{IN_SET}"
    shell:
        STAGE


rule results:
    input:
        settings=settings("results"),
        files=files_read("results"),
        score=f"{FOLDER}/logs/score.stamp",
        human=f"{FOLDER}/logs/human.stamp",
    output:
        stamp=f"{FOLDER}/logs/results.stamp",
        tsv=report(update(f"{FOLDER}/results.tsv"), category="Results"),
        markdown=report(update(f"{FOLDER}/results.md"), category="Results"),
        page=report(update(f"{FOLDER}/report.html"), category="Results"),
    log:
        f"{FOLDER}/logs/results.log",
    conda:
        ENVIRONMENT
    threads: threads_among(workflow, len(SETS) or 1, 4)
    resources:
        mem_mb=scaled(2000, 400, "test"),
        runtime=60,
    message:
        f"Write the tables and the report{IN_SET}"
    shell:
        STAGE


if SETS:

    rule average:
        input:
            settings=settings("results"),
            sets=expand(f"{RESULTS}/sets/{{set}}/logs/results.stamp", set=SETS),
        output:
            stamp=f"{RESULTS}/logs/results.stamp",
            tsv=report(update(f"{RESULTS}/results.tsv"), category="Results"),
            markdown=report(update(f"{RESULTS}/results.md"), category="Results"),
            page=report(update(f"{RESULTS}/report.html"), category="Results"),
        log:
            f"{RESULTS}/logs/results.log",
        conda:
            ENVIRONMENT
        threads: threads_among(workflow, 1, 4)
        resources:
            mem_mb=scaled(2000 + 200 * len(SETS), 0),
            runtime=60,
        message:
            "Compare the systems across all sets"
        shell:
            STAGE
