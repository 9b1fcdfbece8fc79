"""Reading the test set and the ready outputs that a config names, into a results folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.documents import read_documents
from mtdisparity.io.files import write_lines
from mtdisparity.io.lines import require_same_length
from mtdisparity.io.lining_up import drop_stray_lines
from mtdisparity.io.segments import Segments, as_stored, read_plain, read_segments
from mtdisparity.study import layout
from mtdisparity.study.folders import replacing
from mtdisparity.text.scripts import SAMPLE_LINES, warn_if_wrong_script

LABELS = ("documents", "domains")
"""The keys of `test` that go into texts/documents.tsv."""


def store_given(
    folder: Path,
    test: Mapping[str, Any],
    outputs: Mapping[str, Mapping[str, Any]],
    languages: Sequence[str],
    trained: Sequence[str] = (),
) -> None:
    """`test` is the config's section, and `outputs` holds each run's `path` and `field`.

    Other jobs write the outputs of the `trained` systems.
    """
    source, references, translations = _read_texts(test, outputs, keep_source_order=bool(trained))
    source_language, target_language = languages
    warn_if_wrong_script(source[:SAMPLE_LINES], "", source_language, test["source"])
    for path, lines in zip(test["references"], references, strict=True):
        warn_if_wrong_script(lines[:SAMPLE_LINES], "", target_language, path)
    documents = read_documents(
        test.get("documents"), len(source), **_options(test), domains=test.get("domains")
    )

    names = layout.files_of_test_set(True, len(references), bool(documents))
    texts: dict[str, Sequence[str]] = {names["source"]: source}
    texts |= zip(names["references"], references, strict=True)
    texts |= {names["documents"]: documents.lines()} if documents else {}
    texts |= {layout.output_of(run): text for run, text in translations.items()}
    spared = list(map(layout.output_of, trained))
    with replacing(folder, files_given(test, outputs), layout.record_of(layout.TEXTS), spared) as scratch:
        for name, text in texts.items():
            write_lines(scratch / name, as_stored(text))


def files_given(test: Mapping[str, Any], outputs: Mapping[str, Mapping[str, Any]]) -> list[str]:
    labels = filter(None, map(test.get, LABELS))
    return [test["source"], *test["references"], *labels, *(output["path"] for output in outputs.values())]


def _read_texts(
    test: Mapping[str, Any], outputs: Mapping[str, Mapping[str, Any]], keep_source_order: bool
) -> tuple[Segments, list[Segments], dict[str, Segments]]:
    """Records with ids take the references' order, unless systems have translated the source as it stands."""
    from mtdisparity.metrics.reading import (
        put_in_order,
    )  # It needs NumPy, and the Snakefile imports this file.

    files: dict[Path, Segments] = {}

    def read(path: str, field: str | None, is_clean: bool = False) -> Segments:
        field = field or test.get("field")
        segments = read_plain(Path(path)) if is_clean else read_segments(path, field, **_options(test))
        # One table may hold several texts.
        files[Path(f"{path} (text {len(files) + 1})" if Path(path) in files else path)] = segments
        return segments

    from_corpus = test.get("from_corpus", False)
    source = read(test["source"], test.get("source_field"), from_corpus)
    references = [read(path, test.get("reference_field"), from_corpus) for path in test["references"]]
    test_set = list(files)
    translations = {run: read(output["path"], output["field"]) for run, output in outputs.items()}
    drop_stray_lines(list(files.values()))
    for path, segments in files.items():
        require_same_length({test_set[0]: len(source), path: len(segments)})
    if not source:
        raise InputError("there are no segments in it; check the path and `skip_lines`", test["source"])
    put_in_order(files, test_set if keep_source_order else [*test_set[1:], test_set[0]], references)
    return source, references, translations


def _options(test: Mapping[str, Any]) -> dict[str, Any]:
    return {key: test[key] for key in ("skip_lines", "encoding") if key in test}
