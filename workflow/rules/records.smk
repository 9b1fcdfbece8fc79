# What the workflow writes down itself: settings, where the work is, and provenance.

from mtdisparity.runtime.links import write_links

SYSTEM_FOLDERS = [f"{RESULTS}/systems/{name}" for name in TRAINED]
SYSTEM_LINKS = {
    f"{folder}/{link}": target
    for name, folder in zip(TRAINED, SYSTEM_FOLDERS)
    for link, target in study.links_of(PLAN, name).items()
}


rule settings:
    output:
        f"{WORK}/settings/{{command}}/{{job}}.json",
    log:
        f"{WORK}/settings/{{command}}/{{job}}.log",
    localrule: True
    message:
        "Write down the settings for {wildcards.command}"
    run:
        write_lines(Path(output[0]), [SETTINGS_FILES[output[0]]])


if EXPERIMENT.trains:

    rule work_index:
        output:
            table=f"{RESULTS}/work.tsv",
            folders=[directory(folder) for folder in SYSTEM_FOLDERS],
        log:
            f"{RESULTS}/logs/work_index.log",
        localrule: True
        params:
            rows=verbatim(study.describe_work(PLAN)),
            links=verbatim(SYSTEM_LINKS),
        message:
            "Link each system to its models and logs"
        run:
            write_rows(Path(output.table), params.rows)
            write_links(params.links)


rule provenance:
    input:
        study_files=STUDY_FILES,
        overlap=OVERLAP,
        given_files=lambda wildcards: list(EXPERIMENT.inputs.used.values()),
        description=settings_file("provenance", **study.describe_run(PLAN), logs=TIMED_STEPS),
    output:
        record=f"{RESULTS}/provenance.json",
        steps=f"{RESULTS}/steps.tsv",
    log:
        f"{RESULTS}/logs/provenance.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=10,
    params:
        code=code("provenance"),
    message:
        "Record checksums, versions and costs"
    shell:
        step("provenance --run {input.description:q} --output {output.record:q} --steps {output.steps:q}")
