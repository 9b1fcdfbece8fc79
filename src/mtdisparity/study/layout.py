"""Where the files of a results folder lie, and study.json, which names those of its study.

The workflow imports this, so it stays light.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from mtdisparity.metrics import DEFAULT_METRICS

STUDY_FILE = "study.json"
TEXTS, OUTPUTS, SCORES = "texts", "outputs", "scores"
VOTES, RATINGS, COUNTS = JUDGMENT_FILES = ("human/votes.csv", "human/ratings.tsv", "human/counts.json")
HUMAN = "human/human.tsv"
ANALYSIS, TABLES, FIGURES, PAPER = "analysis", "tables", "figures", "paper"
RESULTS_TSV, RESULTS_MARKDOWN, REPORT = "results.tsv", "results.md", "report.html"
PROVENANCE, STEPS, OVERLAP = "provenance.json", "steps.tsv", "overlap.tsv"
SETS, LOGS, TUNING, SWEEP = "sets", "logs", "tuning", "sweep"
WORK_INDEX, SYSTEMS = "work.tsv", "systems"
SWEEP_PLAN = f"{SWEEP}/plan.tsv"
EFFECTS = {kind: f"{SWEEP}/effects.{kind}" for kind in ("tsv", "md", "tex", "png", "pdf")}
RECORD = ".written"
"""Lists the files that we wrote in its folder."""

ABOUT = ("name", "title", "source_language", "target_language", "baseline", "segmenters")
"""The keys that study.json shares with a config and with `Study`."""


def record_of(job: str) -> str:
    """Lists the files of one of the jobs that write into the same folder."""
    return f"{RECORD}.{job}"


def record_of_scores(metric: str | None = None) -> str:
    """Without a metric, of the files that the default ones share."""
    return record_of(f"{SCORES}.{metric}" if metric else SCORES)


def run_name(system: str, number: int) -> str:
    """What a system's run is called among the outputs. The first has the system's own name."""
    return system if number == 1 else f"{system}.run{number}"


def output_of(run: str) -> str:
    return f"{OUTPUTS}/{run}.txt"


def trace_of(system: str) -> str:
    return f"traces/{system}.jsonl.gz"


def tuning_log_of(system: str) -> str:
    return f"{TUNING}/{system}.tsv"


def scores_of(run: str, metric: str | None = None) -> tuple[str, str]:
    """The summary and the table of segments: a metric's own, or else those that the default ones share."""
    stem = f"{SCORES}/{metric}/{run}" if metric else f"{SCORES}/{run}"
    return f"{stem}.json", f"{stem}.segments.tsv"


def score_files(run: str, metric: str) -> tuple[str, str]:
    """Those from which a study reads a metric."""
    return scores_of(run, None if metric in DEFAULT_METRICS else metric)


def files_of_test_set(
    has_source: bool, references: int, has_documents: bool, other_references: int = 0
) -> dict[str, Any]:
    return {
        "source": f"{TEXTS}/source.txt" if has_source else None,
        "references": [f"{TEXTS}/reference{number + 1}.txt" for number in range(references)],
        "documents": f"{TEXTS}/documents.tsv" if has_documents else None,
        "other_references": [
            f"{TEXTS}/other-reference{number + 1}.txt" for number in range(other_references)
        ],
    }


def describe_study(
    about: Mapping[str, Any],
    metrics: Sequence[Mapping[str, Any]],
    test_set: Mapping[str, Any],
    systems: Mapping[str, Mapping[str, Any]],
) -> dict[str, Any]:
    """The content of study.json. `systems` holds, by name, the fields of each one's `System`."""
    names = [metric["name"] for metric in metrics]
    return {
        **{key: about[key] for key in ABOUT},
        "metrics": list(metrics),
        **test_set,
        "reference_names": list(about.get("reference_names", ())),
        "independent": about.get("independent", False),
        "systems": [_describe_system(name, names, system) for name, system in systems.items()],
    }


def runs_in(study: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The name and the files of every run of every system in study.json."""
    return [run for system in study["systems"] for run in (system, *system.get("other_runs", ()))]


def texts_named(study: Mapping[str, Any]) -> list[str]:
    """The files of the test set."""
    files = [
        study["source"],
        *study["references"],
        study.get("documents"),
        *study.get("other_references", ()),
    ]
    return list(filter(None, files))


def files_named(study: Mapping[str, Any]) -> Iterator[str]:
    yield from texts_named(study)
    metrics = [metric["name"] for metric in study.get("metrics", ())] or DEFAULT_METRICS
    for run in runs_in(study):
        yield from filter(None, map(run.get, ("output", "tuning_log", "trace")))
        yield from dict.fromkeys(file for metric in metrics for file in score_files(run["name"], metric))


def _describe_system(name: str, metrics: Sequence[str], system: Mapping[str, Any]) -> dict[str, Any]:
    return {
        **_describe_run(name, metrics),
        "label": system["label"],
        "tuning_log": tuning_log_of(name) if system["tuning_log"] else None,
        "trace": trace_of(name) if system["trace"] else None,
        "published": system["published"],
        "settings": system["settings"],
        "tuned_on": list(system["tuned_on"]),
        "other_runs": [_describe_run(run, metrics) for run in system["other_runs"]],
    }


def _describe_run(name: str, metrics: Iterable[str]) -> dict[str, Any]:
    shared = (score_files(name, metric) for metric in metrics if metric in DEFAULT_METRICS)
    summary, segments = next(shared, (None, None))
    return {"name": name, "output": output_of(name), "scores": summary, "segment_scores": segments}
