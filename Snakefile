# The workflow is in workflow/Snakefile, where the Snakemake workflow catalog looks for it.


include: "workflow/Snakefile"


rule all:
    default_target: True
    input:
        rules.report.input,
    message:
        "Finish"
