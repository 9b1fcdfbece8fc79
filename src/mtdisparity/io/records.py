"""JSON Lines, a JSON list and Parquet, seen as a header and rows."""

import io
import json
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.delimited import Cells
from mtdisparity.io.files import refuse_expansion

JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
BARE_VALUE_COLUMN = "text"
"""The heading over records that are strings or numbers, not objects."""

GROUP_COLUMN = "listed_under"
"""Where one object holds several lists of records, the heading over each list's key."""

DEEPEST_FIELD = 12
_MOST_ITEMS, _MOST_DEEP_ITEMS, _SHALLOW = 10, 2, 3
"""Deep lists give fewer columns, or a reply's log probabilities would give thousands."""
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{"])')
_GAP = re.compile(r"[\s,]*")

Records = list[tuple[int, object]]


def is_json(path: Path, text: str) -> bool:
    return bool(JSON_SUFFIXES & {suffix.lower() for suffix in path.suffixes[-2:]} or _JSON_START.match(text))


def json_rows(path: Path, text: str) -> list[Cells]:
    return _as_rows(path, json_records(path, text))


def json_records(path: Path, text: str) -> Records:
    """Each record as it is, with its line."""
    records = list(_json_values(path, text, 0, len(text)))
    if len(records) == 1 and isinstance(records[0][1], list):
        return list(_json_values(path, text, text.index("[") + 1, text.rindex("]")))
    if len(records) == 1 and isinstance(whole := records[0][1], dict) and ".jsonl" not in path.suffixes:
        return list(enumerate(_records_in(whole), 1))
    return records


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
        for batch in table.iter_batches(batch_size=256, use_threads=False):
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


def _records_in(whole: dict[str, Any]) -> list[object]:
    """An object of lists holds records under each key, as COMET's output does, or else columns."""
    lists = [items for items in whole.values() if items != []]
    if not (lists and all(isinstance(items, list) for items in lists)):
        return [whole]
    if all(isinstance(item, dict) for items in lists for item in items):
        return [item | {GROUP_COLUMN: key} for key, items in whole.items() for item in items]
    if len(set(map(len, whole.values()))) == 1:
        return [dict(zip(whole, row, strict=True)) for row in zip(*lists, strict=True)]
    return [whole]


def _as_rows(path: Path, records: Records) -> list[Cells]:
    widths = [len(record) for _, record in records if isinstance(record, list)]
    if len(widths) == len(records) and set(widths) != {1}:
        rows = [(line, list(map(_text, record))) for line, record in records if isinstance(record, list)]
    else:
        fields = [(line, dict(_fields(record))) for line, record in records]
        headings = list(dict.fromkeys(name for _, record in fields for name in record))
        rows = [(records[0][0], headings)]
        rows += [(line, [record.get(name, "") for name in headings]) for line, record in fields]
    for line, cells in rows:
        try:
            "".join(cells).encode()
        except UnicodeEncodeError:
            raise InputError("a \\u escape is half of a character; mend or remove it", path, line) from None
    return rows


def _fields(record: object) -> Iterable[tuple[str, str]]:
    if not isinstance(record, dict):
        yield from _columns(BARE_VALUE_COLUMN, record, DEEPEST_FIELD)
        return
    for name, value in record.items():
        if type(value) is str:
            yield name, value
        elif isinstance(value, dict | list):
            yield from _columns(name, value, 1)
        else:
            yield name, _text(value)


def _columns(name: str, value: object, depth: int) -> Iterable[tuple[str, str]]:
    """What lies inside a field gets columns too, such as `translation.de` and `choices.0.text`."""
    alone = value
    while isinstance(alone, list) and len(alone) == 1:
        alone = alone[0]
    yield name, _text(alone if isinstance(alone, str) else value)
    if depth < DEEPEST_FIELD and isinstance(value, dict | list):
        most = _MOST_ITEMS if depth <= _SHALLOW else _MOST_DEEP_ITEMS
        for key, part in value.items() if isinstance(value, dict) else enumerate(value[:most]):
            yield from _columns(f"{name}.{key}", part, depth + 1)


def _text(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.decode("utf-8", "surrogateescape") if isinstance(value, bytes) else str(value)
