# What a job that scores needs to know of its metrics.

from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.counting import version_of
from mtdisparity.metrics.registry import as_entry, modules_of_others

METRIC = {metric.name: metric for metric in EXPERIMENT.metrics}
SEGMENTERS = EXPERIMENT.config["segmenters"]


def files_of_metrics(metrics):
    return [path for metric in metrics for path in metric.files().values()]


def behind_metrics(command, metrics):
    """All that the scores depend on beside the texts: code, packages, segmenters and users' scripts."""
    packages = [package for metric in metrics for package in metric.packages]
    return {
        "code": fingerprints.code(command, without=modules_of_others(metrics)),
        "packages": {package: version_of(package) for package in packages},
        "segmenters": {name: versions_of(name) for name in SEGMENTERS if any(map(counts_words, metrics))},
        "scripts": [checksums_in(metric.shell_line()) for metric in metrics if metric.shell_line()],
    }


def counts_words(metric):
    return bool(metric.segmented or metric.columns)


def texts_read_by(metric):
    read = (*metric.reads, *metric.also_reads)
    return {role: STUDY_CONTENT[role] for role in ("source", "references") if role in read}
