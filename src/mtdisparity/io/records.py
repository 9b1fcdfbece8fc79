"""JSON Lines, a JSON list and Parquet, seen as a header and rows."""

import io
import json
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.delimited import Cells
from mtdisparity.io.files import refuse_expansion

JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
BARE_VALUE_COLUMN = "text"
"""The heading over records that are strings or numbers, not objects."""

_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{"])')
_GAP = re.compile(r"[\s,]*")
_SURROGATE = re.compile("[\ud800-\udfff]")

Records = list[tuple[int, object]]


def is_json(path: Path, text: str) -> bool:
    return bool(JSON_SUFFIXES & {suffix.lower() for suffix in path.suffixes[-2:]} or _JSON_START.match(text))


def json_rows(path: Path, text: str) -> list[Cells]:
    records = list(_json_values(path, text, 0, len(text)))
    if len(records) == 1 and isinstance(records[0][1], list):
        records = list(_json_values(path, text, text.index("[") + 1, text.rindex("]")))
    return _as_rows(path, records)


def parquet_rows(path: Path, content: bytes) -> list[Cells]:
    """A row's number stands for its line."""
    import pyarrow  # Slow to import, and most tables are text.
    from pyarrow import parquet

    records: list[object] = []
    unpacked = 0
    try:
        table = parquet.ParquetFile(io.BytesIO(content))
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        cells = table.metadata.num_rows * table.metadata.num_columns
        refuse_expansion(max(sum(group.total_byte_size for group in groups), 8 * cells), len(content), path)
        # A text that is stored once may fill any number of rows, which only reading shows.
        for batch in table.iter_batches(batch_size=256):
            unpacked += batch.nbytes
            refuse_expansion(unpacked, len(content), path)
            records += batch.to_pylist()
    except (pyarrow.ArrowException, OSError):
        raise InputError("this is not a readable Parquet file; copy or write it again", path) from None
    return _as_rows(path, list(enumerate(records, 1)))


def _json_values(path: Path, text: str, start: int, end: int) -> Iterator[tuple[int, object]]:
    """Each value between two places in `text`, with the line on which it starts."""
    decoder = json.JSONDecoder()
    line, counted = 1, 0
    while (gap := _GAP.match(text, start)) and gap.end() < end:
        line, counted = line + text.count("\n", counted, gap.end()), gap.end()
        try:
            value, start = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            # In JSON Lines, a record that is cut short shows only where the next one starts.
            place = line if error.colno == 1 and text[gap.end()] == "{" else error.lineno
            raise InputError(f"this is not valid JSON ({error.msg}); mend it", path, place) from None
        except (RecursionError, ValueError):
            raise InputError("the JSON nests too deeply, or has too long a number", path, line) from None
        yield line, value


def _as_rows(path: Path, records: Records) -> list[Cells]:
    if all(isinstance(record, list) for _, record in records):
        rows = [(line, list(map(_text, record))) for line, record in records if isinstance(record, list)]
    else:
        fields = [(line, dict(_fields(record))) for line, record in records]
        headings = list(dict.fromkeys(name for _, record in fields for name in record))
        rows = [(records[0][0], headings)]
        rows += [(line, [record.get(name, "") for name in headings]) for line, record in fields]
    for line, cells in rows:
        if any(map(_SURROGATE.search, cells)):
            raise InputError("a \\u escape is half of a character; mend or remove it", path, line)
    return rows


def _fields(record: object) -> Iterable[tuple[str, str]]:
    """An object inside a record also gives a column for each of its fields, such as `translation.de`."""
    if not isinstance(record, dict):
        yield BARE_VALUE_COLUMN, _text(record)
        return
    for name, value in record.items():
        yield name, _text(value)
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", _text(part)) for inner, part in value.items())


def _text(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.decode("utf-8", "surrogateescape") if isinstance(value, bytes) else str(value)
