# The stages that can be asked for by name.

WORK_INDEX = rules.work_index.output if EXPERIMENT.trains else []


rule tokenize:
    input:
        WORK_INDEX,
        files_of("train_source", "train_target", "dev_source", "test_source"),


rule train:
    input:
        WORK_INDEX,
        files_of("phrase_table", "reordering_table", "lm"),


rule tune:
    input:
        WORK_INDEX,
        files_of("ini"),
        [path for path in STUDY_FILES if path.startswith(f"{RESULTS}/tuning/")],


rule translate:
    input:
        WORK_INDEX,
        expand(f"{RESULTS}/outputs/{{system}}.txt", system=SYSTEMS),


rule score:
    input:
        WORK_INDEX,
        STUDY_FILES,
        OVERLAP,
        rules.provenance.output,


rule report:
    input:
        EVALUATION_TARGETS,
        SWEEP_TARGETS,
