"""Turning a corpus of any supported format into one clean file a language."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.lines import MAX_LINE_LENGTH, iter_parallel, require_same_length
from mtdisparity.io.lining_up import pass_over_empty_rows
from mtdisparity.io.segments import as_stored, locate, read_segments
from mtdisparity.io.streams import require_paired, write_parallel
from mtdisparity.text.bilingual import SOURCE, TARGET, format_of, read_bilingual
from mtdisparity.text.bilingual.joining import join_bilingual
from mtdisparity.text.scripts import SAMPLE_LINES, warn_if_wrong_script

logger = logging.getLogger(__name__)

FORMATS = ("lines", "delimited", "tmx", "gettext", "segments")
QUOTINGS = ("auto", "csv", "none")

Rows = Iterator[tuple[str, ...]]


@dataclass(frozen=True)
class CorpusSource:
    """Where a corpus is, and how to read it."""

    format: str
    paths: Sequence[Path]
    encoding: str = "utf-8"
    target_encoding: str | None = None
    skip_lines: int = 0
    separator: str | None = None
    columns: Sequence[str] | None = None
    quoting: str = "auto"
    source_language: str | None = None
    target_language: str | None = None
    msgid_language: str = "en"
    fields: Sequence[str] = ()
    """For `segments`: the source's, and last the targets'."""


def extract_corpus(source: CorpusSource, outputs: Sequence[Path], unique: bool = False) -> None:
    """Write the source text, then each target. `unique` keeps the first pair of each source string."""
    rows = _read_rows(source, outputs)
    sample = list(islice(rows, SAMPLE_LINES))
    if not sample:
        raise InputError("there are no pairs in it; check the path and `skip_lines`", source.paths[0])
    for index, lines in enumerate(zip(*sample, strict=True)):
        name = source.paths[index if source.format in ("lines", "segments") else 0]
        warn_if_wrong_script(
            lines, "", source.target_language if index else source.source_language, str(name)
        )
    rows = _within_limit(chain(sample, rows), source.paths[0])
    count = write_parallel(outputs, _first_of_each_source(rows) if unique else rows)
    logger.info("%d pairs written to %s", count, ", ".join(map(str, outputs)))


def _read_segments(source: CorpusSource) -> Rows:
    first, last = (source.fields[0], source.fields[-1]) if source.fields else (None, None)
    texts = [
        read_bilingual(path, TARGET if index else SOURCE, source.encoding, source.target_language)
        or read_segments(path, last if index else first, source.encoding, source.skip_lines)
        for index, path in enumerate(source.paths)
    ]
    pass_over_empty_rows(texts)
    join_bilingual(dict(zip(source.paths, texts, strict=True)), source.paths)
    require_same_length(dict(zip(source.paths, map(len, texts), strict=True)))
    return zip(*map(as_stored, texts), strict=True)


def _read_rows(source: CorpusSource, outputs: Sequence[Path]) -> Rows:
    has_columns = source.format == "lines" and any(locate(path)[1] for path in source.paths)
    if source.format == "lines" and not has_columns:
        require_paired(source.paths, outputs)
        encodings = [source.encoding] + [source.target_encoding or source.encoding] * len(source.paths[1:])
        return islice(iter_parallel(source.paths, encodings), source.skip_lines, None)
    if source.format == "segments" or has_columns:
        require_paired(source.paths, outputs)
        return _read_segments(source)
    if source.target_encoding:
        raise InputError(f"a {source.format} corpus has one `encoding`; only `lines` has one for each side")
    if source.format == "delimited":
        from mtdisparity.smt.corpus.delimited import read_delimited

        columns = source.columns
        if columns and len(columns) != len(outputs):
            raise InputError(f"name one output file for each column, not {len(outputs)} for {len(columns)}")
        settings = (
            columns or len(outputs),
            source.separator,
            source.quoting,
            source.encoding,
            source.skip_lines,
        )
        codes = (source.source_language, source.target_language)
        return chain.from_iterable(read_delimited(path, *settings, codes) for path in source.paths)
    if not (source.source_language and source.target_language) or len(outputs) != 2:
        raise InputError(f"{source.format} needs --source-language, --target-language and two output files")
    languages = (source.source_language, source.target_language)
    if source.format == "tmx":
        from mtdisparity.smt.corpus.tmx import read_tmx

        for path in (path for path in source.paths if format_of(path) == "xliff"):
            raise InputError(
                "this is XLIFF, not TMX; give it for each side, with the format `segments`", path
            )
        used: dict[str, set[str]] = {}
        return chain.from_iterable(read_tmx(path, *languages, source.encoding, used) for path in source.paths)

    from mtdisparity.smt.corpus.gettext import read_gettext

    return read_gettext(source.paths, *languages, source.msgid_language, source.encoding)


def _within_limit(rows: Rows, path: Path) -> Rows:
    for number, row in enumerate(rows, 1):
        if max(map(len, row)) > MAX_LINE_LENGTH:
            message = f"pair {number} is longer than the limit of {MAX_LINE_LENGTH:,} characters; split it up"
            raise InputError(message, path)
        yield row


def _first_of_each_source(rows: Rows) -> Rows:
    seen, repeated = set(), 0
    for row in rows:
        if row[0] in seen:
            repeated += 1
        else:
            seen.add(row[0])
            yield row
    logger.info("%d pairs with a repeated source left out", repeated)
