# The stages that can be asked for by name.

WORK_INDEX = rules.work_index.output if EXPERIMENT.trains else []


rule tokenize:
    input:
        WORK_INDEX,
        files_of("train_source", "train_target", "dev_source", "test_source"),
    message:
        "Stop after tokenizing"


rule train:
    input:
        WORK_INDEX,
        files_of("phrase_table", "reordering_table", "lm"),
    message:
        "Stop after training"


rule tune:
    input:
        WORK_INDEX,
        files_of("ini"),
        [path for path in STUDY_FILES if path.startswith(f"{RESULTS}/tuning/")],
    message:
        "Stop after tuning"


rule translate:
    input:
        WORK_INDEX,
        expand(f"{RESULTS}/outputs/{{system}}.txt", system=SYSTEMS),
    message:
        "Stop after translating"


rule score:
    input:
        WORK_INDEX,
        STUDY_FILES,
        OVERLAP,
        rules.provenance.output,
    message:
        "Stop after scoring"


rule report:
    input:
        EVALUATION_TARGETS,
        SWEEP_TARGETS,
    message:
        "Stop after the report"
