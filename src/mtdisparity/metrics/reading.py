"""The texts to score, from files or from memory."""

import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.files import STANDARD_INPUT
from mtdisparity.io.lines import normalize
from mtdisparity.io.segments import Segments, is_present, locate, read_plain, read_segments
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.ordering import line_up
from mtdisparity.text.bilingual import SOURCE, TARGET, Bilingual, read_bilingual
from mtdisparity.text.segmenters import default_segmenter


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

    Records with ids take the references' order, or with `source_leads` that of the source. With no
    `source`, that of a bilingual file is taken.
    """
    files: dict[Path, Segments] = {}

    def read(text: Text, name: str, side: str = TARGET) -> Segments:
        if not (file := _as_file(text)):
            if not isinstance(text, Iterable):
                raise InputError(f"{name} is {text!r}; give a path, or a list of segments")
            return _normalized(list(text), name)
        if not isinstance(text, PathLike) and not is_present(locate(file.path)[0]):
            raise InputError(
                f"{name}: there is no file {file.path[:80]!r}; give a path, or a list of segments"
            )
        if (key := _key(file)) == STANDARD_INPUT and key in files:
            raise InputError(
                "`-` is given twice, but standard input holds one text; give the other as a file"
            )
        if file.is_ours:
            return files.setdefault(key, read_plain(key))
        if bilingual := read_bilingual(file.path, side, encoding, language, with_fuzzy=name in outputs):
            # One such file may be given as the source, a reference and an output.
            files[Path(f"{key} ({name})") if key in files else key] = bilingual
            return bilingual
        if key not in files:
            files[key] = read_segments(file.path, file.field or field, encoding, skip_lines)
        return files[key]

    given = {system: read(text, system) for system, text in outputs.items()}
    wanted = [read(text, f"reference {number}") for number, text in enumerate(references, 1)]
    original = None if source is None else read(source, "the source", SOURCE)
    in_order = (source, *references) if source_leads else (*references, source)
    test_set = [_key(file) for file in map(_as_file, in_order) if file]
    line_up(files, test_set, list(given.values()), wanted, original)
    if source is None:
        bilingual = (text for text in (*wanted, *given.values()) if isinstance(text, Bilingual))
        original = next((Segments(text.sources) for text in bilingual), None)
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
