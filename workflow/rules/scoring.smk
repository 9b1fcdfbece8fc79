# Scores, the overlap audit, and the records that the second half of the workflow starts from.

SEGMENTERS = EXPERIMENT.config["segmenters"]
SEGMENTER_VERSIONS = settings(**{name: registry.versions(name) for name in SEGMENTERS})
SCORING_OPTIONS = as_arguments(
    {"segmenter": SEGMENTERS, "smoothing": EXPERIMENT.config["segment_bleu_smoothing"]}
)


rule score_output:
    input:
        hypothesis=f"{RESULTS}/outputs/{{system}}.txt",
        references=rules.test_set.output.references,
    output:
        summary=f"{RESULTS}/scores/{{system}}.json",
        segments=f"{RESULTS}/scores/{{system}}.segments.tsv",
    log:
        f"{RESULTS}/logs/score/{{system}}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(700, 50, "test"),
        runtime=30,
    params:
        options=text_param(SCORING_OPTIONS),
        code=code("score"),
        versions=text_param(SEGMENTER_VERSIONS),
    shell:
        step(
            "score --reference {input.references:q} --hypothesis {input.hypothesis:q}"
            " --output {output.summary:q} --segments {output.segments:q} {params.options}",
            label="'score '{wildcards.system:q}",
        )


if EXPERIMENT.trains:

    rule overlap:
        input:
            source=rules.test_set.output.source,
            references=rules.test_set.output.references,
            scores=expand(rules.score_output.output.segments, system=TRAINED),
            texts=[*PLAN.texts["train"], *PLAN.texts.get("devtest", [])],
            lm_texts=sorted(set().union(*PLAN.lm_texts.values())),
        output:
            OVERLAP,
        log:
            f"{RESULTS}/logs/overlap.log",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=1000,
            runtime=scaled(10, 0.2, "lm"),
        params:
            options=text_param(overlap_arguments()),
            code=code("overlap"),
        shell:
            step(
                "overlap --source {input.source:q} --reference {input.references:q} --output {output:q} {params.options}"
            )


rule study:
    output:
        STUDY,
    log:
        f"{RESULTS}/logs/study.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=10,
    params:
        content=text_param(study.as_json(STUDY_CONTENT)),
    shell:
        step("copy --output {output:q} <<< {params.content:q}")


rule work_index:
    output:
        f"{RESULTS}/work.tsv",
    log:
        f"{RESULTS}/logs/work_index.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=10,
    params:
        content=text_param(study.describe_work(PLAN)),
    shell:
        step("copy --output {output:q} <<< {params.content:q}")


rule provenance:
    input:
        STUDY_FILES,
        OVERLAP,
        lambda wildcards: checked(EXPERIMENT.inputs.downloads),
        lambda wildcards: list(EXPERIMENT.inputs.used.values()),
    output:
        record=f"{RESULTS}/provenance.json",
        steps=f"{RESULTS}/steps.tsv",
    log:
        f"{RESULTS}/logs/provenance.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=10,
    params:
        description=run_description,
        code=code("provenance"),
    shell:
        step("provenance --output {output.record:q} --steps {output.steps:q} <<< {params.description:q}")
