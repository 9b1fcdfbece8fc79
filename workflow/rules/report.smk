"""The tables, the figures and the report."""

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
        STUDY_FILES,
        **RESULT_FILES,
    output:
        tsv=report(f"{RESULTS}/results.tsv", category="Results"),
        markdown=report(f"{RESULTS}/results.md", category="Results"),
        folder=report(
            directory(f"{RESULTS}/tables"), patterns=["{name}.tex"], category="Tables"
        ),
    log:
        f"{RESULTS}/logs/tables.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(1000, 100, "test"),
        runtime=10,
    params:
        code=code("tables"),
    shell:
        step(
            f"tables {RESULT_OPTIONS}"
            " --tsv {output.tsv:q} --markdown {output.markdown:q} --output {output.folder:q}"
        )


EVALUATION_TARGETS = [*rules.human.output, *rules.tables.output]
