# The tables, the figures and the report.

RESULT_FILES = {
    "study": STUDY,
    "analysis": f"{RESULTS}/analysis",
    "counts": rules.collect_votes.output.counts,
    **{"overlap": path for path in OVERLAP},
    **{"paper": path for path in PAPER},
}
RESULT_OPTIONS = " ".join(f"--{name} {{input.{name}:q}}" for name in RESULT_FILES)


rule tables:
    input:
        **RESULT_FILES,
        study_files=STUDY_FILES,
    output:
        tsv=report(f"{RESULTS}/results.tsv", category="Results"),
        markdown=report(f"{RESULTS}/results.md", category="Results"),
        folder=report(directory(f"{RESULTS}/tables"), patterns=["{name}.tex"], category="Tables"),
    log:
        f"{RESULTS}/logs/tables.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(1000, 100, "test"),
        runtime=10,
    params:
        code=code("tables"),
    message:
        "Write the tables"
    shell:
        step(
            f"tables {RESULT_OPTIONS}"
            " --tsv {output.tsv:q} --markdown {output.markdown:q} --output {output.folder:q}"
        )


rule figures:
    input:
        **RESULT_FILES,
        study_files=STUDY_FILES,
    output:
        report(directory(f"{RESULTS}/figures"), patterns=["{name}.png"], category="Figures"),
    log:
        f"{RESULTS}/logs/figures.log",
    priority: 1  # The tables can then be written beside the page.
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=scaled(1500, 100, "test"),
        runtime=20,
    params:
        code=code("figures"),
    message:
        "Draw the figures"
    shell:
        step(f"figures {RESULT_OPTIONS} --threads {{threads}} --output {{output:q}}")


EVALUATION_LOGS = [*rules.collect_votes.log, *rules.analyze.log, *rules.figures.log]


rule report_page:
    input:
        **RESULT_FILES,
        study_files=STUDY_FILES,
        figures=f"{RESULTS}/figures",
        ratings=rules.collect_votes.output.ratings,
        provenance=rules.provenance.output.record,
        steps=rules.provenance.output.steps,
    output:
        report(f"{RESULTS}/report.html", category="Results"),
    log:
        f"{RESULTS}/logs/report_page.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(1000, 300, "test"),
        runtime=10,
    params:
        logs=verbatim(shlex.join(map(str, EVALUATION_LOGS))),
        code=code("report"),
    message:
        "Write the report"
    shell:
        step(
            f"report {RESULT_OPTIONS} --figures {{input.figures:q}} --provenance {{input.provenance:q}}"
            " --ratings {input.ratings:q} --steps {input.steps:q} --logs {params.logs} --output {output:q}"
        )


EVALUATION_TARGETS = [*rules.human.output, *rules.tables.output, *rules.report_page.output]
