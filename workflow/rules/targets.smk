# The stages that can be asked for by name. Without sets, `score` is the rule that scores.


rule tokenize:
    input:
        SYSTEMS_STAMP,
        PLAN.files_in("train_source", "train_target", "dev_source", "test_source"),
    message:
        "Stop after tokenizing"


rule train:
    input:
        SYSTEMS_STAMP,
        PLAN.files_in("phrase_table", "reordering_table", "lm"),
    message:
        "Stop after training"


rule tune:
    input:
        SYSTEMS_STAMP,
        PLAN.files_in("ini"),
    message:
        "Stop after tuning"


rule translate:
    input:
        SYSTEMS_STAMP,
        outputs_written,
    message:
        "Stop after translating"


if SETS:

    rule score:
        input:
            expand(f"{RESULTS}/sets/{{set}}/logs/score.stamp", set=SETS),
        message:
            "Stop after scoring"
