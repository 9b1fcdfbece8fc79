"""Resolving one test set's specification: its defaults, its patterns, and where each file is."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from mtdisparity.io.segments import locate
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.imported import EACH_SYSTEM
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.options import Key, OptionError, as_values, blaming, suggest
from mtdisparity.study.declared import require_known_metrics
from mtdisparity.study.patterns import NOT_GIVEN, REFERENCE, SET, Files, name_runs, require_own_runs, runs_of
from mtdisparity.study.specification import COMPARED, UNTITLED, Specification, TestFiles
from mtdisparity.text.bilingual import format_of
from mtdisparity.text.registry import check_segmenter


def with_outputs(given: Specification) -> Specification:
    """With each system's own file in place of the pattern `outputs`."""
    if EACH_SYSTEM not in (given.outputs or EACH_SYSTEM):
        raise OptionError(("outputs",), f"write {EACH_SYSTEM} where the systems' files differ")
    systems = []
    for index, system in enumerate(given.systems):
        if not (system.output or given.outputs):
            raise OptionError(
                ("systems", index), f"give {system.name} either a `model` to train or an `output` file"
            )
        output = system.output or [str(given.outputs).replace(EACH_SYSTEM, system.name)]
        systems.append(replace(system, output=output))
    return replace(given, systems=systems, outputs=None)


def resolve(given: Specification, files: Files, others_are_judged: bool = False) -> Specification:
    """No file has to exist yet, since some may still have to be downloaded or made.

    Where other sets have judgments, this one needs neither those nor a metric.
    """

    def find(text: Any) -> Any:
        if not isinstance(text, str):
            return text
        if text == NOT_GIVEN:
            raise OptionError((), "an output, a reference or the source lacks a set; add it")
        if SET in text and not files.matching(text):
            raise OptionError((), f"{text}: {SET} stands for each test set; name them with --sets or `sets`")
        return files.path(text)

    _check(given)
    systems = [
        replace(system, output=[find(run) for text in system.output for run in runs_of(text, files.matching)])
        for system in given.systems
    ]
    with blaming(("systems",)):
        runs = name_runs({system.name: system.output for system in systems})
    test = _located(given.test, find)
    metrics = [
        metric.located(find, [run for own in runs.values() for run in own]) for metric in _metrics(given)
    ]
    if not (metrics or given.judgments or _has_source(given) or given.campaign or others_are_judged):
        raise OptionError(
            ("metrics",), "`metrics` is empty; name at least one, or give judgments or the source"
        )
    require_own_runs(
        {system.name: system.output for system in systems if system.name not in given.context.training},
        {
            REFERENCE: test.references,
            "the source": [test.source],
            "a list of documents or domains": [test.documents, test.domains],
            "a file of scores": [file for metric in metrics for file in metric.files().values()],
        },
    )
    for index, system in enumerate(systems):
        with blaming(("systems", index, "tuned_on")):
            require_known_metrics(system.name, system.tuned_on, metrics)
    source_language, _, target_language = (given.campaign or {}).get("pair", "").partition("-")
    # Metrics that the user names go before the default ones.
    campaign_leads = given.metrics is None and bool((given.campaign or {}).get("metrics"))
    return replace(
        given.with_context(campaign_leads=campaign_leads),
        title=given.title or (UNTITLED if given.name == COMPARED else given.name),
        source_language=given.source_language or source_language,
        target_language=given.target_language or target_language,
        baseline=given.baseline or next((system.name for system in systems), None),
        systems=systems,
        test=test,
        metrics=list(metrics),
        analysis=replace(given.analysis, metrics=()),
        judgments=[_located_judgments(entry, find) for entry in given.judgments],
    )


def _check(given: Specification) -> None:
    for index, segmenter in enumerate(given.segmenters):
        with blaming(("segmenters", index)):
            check_segmenter(segmenter)
    if len(set(given.segmenters)) < len(given.segmenters):
        raise OptionError(("segmenters",), "a segmenter is given twice; give each once")
    if given.test.glossary and not _has_source(given):
        raise OptionError(("test", "glossary"), "its terms are looked up in the source text; give that too")
    names = [system.name for system in given.systems]
    if given.campaign:
        if clash := "systems" if names else "test" if given.test != TestFiles() else None:
            raise OptionError((clash,), "a `campaign` gives the texts and the systems; remove one of the two")
    elif not names:
        raise OptionError(("systems",), "list at least one system, or add a `sweep` or a `campaign`")
    elif given.baseline not in (None, *names):
        raise OptionError(
            ("baseline",), f"there is no system {given.baseline}; {suggest(given.baseline, names)}"
        )


def _has_source(given: Specification) -> bool:
    """Whether the source is given, or is in an XLIFF, PO or TMX file."""
    files = (locate(text)[0] for text in given.texts() if isinstance(text, str))
    return bool(given.test.source) or any(map(format_of, files))


def _metrics(given: Specification) -> Sequence[Metric]:
    """Those of `metrics`, then those of `analysis.metrics`."""
    has_references = bool(given.test.references or given.campaign)
    # The default metrics need references. Judgments do not, and nor do the checks against the source.
    default = DEFAULT_METRICS if has_references or not (given.judgments or _has_source(given)) else ()
    chosen = default if given.metrics is None else given.metrics
    entries: dict[Key, Any] = {("metrics", index): entry for index, entry in enumerate(chosen)}
    for index, stored in enumerate(given.analysis.metrics):
        entries["analysis", "metrics", index] = {k: v for k, v in as_values(stored).items() if v is not None}
    shared = {"smoothing": given.segment_bleu_smoothing, "lowercase": given.lowercase}
    metrics: list[Metric] = []
    for key, entry in entries.items():
        with blaming(key):
            [metric] = load_metrics([entry], [earlier.name for earlier in metrics], **shared)
        if "references" in metric.reads and not has_references:
            cause = f"{metric.label} needs references; give each reference, or choose another metric"
            alone = ", or give the source to run the checks alone" * (given.metrics is None)
            raise OptionError(("test", "references"), cause + alone)
        metrics.append(metric)
    return metrics


def _located(test: TestFiles, find: Callable[[Any], Any]) -> TestFiles:
    single = {key: find(getattr(test, key)) for key in ("source", "documents", "domains", "glossary")}
    return replace(test, references=list(map(find, test.references)), **single)


def _located_judgments(entry: dict[str, Any], find: Callable[[Any], Any]) -> dict[str, Any]:
    from mtdisparity.judgments.importers import parse_source

    located = entry | {"path": list(map(find, entry["path"]))}
    if "documents" in entry:
        located["documents"] = find(entry["documents"])
    if "format" in entry:
        parse_source(located)  # It refuses an option of another format.
    return located
