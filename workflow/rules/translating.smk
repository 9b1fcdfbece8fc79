# Tuning, decoding and detokenizing.


rule mert:
    """The whole loop is one job, so that a dry run shows the whole graph."""
    input:
        unpack(job_inputs),
    output:
        ini=f"{WORK}/mert/{{job}}/moses.ini",
        iterations=f"{WORK}/mert/{{job}}/iterations.tsv",
    log:
        f"{WORK}/mert/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=scaled(2000, 35),
        runtime=scaled(60, 1),
    params:
        options=job_options,
        label=job_label,
        code=code("tune"),
    shell:
        job_step(
            "tune --ini {input.ini:q} --source {input.source:q}"
            " --reference {input.references:q} --output {output.ini:q}"
            " --log {output.iterations:q} --threads {threads}"
        )


rule best_run:
    input:
        unpack(job_inputs),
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
        label=job_label,
        code=code("best-run"),
    shell:
        job_step(
            "best-run --ini {input.inis:q} --log {input.logs:q}"
            " --output {output.ini:q} --log-output {output.iterations:q}"
        )


rule decode:
    input:
        unpack(job_inputs),
    output:
        text=f"{WORK}/decode/{{job}}/text.txt",
    log:
        f"{WORK}/decode/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=scaled(1500, 35),
        runtime=scaled(30, 0.3),
    params:
        options=job_options,
        label=job_label,
        code=code("decode"),
    shell:
        job_step(
            "decode --ini {input.ini:q} --input {input.text:q} --output {output.text:q}"
            " --threads {threads}"
        )


rule detokenize:
    input:
        lambda wildcards: PLAN.files[wildcards.system]["translation"],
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
        options=detokenizing_options,
        code=code("detokenize"),
    shell:
        step("detokenize --input {input:q} --output {output:q} {params.options}")


rule tuning_log:
    input:
        lambda wildcards: PLAN.files[wildcards.system]["tuning_log"],
    output:
        f"{RESULTS}/tuning/{{system}}.tsv",
    log:
        f"{RESULTS}/logs/tuning/{{system}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=10,
    shell:
        step("copy --input {input:q} --output {output:q}")
