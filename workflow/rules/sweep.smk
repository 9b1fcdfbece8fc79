# The table and plot of a sweep.

from mtdisparity.analysis.sweep_plan import PLAN_COLUMNS

SWEEP_TARGETS = EACH.paths(layout.EFFECTS.values()) if EXPERIMENT.sweep else []

if EXPERIMENT.sweep:

    rule sweep_plan:
        output:
            EACH.path(layout.SWEEP_PLAN),
        log:
            EACH.log("sweep_plan"),
        localrule: True
        params:
            rows=verbatim([PLAN_COLUMNS, *EXPERIMENT.sweep.plan]),
        message:
            "Write down the plan of the sweep"
        run:
            write_rows(Path(output[0]), params.rows)

    rule sweep_effects:
        input:
            study_files=STUDY_FILES,
            plan=rules.sweep_plan.output,
            study=STUDY,
        output:
            SWEEP_TARGETS,
        log:
            EACH.log("sweep_effects"),
        conda:
            ENVIRONMENT
        resources:
            mem_mb=1000,
            runtime=10,
        params:
            folder=lambda wildcards, output: Path(output[0]).parent,
            options=as_arguments({name: EXPERIMENT.config["human"][name] for name in ("confidence", "seed")}),
            code=code("sweep-effects"),
        message:
            "Measure the effect of each setting in the sweep"
        shell:
            step(
                "sweep-effects --study {input.study:q} --plan {input.plan:q} --output {params.folder:q} {params.options}"
            )
