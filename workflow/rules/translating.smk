# Tuning, decoding and detokenizing.

from mtdisparity.io.streams import join_bytes

DETOKENIZING_OPTIONS = {
    name: as_arguments(
        {
            "tokenizer": SYSTEM[name].settings["target_tokenizer"],
            "language": EXPERIMENT.config["target_language"],
            "recase": SYSTEM[name].settings["truecase"],
        }
    )
    for name in TRAINED
}


rule mert:
    """The whole loop is one job, so that a dry run shows the whole graph."""
    input:
        ini=planned("ini", made_by=["ini"]),
        model=planned("model", made_by=TABLES + LANGUAGE_MODEL),
        source=planned("source", made_by=["drop_empty"]),
        references=planned("references", made_by=["drop_empty"]),
    output:
        ini=f"{WORK}/mert/{{job}}/moses.ini",
        iterations=f"{WORK}/mert/{{job}}/iterations.tsv",
    log:
        f"{WORK}/mert/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    threads: threads_for("mert")
    resources:
        mem_mb=scaled(2000, 35),
        runtime=scaled(60, 1),
    params:
        options=job_options,
        job=job_words,
        code=code("tune"),
    message:
        "Tune the weights with MERT, for {params.job[systems]}"
    shell:
        job_step(
            "tune --ini {input.ini:q} --source {input.source:q}"
            " --reference {input.references:q} --output {output.ini:q}"
            " --log {output.iterations:q} --threads {threads}"
        )


rule best_run:
    input:
        inis=planned("inis", made_by=["mert"]),
        logs=planned("logs", made_by=["mert"]),
    output:
        ini=f"{WORK}/best_run/{{job}}/moses.ini",
        iterations=f"{WORK}/best_run/{{job}}/iterations.tsv",
    log:
        f"{WORK}/best_run/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=10,
    params:
        options=job_options,
        job=job_words,
        code=code("best-run"),
    message:
        "Keep the MERT run that is best on dev, for {params.job[systems]}"
    shell:
        job_step(
            "best-run --ini {input.inis:q} --log {input.logs:q}"
            " --output {output.ini:q} --log-output {output.iterations:q}"
        )


rule decode:
    input:
        text=planned("text", made_by=[*TOKENIZED, "shard_into"]),
        ini=planned("ini", made_by=["ini", "mert", "best_run"]),
        model=planned("model", made_by=TABLES + LANGUAGE_MODEL),
    output:
        text=f"{WORK}/decode/{{job}}/text.txt",
        trace=f"{WORK}/decode/{{job}}/trace.jsonl.gz",
    log:
        f"{WORK}/decode/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    threads: threads_for("decode")
    resources:
        mem_mb=scaled(1500, 35),
        runtime=scaled(30, 0.3),
    params:
        options=job_options,
        job=job_words,
        code=code("decode"),
    message:
        "Translate the test set, for {params.job[systems]}"
    shell:
        job_step(
            "decode --ini {input.ini:q} --input {input.text:q} --output {output.text:q}"
            " --trace {output.trace:q} --threads {threads}"
        )


rule detokenize:
    input:
        translation=file_of_system("translation"),
    output:
        f"{RESULTS}/outputs/{{system}}.txt",
    log:
        f"{RESULTS}/logs/output/{{system}}.log",
    wildcard_constraints:
        system=one_of(TRAINED),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=30,
    params:
        options=lambda wildcards: DETOKENIZING_OPTIONS[wildcards.system],
        code=code("detokenize"),
    message:
        "Detokenize the output of {wildcards.system}"
    shell:
        step("detokenize --input {input.translation:q} --output {output:q} {params.options}")


rule trace:
    input:
        parts=traces_of_system,
    output:
        f"{RESULTS}/traces/{{system}}.jsonl.gz",
    log:
        f"{RESULTS}/logs/trace/{{system}}.log",
    wildcard_constraints:
        system=one_of(TRAINED),
    localrule: True
    message:
        "Copy the trace of {wildcards.system}"
    run:
        join_bytes(map(Path, input.parts), Path(output[0]))


rule tuning_log:
    input:
        iterations=file_of_system("tuning_log"),
    output:
        f"{RESULTS}/tuning/{{system}}.tsv",
    log:
        f"{RESULTS}/logs/tuning/{{system}}.log",
    wildcard_constraints:
        system=one_of(TUNED),
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=10,
    message:
        "Copy the tuning log of {wildcards.system}"
    shell:
        step("copy --input {input.iterations:q} --output {output:q}")
