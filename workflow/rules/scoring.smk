# Scores, and the overlap audit.

import json

from mtdisparity.metrics.registry import load_metrics
from mtdisparity.study.layout import output_of, score_files

# The default metrics take a second together, so one job gives all three, whichever are chosen.
SHARED = {
    "smoothing": EXPERIMENT.config["segment_bleu_smoothing"],
    "lowercase": EXPERIMENT.config["lowercase"],
}
USUAL = load_metrics(DEFAULT_METRICS, **SHARED)
TOGETHER = [METRIC.get(metric.name, metric) for metric in USUAL]
APART = [name for name in METRIC if name not in DEFAULT_METRICS]
ENTRIES = [metric.name if metric in USUAL else json.dumps(as_entry(metric)) for metric in TOGETHER]
SCORING_OPTIONS = as_arguments({"segmenter": SEGMENTERS, "metrics": ENTRIES, **SHARED})
behind_defaults = cache(lambda: behind_metrics("score", TOGETHER))
if len(APART) < len(METRIC):
    TIMED_STEPS += [(f"score {name}", f"{RESULTS}/logs/score/{name}.log") for name in SYSTEMS]
TIMED_STEPS += [(f"score with {name}", f"{RESULTS}/logs/metrics/{name}.log") for name in APART]


rule score_output:
    input:
        hypothesis=f"{RESULTS}/outputs/{{system}}.txt",
        references=rules.test_set.output.references,
    output:
        summary=f"{RESULTS}/scores/{{system}}.json",
        segments=f"{RESULTS}/scores/{{system}}.segments.tsv",
    log:
        f"{RESULTS}/logs/score/{{system}}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=scaled(700, 50, "test"),
        runtime=30,
    params:
        options=verbatim(SCORING_OPTIONS),
        code=lambda wildcards: behind_defaults(),
    message:
        "Score {wildcards.system}"
    shell:
        step(
            "score --reference {input.references:q} --hypothesis {input.hypothesis:q}"
            " --output {output.summary:q} --segments {output.segments:q} {params.options}",
            label="'score '{wildcards.system:q}",
        )


METRIC_SETTINGS = {
    name: settings_file(
        "score-systems",
        metric=as_entry(METRIC[name]),
        systems=SYSTEMS,
        segmenters=SEGMENTERS if counts_words(METRIC[name]) else ["none"],
        **texts_read_by(METRIC[name]),
    )
    for name in APART
}


rule score_with_metric:
    input:
        outputs=[f"{RESULTS}/{output_of(system)}" for system in SYSTEMS],
        texts=lambda wildcards: [
            f"{RESULTS}/{file}" for file in flatten(list(texts_read_by(METRIC[wildcards.metric]).values()))
        ],
        files=lambda wildcards: files_of_metrics([METRIC[wildcards.metric]]),
        settings=lambda wildcards: METRIC_SETTINGS[wildcards.metric],
    output:
        [f"{RESULTS}/{file}" for system in SYSTEMS for file in score_files(system, "{metric}")],
    log:
        f"{RESULTS}/logs/metrics/{{metric}}.log",
    wildcard_constraints:
        metric=one_of(APART),
    conda:
        ENVIRONMENT
    threads: lambda wildcards: 4 if METRIC[wildcards.metric].costly else 1
    resources:
        mem_mb=lambda wildcards, attempt: (8000 if METRIC[wildcards.metric].gpus else 2000) * attempt,
        runtime=lambda wildcards, attempt: (240 if METRIC[wildcards.metric].costly else 30) * attempt,
        gpu=lambda wildcards: METRIC[wildcards.metric].gpus,
    params:
        results=lambda wildcards: RESULTS,
        code=lambda wildcards: behind_metrics("score-systems", [METRIC[wildcards.metric]]),
    message:
        "Score every system with {wildcards.metric}"
    shell:
        step(
            "score-systems --settings {input.settings:q} --results {params.results:q}",
            label="'score with '{wildcards.metric:q}",
        )


if OVERLAP:
    OVERLAP_OPTIONS = [f"--segmenter={SEGMENTERS[0]}"]
    for split in filter(PLAN.texts.get, ("train", "devtest")):
        OVERLAP_OPTIONS += [f"--{split}", *PLAN.texts[split][:2]]
    for name, texts in PLAN.lm_texts.items():
        OVERLAP_OPTIONS += ["--system", name, f"{RESULTS}/scores/{name}.segments.tsv", *texts]
    OVERLAP_OPTIONS += [f"--study={STUDY}"] if APART else []
    TIMED_STEPS += [("overlap", f"{RESULTS}/logs/overlap.log")]

    rule overlap:
        input:
            source=rules.test_set.output.source,
            references=rules.test_set.output.references,
            scores=expand(rules.score_output.output.segments, system=TRAINED),
            other_scores=STUDY_FILES if APART else [],
            texts=[*PLAN.texts["train"], *PLAN.texts.get("devtest", [])],
            lm_texts=sorted(set().union(*PLAN.lm_texts.values())),
        output:
            OVERLAP,
        log:
            f"{RESULTS}/logs/overlap.log",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=1000,
            runtime=scaled(10, 0.2, "lm"),
        params:
            options=verbatim(shlex.join(OVERLAP_OPTIONS)),
            code=code("overlap"),
        message:
            "Look for test lines in the training texts"
        shell:
            step(
                "overlap --source {input.source:q} --reference {input.references:q} --output {output:q} {params.options}"
            )
