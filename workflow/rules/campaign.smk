# A campaign's files to a scored study. Only they tell the systems, so one job writes whole folders.

CAMPAIGN_SETTINGS = (
    *("name", "title", "source_language", "target_language", "baseline"),
    *("segmenters", "segment_bleu_smoothing"),
)
TIMED_STEPS += [("campaign", f"{RESULTS}/logs/campaign.log")]


rule score_campaign:
    input:
        files=list(CAMPAIGN["files"].values()),
        settings=settings_file(
            "campaign", campaign=CAMPAIGN, **{key: EXPERIMENT.config[key] for key in CAMPAIGN_SETTINGS}
        ),
    output:
        study=STUDY,
        folders=[directory(folder) for folder in STUDY_FILES[1:]],
    log:
        f"{RESULTS}/logs/campaign.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("campaign"),
        versions={name: versions_of(name) for name in EXPERIMENT.config["segmenters"]},
    message:
        "Read the campaign, and score its systems"
    shell:
        step("campaign --settings {input.settings:q} --output {output.study:q}")
