# Metrics against judgments, and the slides' worked examples recomputed.

QUOTES_PAPER = any(system.published for system in EXPERIMENT.systems)
PAPER = [f"{RESULTS}/paper"] if QUOTES_PAPER else []


rule analyze:
    input:
        study=STUDY,
        study_files=STUDY_FILES,
        settings=settings_file(
            "analyze", human=AGGREGATION, analysis=EXPERIMENT.config["analysis"] | {"metrics": []}
        ),
        votes=rules.collect_votes.output.votes,
        ratings=rules.collect_votes.output.ratings,
    output:
        report(
            directory(f"{RESULTS}/analysis"),
            patterns=["{name}.tsv"],
            category="Analysis",
        ),
    log:
        f"{RESULTS}/logs/analyze.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=scaled(2000, 400, "test"),
        runtime=30,
    params:
        code=code("analyze"),
    message:
        "Compare the metrics with the judgments"
    shell:
        step(
            "analyze --study {input.study:q} --votes {input.votes:q} --ratings {input.ratings:q}"
            " --settings {input.settings:q} --threads {threads} --output {output:q}"
        )


if QUOTES_PAPER:

    rule worked_examples:
        input:
            slides=str(shipped_path("resources/paper/slides.yaml")),
        output:
            directory(PAPER[0]),
        log:
            f"{RESULTS}/logs/worked_examples.log",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=700,
            runtime=10,
        params:
            options=as_arguments({"margin": HUMAN_SETTINGS["margin"]}),
            code=code("examples"),
        message:
            "Recompute the slides' worked examples"
        shell:
            step("examples --slides {input.slides:q} {params.options} --output {output:q}")
