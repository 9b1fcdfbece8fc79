"""The one reader of outputs, references and sources: plain text, or a field of JSON or of a table."""

import csv
import json
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from types import MappingProxyType

from mtdisparity.errors import InputError
from mtdisparity.io.delimited import is_quoted, quoted_rows
from mtdisparity.io.encodings import decode_chunks
from mtdisparity.io.files import STANDARD_INPUT, open_binary
from mtdisparity.io.lines import MAX_LINE_LENGTH, Composed, iter_raw_blocks, normalize, normalize_blocks
from mtdisparity.io.records import BARE_VALUE_COLUMN, DEEPEST_FIELD, JSON_SUFFIXES
from mtdisparity.io.tables import MissingColumns, column_key, first_present, read_sheet

TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".parquet"}
BINARY_TABLES = (b"PK\x03\x04", b"PAR1\x15")
SAMPLE_LINES = 50
NAME_A_FIELD = "name the field that holds the text, as FILE:FIELD or with the option `field`"
MARKUP = {
    "XLIFF or TMX": ("xliff|tmx", "give it as a file and not through a pipe, or export its text"),
    "SGML": ("refset|srcset|tstset|doc|seg", "extract the text of each <seg>"),
    "XML": (r"\?xml|!doctype|mteval|dataset", "extract its segments, as `wmt-unwrap` does for WMT's files,"),
}
BATCH_ID = "custom_id"
BATCH_REPLIES = (
    "response_body_choices_0_message_content",
    "response_choices_0_message_content",
    "response_body_choices_0_text",
)
"""Where OpenAI's and vLLM's batch results hold the text: for chats, in older vLLMs, and for completions."""
_ID_COLUMN = re.compile(
    r"(\w*_)?((doc|seg|segment|sent|sentence|line|row|u|uu|gu)?(id|idx|index)|key)"
    r"|(custom|request|record|sample|example|item|string|message)id|name"
    r"|(segment|seg|sentence|line|row|doc|document)(_?(no|num|number))?|no|nr|num|number|i|unnamed_0"
    r"|(source|src|input)(_text)?|prompt"
)
# In an alphabet. A script without spaces writes whole headlines as one word.
_HEADING = re.compile(r'"?(?=[\0-\u052f]+$)\w+([.-]\w+)*"?')
_HEADING_WORDS = re.compile(
    r"(?i)(\w+ ){0,2}(output|translation|hypothesis|prediction|reference|target|text)s?( \w+)?"
)
_JSON_LIST = re.compile(r'\s*\[\s*(\{\s*"|"(?:[^"\\\n]|\\.)*"\s*(,\s*"|\]\s*\Z))')
_BARE_STRINGS = re.compile(r'\s*\[?\s*"')
_JSON_OBJECT = re.compile(r'\s*\{\s*\n\s*"[^"\n]*"\s*:')


class Segments(list[str]):
    """Normalized segments, and what normalizing has hidden."""

    with_tabs: Sequence[str] = ()
    """If every line had a tab, as a file of several references has: the lines with their tabs."""
    ids: Mapping[str, Sequence[str]] = MappingProxyType({})
    """The columns of a table that may tell which segment each record is."""
    uncomposed: Sequence[str] = ()
    """If NFC changed any segment: all of them as they were before it."""
    are_records: bool = False
    """Whether they come from records, in which an empty text may be one that is missing."""
    empty_rows: Sequence[int] = ()
    """The places of a table's rows that are empty in all of several columns."""
    warnings: Sequence[str] = ()
    """What reading found amiss, each to follow the text's name."""

    def keep(self, places: Sequence[int | None]) -> None:
        """Keep only the segments at these places, in this order. None stands for an empty segment."""

        def kept(column: Sequence[str]) -> list[str]:
            return ["" if place is None else column[place] for place in places]

        self[:] = kept(self)
        self.with_tabs = kept(self.with_tabs) if self.with_tabs else ()
        self.note_uncomposed(kept(self.uncomposed) if self.uncomposed else ())
        self.ids = {key: kept(column) for key, column in self.ids.items()}
        empty = set(self.empty_rows)
        self.empty_rows = [new for new, old in enumerate(places) if old in empty]

    def warn(self, finding: str) -> None:
        self.warnings = [*self.warnings, finding]

    def note_uncomposed(self, raw_lines: Sequence[str]) -> None:
        def all_composed(lines: Iterable[str]) -> bool:
            return all(unicodedata.is_normalized("NFC", line) for line in lines)

        # NFC also changes some spaces, which count for nothing.
        lines = [] if all_composed(raw_lines) else [" ".join(line.split()) for line in raw_lines]
        self.uncomposed = () if all_composed(lines) else lines

    def note_tabs(self, raw_lines: Iterable[str]) -> None:
        kept = []
        for line in map(str.strip, raw_lines):
            if line and "\t" not in line:
                return
            kept.append("\t".join(map(normalize, line.split("\t"))))
        self.with_tabs = kept if any(kept) else ()


