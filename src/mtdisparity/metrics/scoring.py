"""Scoring outputs with any metrics, under one or several segmenters."""

from collections.abc import Sequence
from dataclasses import replace

from mtdisparity.errors import InputError
from mtdisparity.io.segments import Segments
from mtdisparity.metrics.base import BySystem, Metric, Texts
from mtdisparity.metrics.scores import Scores, Summary, as_record

NEEDED = {"references": "references; give each reference", "source": "the source text; give it"}


def score(texts: Texts, metrics: Sequence[Metric], other_segmenters: Sequence[str] = ()) -> dict[str, Scores]:
    """Each metric's scores, by its name. Other segmenters add corpus scores beside those of `texts`."""
    require_scorable(texts, metrics)
    others = [replace(texts, segmenter_name=name) for name in other_segmenters]
    scores = {}
    for metric in (given.fitted_to(texts) for given in metrics):
        counts, left_out, errors = metric.counted(texts)
        headline = _summarize(metric, counts, texts)
        for system, warnings in metric.scoring_warnings(texts).items():
            headline[system]["warnings"] = {metric.name: list(map(as_record, warnings))}
        summaries = {texts.segmenter_name: headline} | {
            other.segmenter_name: _summarize(metric, metric.count(other), other)
            if metric.segmented
            else headline
            for other in others
        }
        segments = {system: metric.segment_scores(rows) for system, rows in counts.items()}
        scores[metric.name] = Scores(metric, counts, segments, summaries, left_out=left_out, errors=errors)
    return scores


def require_parallel(texts: Texts) -> None:
    for system, lines in texts.outputs.items():
        if any(len(reference) != len(lines) for reference in texts.references):
            counts = ", ".join(str(len(reference)) for reference in texts.references)
            cause = f"there are {len(lines)} hypotheses, but the references have {counts} lines"
            raise InputError(f"{system}: {cause}")
        if texts.source and len(texts.source) != len(lines):
            raise InputError(
                f"{system}: there are {len(lines)} hypotheses, but the source has {len(texts.source)} lines"
            )
    if not texts.size:
        raise InputError("there are no segments to score")


def require_scorable(texts: Texts, metrics: Sequence[Metric]) -> None:
    require_parallel(texts)
    for metric in metrics:
        metric.require_installed()
        for needed in metric.reads:
            if not any(getattr(texts, needed)):
                raise InputError(f"{metric.label} needs {NEEDED[needed]}, or choose another metric")


def _reads_composed_text(metric: Metric, texts: Texts) -> bool:
    """Whether NFC changed a text that the metric reads. Other scorers would then give another number."""
    roles = {*metric.reads, *metric.also_reads}
    read = [
        *(texts.outputs.values() if roles or metric.costly else ()),
        *(texts.references if "references" in roles else ()),
        texts.source if "source" in roles else (),
    ]
    return any(isinstance(lines, Segments) and lines.uncomposed for lines in read)


def _summarize(metric: Metric, counts: BySystem, texts: Texts) -> dict[str, Summary]:
    mark = "|unicode:nfc" if _reads_composed_text(metric, texts) else ""
    signatures = {name: signature + mark for name, signature in metric.signatures(texts).items()}
    totals = {system: rows.sum(axis=0) for system, rows in counts.items()}
    return {
        system: {
            metric.name: float(metric.corpus_score(total)),
            **metric.details(total),
            "signatures": signatures,
        }
        for system, total in totals.items()
    }
