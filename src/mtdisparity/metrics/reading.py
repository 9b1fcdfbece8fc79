"""The texts to score, from files or from memory."""

import logging
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.io.lining_up import drop_stray_lines, join_on_ids, orders_by_number
from mtdisparity.io.segments import Segments, locate, read_plain, read_segments
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.misalignment import fits_better_as
from mtdisparity.text.segmenters import default_segmenter

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class TextFile:
    path: str
    field: str | None = None
    """In place of the field that the other files share."""
    is_ours: bool = False
    """One that the workflow wrote is a segment a line in UTF-8, whatever its lines look like."""


Text = str | PathLike[str] | TextFile | Iterable[str]
"""A file, or the segments themselves."""


def read_texts(
    outputs: Mapping[str, Text],
    references: Sequence[Text] = (),
    source: Text | None = None,
    *,
    segmenter: str | None = None,
    language: str | None = None,
    field: str | None = None,
    encoding: str = "utf-8",
    skip_lines: int = 0,
    source_leads: bool = False,
) -> Texts:
    """Without a segmenter, the language chooses one, or else the script of the texts.

    Records with ids take the references' order, or with `source_leads` that of the source.
    """
    files: dict[Path, Segments] = {}

    def read(text: Text, name: str) -> Segments:
        if not (file := _as_file(text)):
            if not isinstance(text, Iterable):
                raise InputError(f"{name} is {text!r}; give a path, or a list of segments")
            return _normalized(list(text), name)
        if not isinstance(text, PathLike) and not os.path.exists(locate(file.path)[0]):  # noqa: PTH110
            raise InputError(
                f"{name}: there is no file {file.path[:80]!r}; give a path, or a list of segments"
            )
        if (key := _key(file)) not in files:
            files[key] = (
                read_plain(key)
                if file.is_ours
                else read_segments(file.path, file.field or field, encoding, skip_lines)
            )
        return files[key]

    given = {system: read(text, system) for system, text in outputs.items()}
    wanted = [read(text, f"reference {number}") for number, text in enumerate(references, 1)]
    original = None if source is None else read(source, "the source")
    if files:
        drop_stray_lines([*given.values(), *wanted, *filter(None, [original])])
    in_order = (source, *references) if source_leads else (*references, source)
    _put_in_order(files, [_key(file) for file in map(_as_file, in_order) if file], wanted)
    if not (wanted or original) and len(set(map(len, given.values()))) > 1:
        counts = ", ".join(f"{system} has {len(lines)}" for system, lines in given.items())
        raise InputError(f"the outputs must have the same number of segments, but {counts}")
    if references and (first := _as_file(references[0])) and not any(map(any, wanted)):
        raise InputError("the reference is empty; give a file with one translation a line", first.path)
    sample = next(filter(any, [*wanted, *given.values()]), ())
    return Texts(given, wanted, original or (), segmenter or default_segmenter(language, sample))


def _as_file(text: Text | None) -> TextFile | None:
    if isinstance(text, str | PathLike):
        return TextFile(os.fspath(text))
    return text if isinstance(text, TextFile) else None


def _key(file: TextFile) -> Path:
    """One table may hold several texts."""
    return Path(f"{file.path}:{file.field}" if file.field and not file.is_ours else file.path)


def _put_in_order(
    files: Mapping[Path, Segments], test_set: Sequence[Path], references: Sequence[Segments]
) -> None:
    """Join records on the ids of the `test_set`'s files, or else order them by their own numbers."""
    join_on_ids(files, test_set)
    for path, segments in files.items():
        if references and path not in test_set and len(segments) == len(references[0]):
            _sort_by_number(segments, references[0], path)


def _sort_by_number(output: Segments, reference: Segments, path: Path) -> None:
    """A reference with no ids may have been shuffled along with the output, so the texts must bear it out."""
    for key, places in orders_by_number(output):
        if fits_better_as(places, output, reference):
            logger.info("%s: its records fit the reference in the order of `%s`, and are put so", path, key)
            output.keep(places)
            return


def _normalized(lines: Sequence[str], name: str) -> Segments:
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            nested = isinstance(line, list | tuple)
            fix = (
                "give one string a segment, and each reference apart" if nested else 'an empty segment is ""'
            )
            raise InputError(f"{name}: segment {number} is {reprlib.repr(line)}, not text; {fix}")
    segments = Segments(map(normalize, lines))
    segments.note_tabs(lines)
    segments.note_uncomposed(lines)
    return segments
