# From tokenized text to a model that the decoder loads.


rule align:
    input:
        source=planned("source"),
        target=planned("target"),
    output:
        alignment="results/work/align/{job}/alignment.txt",
    log:
        "results/work/align/{job}/log.txt",
    conda:
        ENVIRONMENT
    threads: threads_for("align")
    resources:
        **training_memory("train"),
        runtime=scaled(15, 0.3),
    params:
        job=job_params,
    message:
        "Align words, for {params.job[systems]}"
    shell:
        job_step(
            "align --source {input.source:q} --target {input.target:q}"
            " --output {output.alignment:q} --threads {threads} --memory {resources.budget_mb}"
        )


rule binary_phrases:
    input:
        source=planned("source"),
        target=planned("target"),
        alignment=planned("alignment"),
    output:
        phrase_table="results/work/binary_phrases/{job}/phrases.bin",
    log:
        "results/work/binary_phrases/{job}/log.txt",
    conda:
        ENVIRONMENT
    threads: threads_for("binary_phrases")
    resources:
        **training_memory("train"),
        runtime=scaled(15, 0.3),
    params:
        job=job_params,
    message:
        "Extract and score phrases, for {params.job[systems]}"
    shell:
        job_step(
            "phrases --source {input.source:q} --target {input.target:q}"
            " --alignment {input.alignment:q} --output {output.phrase_table:q}"
            " --threads {threads} --memory {resources.budget_mb}"
        )


rule phrases:
    input:
        source=planned("source"),
        target=planned("target"),
        alignment=planned("alignment"),
    output:
        phrase_table="results/work/phrases/{job}/phrase-table.gz",
        reordering_table="results/work/phrases/{job}/reordering-table.gz",
    log:
        "results/work/phrases/{job}/log.txt",
    conda:
        ENVIRONMENT
    threads: threads_for("phrases")
    resources:
        **training_memory("train"),
        runtime=scaled(15, 0.3),
    params:
        job=job_params,
    message:
        "Extract and score phrases as text, for {params.job[systems]}"
    shell:
        job_step(
            "phrases --source {input.source:q} --target {input.target:q}"
            " --alignment {input.alignment:q} --phrase-table {output.phrase_table:q}"
            " --reordering-table {output.reordering_table:q} --threads {threads} --memory {resources.budget_mb}"
        )


rule binary_lm:
    input:
        texts=planned("texts"),
    output:
        lm="results/work/binary_lm/{job}/lm.bin",
    log:
        "results/work/binary_lm/{job}/log.txt",
    conda:
        ENVIRONMENT
    threads: threads_for("binary_lm", 2)
    resources:
        **training_memory("lm"),
        runtime=scaled(15, 0.1, "lm"),
    params:
        job=job_params,
    message:
        "Train the language model, for {params.job[systems]}"
    shell:
        job_step(
            "lm --text {input.texts:q} --output {output.lm:q} --threads {threads} --memory {resources.budget_mb}"
        )


rule lm:
    input:
        texts=planned("texts"),
    output:
        lm="results/work/lm/{job}/lm.arpa",
    log:
        "results/work/lm/{job}/log.txt",
    conda:
        ENVIRONMENT
    threads: threads_for("lm", 2)
    resources:
        **training_memory("lm"),
        runtime=scaled(15, 0.1, "lm"),
    params:
        job=job_params,
    message:
        "Train the language model as text, for {params.job[systems]}"
    shell:
        job_step(
            "lm --text {input.texts:q} --arpa {output.lm:q} --threads {threads} --memory {resources.budget_mb}"
        )


rule ini:
    input:
        phrase_table=planned("phrase_table"),
        reordering_table=planned("reordering_table"),
        lm=planned("lm"),
        weights=planned("weights"),
    output:
        ini="results/work/ini/{job}/moses.ini",
    log:
        "results/work/ini/{job}/log.txt",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=10,
    params:
        job=job_params,
        files=lambda wildcards, input: as_arguments({name: path for name, path in input.items() if path}),
    message:
        "Write moses.ini with given or starting weights, for {params.job[systems]}"
    shell:
        job_step("ini {params.files} --output {output.ini:q}")
