# Tokenizing, truecasing and cleaning, and the shards that long steps are cut into.

DEV_SIDES = len(PLAN.texts.get("dev", ["source"]))


rule tokenize_text:
    input:
        text=planned("text", made_by=[*READ, *CONFIG, "shard_into"]),
    output:
        text=f"{WORK}/tokenize_text/{{job}}/text.txt",
    log:
        f"{WORK}/tokenize_text/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=120,
    params:
        options=job_options,
        job=job_words,
        code=code("tokenize"),
        versions=tokenizer_versions,
    message:
        "Tokenize the {params.job[text]}, for {params.job[systems]}"
    shell:
        job_step("tokenize --input {input.text:q} --output {output.text:q}")


rule tokenize_splits:
    """A Java tagger takes longer to start than to tokenize a dev or test set."""
    input:
        texts=planned("texts", made_by=["split"]),
    output:
        texts=[f"{WORK}/tokenize_splits/{{job}}/{split}.txt" for split in SPLITS],
    log:
        f"{WORK}/tokenize_splits/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=120,
    params:
        options=job_options,
        job=job_words,
        code=code("tokenize"),
        versions=tokenizer_versions,
    message:
        "Tokenize the {params.job[text]}, for {params.job[systems]}"
    shell:
        job_step("tokenize --input {input.texts:q} --output {output.texts:q}")


rule train_truecaser:
    input:
        text=planned("text", made_by=TOKENS),
    output:
        model=f"{WORK}/train_truecaser/{{job}}/model.txt",
    log:
        f"{WORK}/train_truecaser/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(500, 3),
        runtime=scaled(10, 0.1),
    params:
        options=job_options,
        job=job_words,
        code=code("train-truecaser"),
    message:
        "Learn the usual case of each {params.job[text]} word, for {params.job[systems]}"
    shell:
        job_step("train-truecaser --input {input.text:q} --model {output.model:q}")


rule truecase:
    input:
        text=planned("text", made_by=TOKENS),
        model=planned("model", made_by=["train_truecaser"]),
    output:
        text=f"{WORK}/truecase/{{job}}/text.txt",
    log:
        f"{WORK}/truecase/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(500, 3),
        runtime=scaled(10, 0.1),
    params:
        options=job_options,
        job=job_words,
        code=code("truecase"),
    message:
        "Truecase the {params.job[text]} text, for {params.job[systems]}"
    shell:
        job_step("truecase --model {input.model:q} --input {input.text:q} --output {output.text:q}")


rule clean:
    input:
        source=planned("source", made_by=TOKENIZED),
        target=planned("target", made_by=TOKENIZED),
    output:
        source=f"{WORK}/clean/{{job}}/source.txt",
        target=f"{WORK}/clean/{{job}}/target.txt",
    log:
        f"{WORK}/clean/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=scaled(10, 0.05),
    params:
        options=job_options,
        job=job_words,
        code=code("clean"),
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
        source=planned("source", made_by=TOKENIZED),
        target=planned("target", made_by=TOKENIZED),
        alignment=planned("alignment", made_by=CONFIG),
    output:
        source=f"{WORK}/clean_aligned/{{job}}/source.txt",
        target=f"{WORK}/clean_aligned/{{job}}/target.txt",
        alignment=f"{WORK}/clean_aligned/{{job}}/alignment.txt",
    log:
        f"{WORK}/clean_aligned/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=scaled(10, 0.05),
    params:
        options=job_options,
        job=job_words,
        code=code("clean"),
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
        texts=planned("texts", made_by=TOKENIZED),
    output:
        texts=[f"{WORK}/drop_empty/{{job}}/{side + 1}.txt" for side in range(DEV_SIDES)],
    log:
        f"{WORK}/drop_empty/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=10,
    params:
        options=job_options,
        job=job_words,
        code=code("drop-empty"),
    message:
        "Drop empty dev pairs, for {params.job[systems]}"
    shell:
        job_step("drop-empty --input {input.texts:q} --output {output.texts:q}")


for count in PLAN.counts("shard_into_{}"):

    rule:
        name:
            f"shard_into_{count}"
        input:
            text=planned("text", made_by=READ + CONFIG + TOKENIZED),
        output:
            texts=[f"{WORK}/shard_into_{count}/{{job}}/{part + 1}.txt" for part in range(count)],
        log:
            f"{WORK}/shard_into_{count}/{{job}}/log.txt",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=500,
            runtime=30,
        params:
            options=job_options,
            job=job_words,
            code=code("shard"),
        message:
            "Cut a long text into parts, for {params.job[systems]}"
        shell:
            job_step("shard --input {input.text:q} --output {output.texts:q}")


rule join:
    input:
        texts=planned("texts", made_by=["tokenize_text", "decode"]),
    output:
        text=f"{WORK}/join/{{job}}/text.txt",
    log:
        f"{WORK}/join/{{job}}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=30,
    params:
        options=job_options,
        job=job_words,
        code=code("join"),
    message:
        "Join the parts of a long text, for {params.job[systems]}"
    shell:
        job_step("join --input {input.texts:q} --output {output.text:q}")