def as_stored(lines: Sequence[str]) -> Sequence[str]:
    """The lines for a copy. It keeps uncomposed letters, and tabs on every line, for its reader to report."""
    return (lines.with_tabs or lines.uncomposed or lines) if isinstance(lines, Segments) else lines


def locate(given: str | PathLike[str]) -> tuple[Path, str | None]:
    """The file and field in `FILE:FIELD`. A file that has such a name itself is taken as it is."""
    file, _, field = str(given).rpartition(":")
    if field and is_present(file) and not is_present(given):
        return Path(file), field
    return Path(given), None


def is_present(path: str | PathLike[str]) -> bool:
    """Whether there is such a file. `-` is standard input."""
    # Unlike Path.exists, this takes a name of any length, such as a sentence given by mistake.
    return str(path) == str(STANDARD_INPUT) or os.path.exists(path)  # noqa: PTH110


def read_segments(
    given: str | PathLike[str], field: str | None = None, encoding: str = "utf-8", skip_lines: int = 0
) -> Segments:
    """`field` serves the files that have fields, and leaves plain text alone. `FILE:FIELD` overrides it."""
    path, own_field = locate(given)
    suffixes = {suffix.lower() for suffix in path.suffixes[-2:]}
    head = first_bytes(path)
    text = (
        "" if head.startswith(BINARY_TABLES) else next(decode_chunks(iter([head]), encoding, str(path)), "")
    )
    if own_field or (field and (suffixes & TABLE_SUFFIXES or _is_heading(field, text))):
        segments = _read_field(path, own_field or field, encoding, bool(own_field))
    elif is_workbook_or_records(path) or _is_json(text):
        segments = _read_field(path, None if _BARE_STRINGS.match(text) else field, encoding)
    else:
        segments = read_plain(path, encoding)
        _refuse_other_formats(segments[skip_lines:], path, suffixes)
        if ".csv" in suffixes and is_quoted("\n".join(segments), "\t", "auto", path):
            rows = quoted_rows((f"{line}\n" for line in segments.uncomposed or segments), "\t", path)
            unquoted = [" ".join(cells) for _, cells in rows]
            segments = Segments(map(normalize, unquoted))
            segments.note_uncomposed(unquoted)
    if skip_lines:
        segments.keep(range(skip_lines, len(segments)))
    return segments


def read_plain(path: Path, encoding: str = "utf-8") -> Segments:
    """A segment a line, whatever the lines hold."""
    blocks = list(iter_raw_blocks(path, encoding))
    segments = Segments(normalize_blocks(blocks, path))
    raw_lines = [line for block in blocks for line in block[:-1].split("\n")]
    segments.note_tabs(raw_lines)
    segments.note_uncomposed(raw_lines)
    return segments


def first_bytes(path: Path) -> bytes:
    """Enough to tell a file's format. Nothing of a pipe, which can be read only once."""
    if not (path.is_file() or path == STANDARD_INPUT):
        return b""
    with open_binary(path) as stream:
        return stream.read(4 * MAX_LINE_LENGTH)


def is_workbook_or_records(path: Path) -> bool:
    suffixes = {suffix.lower() for suffix in path.suffixes[-2:]}
    return bool(suffixes & JSON_SUFFIXES) or first_bytes(path).startswith(BINARY_TABLES)


