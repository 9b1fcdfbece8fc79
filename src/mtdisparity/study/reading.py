"""Reading the test set and the outputs that a specification names."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from mtdisparity.io.documents import read_documents
from mtdisparity.metrics.reading import TextFile, read_texts
from mtdisparity.metrics.scoring import require_parallel
from mtdisparity.study.frames import in_order_of, index_of
from mtdisparity.study.glossaries import read_glossary
from mtdisparity.study.model import Study, System
from mtdisparity.study.patterns import name_runs
from mtdisparity.study.specification import InMemory, Specification, SystemEntry, Training
from mtdisparity.text.scripts import SAMPLE_LINES, warn_if_wrong_script


def study_in_files(given: Specification) -> Study:
    """With neither scores nor judgments yet."""
    test, training, from_corpus = given.test, given.context.training, given.context.test_from_corpus
    index = index_of(text.segments for text in given.texts() if isinstance(text, InMemory))

    def unwrapped(text: Any) -> Any:
        return in_order_of(index, text.segments) if isinstance(text, InMemory) else text

    def readable(text: Any, field: str | None, is_ours: bool) -> Any:
        return TextFile(text, field, is_ours) if isinstance(text, str) else unwrapped(text)

    runs = name_runs({system.name: system.output for system in given.systems})
    texts = read_texts(
        {
            run: readable(text, system.field, system.name in training)
            for system in given.systems
            for run, text in runs[system.name].items()
        },
        [readable(text, test.reference_field, from_corpus) for text in test.references],
        readable(test.source, test.source_field, from_corpus),
        segmenter=next(iter(given.segmenters), None),
        language=given.target_language or None,
        field=test.field,
        encoding=test.encoding,
        skip_lines=test.skip_lines,
        source_leads=bool(training),
    )
    require_parallel(texts)
    if test.glossary:
        languages = given.source_language, given.target_language
        texts = replace(texts, glossary=read_glossary(Path(test.glossary), test.encoding, *languages))
    sides = [(test.source, texts.source, given.source_language)]
    sides += [(*read, given.target_language) for read in zip(test.references, texts.references, strict=True)]
    for path, lines, language in sides:
        if language and isinstance(path, str):
            warn_if_wrong_script(lines[:SAMPLE_LINES], "", language, path)
    documents = read_documents(
        unwrapped(test.documents),
        texts.size,
        skip_lines=test.skip_lines,
        encoding=test.encoding,
        domains=unwrapped(test.domains),
    )
    systems = {one.name: _system(one, list(runs[one.name]), training.get(one.name)) for one in given.systems}
    return Study.specified(given, texts, systems, str(given.baseline), documents=documents, index=index)


def _system(entry: SystemEntry, runs: list[str], training: Training | None) -> System:
    known = (entry.label or entry.name, next(iter(entry.published), None))
    if training is None:
        return System(*known, tuned_on=entry.tuned_on, other_runs=runs[1:])
    log = Path(training.tuning_log) if training.tuning_log else None
    return System(
        *known,
        training.settings,
        log,
        Path(training.trace),
        entry.tuned_on,
        runs[1:],
        training.seeds,
        training.change,
    )
