# Tokenizing, truecasing and cleaning, and the shards that long steps are cut into.


rule tokenize_text:
    input:
        text=planned("text"),
    output:
        text="results/work/tokenize_text/{job}/text.txt",
    log:
        "results/work/tokenize_text/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=120,
    params:
        job=job_params,
    message:
        "Tokenize the {params.job[text]}, for {params.job[systems]}"
    shell:
        job_step("tokenize --input {input.text:q} --output {output.text:q}")


rule tokenize_splits:
    """A Java tagger takes longer to start than to tokenize a dev or test set."""
    input:
        texts=planned("texts"),
    output:
        texts=expand("results/work/tokenize_splits/{{job}}/{split}.txt", split=SPLITS),
    log:
        "results/work/tokenize_splits/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=120,
    params:
        job=job_params,
    message:
        "Tokenize the {params.job[text]}, for {params.job[systems]}"
    shell:
        job_step("tokenize --input {input.texts:q} --output {output.texts:q}")


rule train_truecaser:
    input:
        text=planned("text"),
    output:
        model="results/work/train_truecaser/{job}/model.txt",
    log:
        "results/work/train_truecaser/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(500, 3),
        runtime=scaled(10, 0.1),
    params:
        job=job_params,
    message:
        "Learn the usual case of each {params.job[text]} word, for {params.job[systems]}"
    shell:
        job_step("train-truecaser --input {input.text:q} --model {output.model:q}")


rule truecase:
    input:
        text=planned("text"),
        model=planned("model"),
    output:
        text="results/work/truecase/{job}/text.txt",
    log:
        "results/work/truecase/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(500, 3),
        runtime=scaled(10, 0.1),
    params:
        job=job_params,
    message:
        "Truecase the {params.job[text]} text, for {params.job[systems]}"
    shell:
        job_step("truecase --model {input.model:q} --input {input.text:q} --output {output.text:q}")


rule clean:
    input:
        source=planned("source"),
        target=planned("target"),
    output:
        source="results/work/clean/{job}/source.txt",
        target="results/work/clean/{job}/target.txt",
    log:
        "results/work/clean/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=scaled(10, 0.05),
    params:
        job=job_params,
    message:
        "Drop empty, long and lopsided training pairs, for {params.job[systems]}"
    shell:
        job_step(
            "clean --source {input.source:q} --target {input.target:q}"
            " --source-output {output.source:q} --target-output {output.target:q}"
        )


rule clean_aligned:
    """A supplied alignment loses the same lines as the text."""
    input:
        source=planned("source"),
        target=planned("target"),
        alignment=planned("alignment"),
    output:
        source="results/work/clean_aligned/{job}/source.txt",
        target="results/work/clean_aligned/{job}/target.txt",
        alignment="results/work/clean_aligned/{job}/alignment.txt",
    log:
        "results/work/clean_aligned/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=scaled(10, 0.05),
    params:
        job=job_params,
    message:
        "Drop empty, long and lopsided training pairs and their links, for {params.job[systems]}"
    shell:
        job_step(
            "clean --source {input.source:q} --target {input.target:q}"
            " --source-output {output.source:q} --target-output {output.target:q}"
            " --alignment {input.alignment:q} --alignment-output {output.alignment:q}"
        )


rule drop_empty:
    input:
        texts=planned("texts"),
    output:
        texts=numbered("results/work/drop_empty/{job}", len(PLAN.texts.get("dev", ["source"]))),
    log:
        "results/work/drop_empty/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=10,
    params:
        job=job_params,
    message:
        "Drop empty dev pairs, for {params.job[systems]}"
    shell:
        job_step("drop-empty --input {input.texts:q} --output {output.texts:q}")


for count in PLAN.counts("shard_into_{}"):

    rule:
        name:
            f"shard_into_{count}"
        input:
            text=planned("text"),
        output:
            texts=numbered(f"results/work/shard_into_{count}/{{job}}", count),
        log:
            f"results/work/shard_into_{count}/{{job}}/log.txt",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=500,
            runtime=30,
        params:
            job=job_params,
        message:
            "Cut a long text into parts, for {params.job[systems]}"
        shell:
            job_step("shard --input {input.text:q} --output {output.texts:q}")


rule join:
    input:
        parts=planned("parts"),
    output:
        text="results/work/join/{job}/text.txt",
    log:
        "results/work/join/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=30,
    params:
        job=job_params,
    message:
        "Join the parts of a long text, for {params.job[systems]}"
    shell:
        job_step("join --input {input.parts:q} --output {output.text:q}")