def _read_field(path: Path, field: str | None, encoding: str, is_own: bool = False) -> Segments:
    """A list of bare strings needs no `field`, and nor do batch results."""
    key = column_key(field) if field else BARE_VALUE_COLUMN
    is_batch = not is_own and b'"custom_id"' in first_bytes(path)
    wanted = (key, *BATCH_REPLIES) if is_batch else key
    try:
        sheet = read_sheet(path, [wanted] if field else [], encoding, quoting="auto", every_row=True)
    except MissingColumns as error:
        if str(field).count(".") < DEEPEST_FIELD:
            raise
        raise InputError(f"the field {field} is past the limit of {DEEPEST_FIELD} levels", path) from error
    if is_batch:
        key = field = (
            first_present(wanted, sheet.columns) if field else first_present(BATCH_REPLIES, sheet.columns)
        )
    if not field and list(sheet.columns) != [key]:
        found = ", ".join(list(sheet.columns.values())[:20])
        kind = "a table" if first_bytes(path).startswith(BINARY_TABLES) else "JSON or JSON Lines"
        raise InputError(f"this is {kind}, not plain text; {NAME_A_FIELD} (found: {found})", path)
    for line, cells in sheet.rows:
        if len(cells[key]) > MAX_LINE_LENGTH:
            raise InputError(
                f"the segment is past the limit of {MAX_LINE_LENGTH:,} characters; split it", path, line
            )
    segments = Segments(normalize(row.cells[key]) for row in sheet.rows)
    if f"{key}_0" in sheet.columns:
        segments = Segments("" if text == "[]" else text for text in segments)
    if _are_json(segments) or (f"{key}_1" in sheet.columns and any(map(_is_record, segments))):
        inner = next((name for name in sheet.columns.values() if column_key(name).startswith(f"{key}_")), "")
        raise InputError(
            f"the field {field or key} holds lists or objects; name one text inside it, such as {inner}", path
        )
    texts = (row.cells[key] for row in sheet.rows)
    segments.note_uncomposed([text.original if isinstance(text, Composed) else text for text in texts])
    columns = (name for name in sheet.columns if name != key and _ID_COLUMN.fullmatch(name))
    # A batch's other ids are the server's own, and may count the replies as they came.
    id_columns = [BATCH_ID] if BATCH_ID in sheet.columns else columns
    segments.ids = {name: [row.cells[name].removesuffix(".0") for row in sheet.rows] for name in id_columns}
    segments.are_records = True
    if len(sheet.columns) > 1:
        segments.empty_rows = [place for place, row in enumerate(sheet.rows) if not any(row.cells.values())]
    return segments


def _is_heading(field: str, text: str) -> bool:
    headings = re.split("[\t,;]", text.partition("\n")[0])
    return len(headings) > 1 and column_key(field) in map(column_key, headings)


def _is_json(text: str) -> bool:
    lines = text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES]
    if _are_json(lines) or _JSON_OBJECT.match(text):
        return True
    # A plain text may begin with a line that happens to be a list.
    return bool(_JSON_LIST.match(text)) and not _are_json(lines[:1])


def _are_json(lines: Sequence[str]) -> bool:
    sample = [line for line in map(str.strip, lines[:SAMPLE_LINES]) if line]
    return 2 * sum(map(_is_record, sample)) > len(sample)


def _is_record(line: str) -> bool:
    try:
        return line.startswith(("{", "[")) and '"' in line and bool(json.loads(line))
    except (ValueError, RecursionError):
        return False


def _refuse_other_formats(lines: Sequence[str], path: Path, suffixes: set[str]) -> None:
    written = [line for line in lines if line]
    if not written:
        return
    if _are_json(written):
        raise InputError(f"this is JSON Lines, not plain text; {NAME_A_FIELD}", path)
    if ".csv" in suffixes and (
        _has_heading(written) or any(_has_columns(written[:SAMPLE_LINES], mark) for mark in ",;")
    ):
        raise InputError(f"this is a CSV table, not plain text; {NAME_A_FIELD}", path)
    if ".tsv" in suffixes and _has_heading(written):
        raise InputError(f"this is a table with a heading, not plain text; {NAME_A_FIELD}", path)
    if kind := _markup(written):
        raise InputError(
            f"this is {kind}, and markup is never scored; {MARKUP[kind][1]} one segment a line", path
        )


def _has_heading(lines: Sequence[str]) -> bool:
    """One word such as `mt`, or a few such as `Model output`, above lines that are mostly something else."""
    words = [bool(_HEADING.fullmatch(line)) for line in lines[:SAMPLE_LINES]]
    return (words[0] and 2 * sum(words) <= len(words)) or bool(_HEADING_WORDS.fullmatch(lines[0].strip('"')))


def _has_columns(lines: Sequence[str], separator: str) -> bool:
    widths = [len(row) for row in csv.reader(lines, delimiter=separator)]
    return widths[0] > 1 and 2 * widths.count(widths[0]) > len(widths)


def _markup(lines: Sequence[str]) -> str | None:
    """Segments may hold tags, so a document is told by a known root, or by one on a line alone."""
    opening = " ".join(lines[:5])
    root = re.fullmatch(r"<([\w:.-]+)( [^<>]*)?>", lines[0])
    declared = any(re.match(rf"<({tags})[\s>]", opening, re.IGNORECASE) for tags, _ in MARKUP.values())
    if not (lines[-1].endswith(">") and (declared or (root and lines[-1].endswith(f"</{root[1]}>")))):
        return None
    named = (
        kind for kind, (tags, _) in MARKUP.items() if re.search(rf"<({tags})[\s>]", opening, re.IGNORECASE)
    )
    kind = next(named, "XML")
    return "XML" if kind == "SGML" and opening.startswith("<?xml") else kind
