# A campaign's files to a scored study. Only they tell the systems, so one job writes whole folders.

CAMPAIGN_SETTINGS = ("name", "title", "source_language", "target_language", "baseline", "segmenters")
TIMED_STEPS += [("campaign", f"{RESULTS}/logs/campaign.log")]


rule score_campaign:
    input:
        files=list(CAMPAIGN["files"].values()),
        metric_files=files_of_metrics(METRIC.values()),
        settings=settings_file(
            "campaign",
            campaign=CAMPAIGN,
            metrics=list(map(as_entry, METRIC.values())),
            **{key: EXPERIMENT.config[key] for key in CAMPAIGN_SETTINGS},
        ),
    output:
        study=STUDY,
        folders=[directory(folder) for folder in STUDY_FILES[1:]],
    log:
        f"{RESULTS}/logs/campaign.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=8000 if any(metric.gpus for metric in METRIC.values()) else 2000,
        runtime=240 if any(metric.costly for metric in METRIC.values()) else 30,
        gpu=max(metric.gpus for metric in METRIC.values()),
    params:
        code=lambda wildcards: behind_metrics("campaign", METRIC.values()),
    message:
        "Read the campaign, and score its systems"
    shell:
        step("campaign --settings {input.settings:q} --output {output.study:q}")
