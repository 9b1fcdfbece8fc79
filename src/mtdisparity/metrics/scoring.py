"""Scoring an output against its references, under one or several segmenters."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize, read_lines, require_same_length
from mtdisparity.metrics import METRICS, SMOOTHINGS
from mtdisparity.metrics.statistics import (
    BLEU_COLUMNS,
    CHRF_COLUMNS,
    bleu_from_statistics,
    chrf_from_statistics,
)
from mtdisparity.text.scripts import warn_if_scripts_differ, warn_if_wrong_segmenter
from mtdisparity.text.segmenters import load_segmenter

FORMAT_VERSION = 1
# sacreBLEU holds the n-grams of all the references that it is given at once.
SEGMENTS_PER_CALL = 100

Lines = Sequence[str]
Columns = dict[str, NDArray[Any]]


class Scores(NamedTuple):
    """Corpus figures with their signatures, and a column for each segment score and count."""

    summary: dict[str, Any]
    segments: Columns


def score(
    hypotheses: Lines,
    references: Sequence[Lines],
    segmenters: Sequence[str],
    metrics: Sequence[str] = METRICS,
    smoothing: str = "none",
) -> Scores:
    """Score detokenized text. `references` holds a list of lines for each reference.

    The first segmenter is the headline. `smoothing` is for segment BLEU alone.
    """
    if not references or any(isinstance(lines, str) for lines in (hypotheses, *references)):
        raise InputError("give the hypotheses as a list of lines, and the references as a list of such lists")
    if any(len(reference) != len(hypotheses) for reference in references):
        counts = ", ".join(str(len(reference)) for reference in references)
        raise InputError(f"there are {len(hypotheses)} hypotheses, but the references have {counts} lines")
    texts = [[normalize(line) for line in lines] for lines in (hypotheses, *references)]
    return _score_normalized(texts, segmenters, metrics, smoothing)


def score_files(
    hypothesis: Path,
    references: Sequence[Path],
    segmenters: Sequence[str],
    metrics: Sequence[str],
    smoothing: str,
    encoding: str,
) -> Scores:
    paths = [hypothesis, *references]
    texts = [read_lines(path, encoding) for path in paths]
    require_same_length({path: len(lines) for path, lines in zip(paths, texts, strict=True)})
    if not any(map(any, texts[1:])):
        raise InputError("the reference is empty; give a file with one translation a line", references[0])
    for segmenter in segmenters if set(metrics) != {"chrf"} else ():
        warn_if_wrong_segmenter(texts[1], segmenter, str(references[0]))
    warn_if_scripts_differ(dict(zip(map(str, paths), texts, strict=True)))
    return _score_normalized(texts, segmenters, metrics, smoothing)


def _score_normalized(
    texts: Sequence[Lines], segmenters: Sequence[str], metrics: Sequence[str], smoothing: str
) -> Scores:
    """`texts` is the hypotheses, then each reference."""
    if not texts[0]:
        raise InputError("there are no segments to score")
    if not segmenters:
        raise InputError("name at least one segmenter")
    if not metrics or not set(metrics) <= set(METRICS):
        raise InputError(f"cannot compute the metrics {list(metrics)}; choose from {', '.join(METRICS)}")
    if smoothing not in SMOOTHINGS:
        raise InputError(f"unknown smoothing {smoothing!r}; choose from {', '.join(SMOOTHINGS)}")
    loaded = {name: load_segmenter(name) for name in segmenters}
    chrf = [_chrf(texts)] if "chrf" in metrics else []
    results = {}
    for name, segmenter in loaded.items():
        tokens = [segmenter.segment(lines) for lines in texts] if set(metrics) != {"chrf"} else []
        bleu = [_bleu(tokens, segmenter.signature, smoothing)] if "bleu" in metrics else []
        ribes = [_ribes(tokens, segmenter.signature)] if "ribes" in metrics else []
        results[name] = _merge([*bleu, *ribes, *chrf])
    headline = results[segmenters[0]]
    summary = {
        "format_version": FORMAT_VERSION,
        "segments": len(texts[0]),
        "segmenter": segmenters[0],
        **headline.summary,
        "segmenters": {name: result.summary for name, result in results.items()},
    }
    leading = {name: headline.segments[name] for name in METRICS if name in metrics}
    return Scores(summary, {"segment": np.arange(1, len(texts[0]) + 1)} | leading | headline.segments)


def _merge(parts: Sequence[Scores]) -> Scores:
    summary: dict[str, Any] = {}
    signatures: dict[str, str] = {}
    segments: Columns = {}
    for part in parts:
        summary |= {key: value for key, value in part.summary.items() if key != "signatures"}
        signatures |= part.summary["signatures"]
        segments |= part.segments
    return Scores(summary | {"signatures": signatures}, segments)


def _bleu(tokens: Sequence[Lines], segmenter: str, smoothing: str) -> Scores:
    from sacrebleu.metrics import BLEU

    corpus = BLEU(tokenize="none", smooth_method="none", force=True)
    sentence = BLEU(tokenize="none", smooth_method=smoothing, effective_order=True)
    counts = _count(corpus, tokens)
    result = corpus._compute_score_from_stats(counts.sum(axis=0).tolist())
    corpus.tokenizer_signature = sentence.tokenizer_signature = segmenter
    sentence.num_refs = corpus.num_refs
    summary = {
        "bleu": min(result.score, 100.0),  # A perfect output comes to 100.00000000000004.
        "precisions": result.precisions,
        "bp": result.bp,
        "matches": result.counts,
        "totals": result.totals,
        "hypothesis_length": result.sys_len,
        "reference_length": result.ref_len,
        "signatures": {"bleu": str(corpus.get_signature()), "segment_bleu": str(sentence.get_signature())},
    }
    scores = bleu_from_statistics(counts, smoothing, effective_order=True)
    return Scores(summary, {"bleu": scores} | dict(zip(BLEU_COLUMNS, counts.T, strict=True)))


def _ribes(tokens: Sequence[Lines], segmenter: str) -> Scores:
    from mtdisparity.metrics.ribes import ALPHA, BETA, segment_ribes

    scores = segment_ribes(tokens[0], tokens[1:])
    signature = f"nrefs:{len(tokens) - 1}|case:mixed|tok:{segmenter}|alpha:{ALPHA:.2f}|beta:{BETA:.2f}"
    return Scores({"ribes": float(scores.mean()), "signatures": {"ribes": signature}}, {"ribes": scores})


def _chrf(texts: Sequence[Lines]) -> Scores:
    from sacrebleu.metrics import CHRF

    metric = CHRF()
    counts = _count(metric, texts)
    summary = {
        "chrf": metric._compute_score_from_stats(counts.sum(axis=0).tolist()).score,
        "signatures": {"chrf": str(metric.get_signature())},
    }
    return Scores(
        summary, {"chrf": chrf_from_statistics(counts)} | dict(zip(CHRF_COLUMNS, counts.T, strict=True))
    )


def _count(metric: Any, texts: Sequence[Lines]) -> NDArray[np.int64]:
    """sacreBLEU's counts for each segment, from the method that its own bootstrap uses."""
    rows = []
    for start in range(0, len(texts[0]), SEGMENTS_PER_CALL):
        hypotheses, *references = (lines[start : start + SEGMENTS_PER_CALL] for lines in texts)
        rows += metric._extract_corpus_statistics(hypotheses, references)
    return np.array(rows, dtype=np.int64)
