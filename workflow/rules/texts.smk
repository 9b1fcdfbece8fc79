# Fetching, reading and splitting the corpus.


rule download:
    """A file put in place by hand is kept, once its checksum has been found right."""
    output:
        file=update("results/work/downloads/{job}/{name}"),
    log:
        "results/work/logs/download/{job}/{name}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=60,
    params:
        options=lambda wildcards, output: shlex.join(PLAN.experiment.inputs.downloads[output.file]),
    message:
        "Download {wildcards.name}"
    shell:
        step("download {params.options} --output {output.file:q}")


rule absent_input:
    """Stands for a file in a `data.folder` that is not there, so that a dry run can show the jobs."""
    output:
        "results/work/absent/{name}",
    log:
        "results/work/logs/absent/{name}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=1,
    message:
        "Look for {wildcards.name} in data.folder"
    shell:
        "false"


for sides in PLAN.counts("read_{}_sides"):

    rule:
        name:
            f"read_{sides}_sides"
        input:
            files=planned("files"),
        output:
            texts=numbered(f"results/work/read_{sides}_sides/{{job}}", sides),
        log:
            f"results/work/read_{sides}_sides/{{job}}/log.txt",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=scaled(500, 4),
            runtime=scaled(10, 0.05),
        params:
            job=job_params,
        message:
            "Read the {params.job[text]} text, for {params.job[systems]}"
        shell:
            job_step("corpus --input {input.files:q} --output {output.texts:q}")


rule split:
    input:
        source=planned("source"),
        target=planned("target"),
    output:
        expand("results/work/split/{{job}}/{split}.{side}", split=SPLITS, side=["source", "target"]),
    log:
        "results/work/split/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(500, 4),
        runtime=scaled(10, 0.05),
    params:
        job=job_params,
        folder=lambda wildcards, output: Path(output[0]).parent,
    message:
        "Split the corpus into train, dev, devtest and test, for {params.job[systems]}"
    shell:
        job_step("split --source {input.source:q} --target {input.target:q} --output {params.folder:q}")
