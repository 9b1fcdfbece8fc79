# Scores, and the overlap audit.

SEGMENTERS = EXPERIMENT.config["segmenters"]
SEGMENTER_VERSIONS = {name: versions_of(name) for name in SEGMENTERS}
SCORING_OPTIONS = as_arguments(
    {"segmenter": SEGMENTERS, "smoothing": EXPERIMENT.config["segment_bleu_smoothing"]}
)
TIMED_STEPS += [(f"score {name}", f"{RESULTS}/logs/score/{name}.log") for name in SYSTEMS]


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
        options=verbatim(SCORING_OPTIONS),
        code=code("score"),
        versions=SEGMENTER_VERSIONS,
    message:
        "Score {wildcards.system}"
    shell:
        step(
            "score --reference {input.references:q} --hypothesis {input.hypothesis:q}"
            " --output {output.summary:q} --segments {output.segments:q} {params.options}",
            label="'score '{wildcards.system:q}",
        )


if EXPERIMENT.trains:
    OVERLAP_OPTIONS = [f"--segmenter={SEGMENTERS[0]}"]
    for split in filter(PLAN.texts.get, ("train", "devtest")):
        OVERLAP_OPTIONS += [f"--{split}", *PLAN.texts[split][:2]]
    for name, texts in PLAN.lm_texts.items():
        OVERLAP_OPTIONS += ["--system", name, f"{RESULTS}/scores/{name}.segments.tsv", *texts]
    TIMED_STEPS += [("overlap", f"{RESULTS}/logs/overlap.log")]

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
            options=verbatim(shlex.join(OVERLAP_OPTIONS)),
            code=code("overlap"),
        message:
            "Look for test lines in the training texts"
        shell:
            step(
                "overlap --source {input.source:q} --reference {input.references:q} --output {output:q} {params.options}"
            )
