# Tuning, decoding and detokenizing.

from mtdisparity.io.streams import join_bytes


rule mert:
    """With any tuner. The whole loop is one job, so that a dry run shows the whole graph."""
    input:
        ini=planned("ini"),
        model=planned("model"),
        source=planned("source"),
        references=planned("references"),
    output:
        ini="results/work/mert/{job}/moses.ini",
        iterations="results/work/mert/{job}/iterations.tsv",
    log:
        "results/work/mert/{job}/log.txt",
    conda:
        ENVIRONMENT
    threads: threads_for("mert")
    resources:
        mem_mb=scaled(2000, 35),
        runtime=scaled(60, 1),
    params:
        job=job_params,
    message:
        "Tune the weights, for {params.job[systems]}"
    shell:
        job_step(
            "tune --ini {input.ini:q} --source {input.source:q}"
            " --reference {input.references:q} --output {output.ini:q}"
            " --log {output.iterations:q} --threads {threads}"
        )


rule best_run:
    input:
        inis=planned("inis"),
        logs=planned("logs"),
    output:
        ini="results/work/best_run/{job}/moses.ini",
        iterations="results/work/best_run/{job}/iterations.tsv",
    log:
        "results/work/best_run/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=10,
    params:
        job=job_params,
    message:
        "Keep the tuning run that is best on dev, for {params.job[systems]}"
    shell:
        job_step(
            "best-run --ini {input.inis:q} --log {input.logs:q}"
            " --output {output.ini:q} --log-output {output.iterations:q}"
        )


rule decode:
    input:
        text=planned("text"),
        ini=planned("ini"),
        model=planned("model"),
    output:
        text="results/work/decode/{job}/text.txt",
        trace="results/work/decode/{job}/trace.jsonl.gz",
    log:
        "results/work/decode/{job}/log.txt",
    conda:
        ENVIRONMENT
    threads: threads_for("decode")
    resources:
        mem_mb=scaled(1500, 35),
        runtime=scaled(30, 0.3),
    params:
        job=job_params,
    message:
        "Translate the test set, for {params.job[systems]}"
    shell:
        job_step(
            "decode --ini {input.ini:q} --input {input.text:q} --output {output.text:q}"
            " --trace {output.trace:q} --threads {threads}"
        )


rule join_traces:
    """Gzip files that are put one after the other unpack as one."""
    input:
        parts=planned("parts"),
    output:
        trace="results/work/join_traces/{job}/trace.jsonl.gz",
    log:
        "results/work/join_traces/{job}/log.txt",
    localrule: True
    message:
        "Join the parts of a trace"
    run:
        join_bytes(map(Path, input.parts), Path(output.trace))


rule detokenize:
    input:
        text=planned("text"),
    output:
        text="results/work/detokenize/{job}/text.txt",
    log:
        "results/work/detokenize/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=30,
    params:
        job=job_params,
    message:
        "Detokenize the output of {params.job[systems]}"
    shell:
        job_step("detokenize --input {input.text:q} --output {output.text:q}")


rule overlap:
    input:
        texts=planned("texts"),
    output:
        table="results/work/overlap/{job}/overlap.tsv",
    log:
        "results/work/overlap/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=scaled(10, 0.2, "lm"),
    params:
        job=job_params,
    message:
        "Look for test lines in the training texts"
    shell:
        job_step("overlap --output {output.table:q}")


rule link_systems:
    """Writes systems/<name>/ and work.tsv, which lead to each system's files among the hashes."""
    input:
        settings=settings("systems"),
    output:
        f"{RESULTS}/logs/systems.stamp",
    log:
        f"{RESULTS}/logs/systems.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=10,
    message:
        "Link each system to its models and logs"
    shell:
        step("stage {input.settings:q}")
