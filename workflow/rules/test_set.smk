# The clean copies of the test set and of given outputs, and the study that names them.

GIVEN_FIELD = EXPERIMENT.config.get("test", {}).get("field")
GIVEN_OUTPUT_OPTIONS = as_arguments(
    {name: EXPERIMENT.config.get("test", {}).get(name) for name in ("skip_lines", "encoding")}
)


rule study:
    output:
        STUDY,
    log:
        f"{RESULTS}/logs/study.log",
    localrule: True
    params:
        content=verbatim(study.as_json(STUDY_CONTENT)),
    message:
        "Write down the study"
    run:
        write_lines(Path(output[0]), [params.content])


rule test_set:
    input:
        texts=PLAN.texts["test"],
    output:
        source=f"{RESULTS}/texts/source.txt",
        references=[f"{RESULTS}/{path}" for path in STUDY_CONTENT["references"]],
    log:
        f"{RESULTS}/logs/test_set.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=10,
    message:
        "Copy the test set to the results"
    shell:
        step("copy --input {input.texts:q} --output {output:q}")


rule given_output:
    input:
        text=lambda wildcards: PLAN.given_outputs[wildcards.system],
        source=rules.test_set.output.source,
    output:
        f"{RESULTS}/outputs/{{system}}.txt",
    log:
        f"{RESULTS}/logs/output/{{system}}.log",
    wildcard_constraints:
        system=one_of(PLAN.given_outputs),
    priority: 1  # Judgments wait for every output, and can be read while the outputs are scored.
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=10,
    params:
        options=GIVEN_OUTPUT_OPTIONS,
        field=lambda wildcards: as_arguments({"field": SYSTEM[wildcards.system].field or GIVEN_FIELD}),
        code=code("read-output"),
    message:
        "Read the output of {wildcards.system}"
    shell:
        step(
            "read-output --input {input.text:q} --source {input.source:q} --output {output:q}"
            " {params.options} {params.field}"
        )


if STUDY_CONTENT["documents"]:
    with refusing_bad_input():
        DOCUMENTS_FILE = EXPERIMENT.input_path(EXPERIMENT.config["test"]["documents"])

    rule documents:
        input:
            documents=DOCUMENTS_FILE,
            source=rules.test_set.output.source,
        output:
            f"{RESULTS}/{STUDY_CONTENT['documents']}",
        log:
            f"{RESULTS}/logs/documents.log",
        localrule: True
        conda:
            ENVIRONMENT
        resources:
            mem_mb=300,
            runtime=10,
        params:
            options=GIVEN_OUTPUT_OPTIONS,
            code=code("documents"),
        message:
            "Read each segment's document and domain"
        shell:
            step(
                "documents --input {input.documents:q} --same-length-as {input.source:q} --output {output:q} {params.options}"
            )
