"""Bringing parallel files to one length and one order, where what they hold tells how."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.lines import require_same_length
from mtdisparity.io.segments import BATCH_ID, Segments

logger = logging.getLogger(__name__)


_DIGITS = re.compile(r"\d{1,18}")
RANGE = "<range>"
"""In Bible corpora, the line of a verse that was merged into the one before it."""


def pass_over_empty_rows(texts: Sequence[Segments], size: int | None = None) -> None:
    """A table's empty rows are segments only if a text without such rows, or `size`, needs as many."""
    needed = {size, *(len(text) for text in texts if not text.empty_rows)}
    for text in texts:
        if text.empty_rows and len(text) not in needed:
            text.keep(sorted(set(range(len(text))) - set(text.empty_rows)))


def join_verse_ranges(texts: Sequence[Segments], references: Sequence[Segments]) -> None:
    """Merge in every text the lines that a reference has merged. Empty lines keep their places."""
    marked = [text for text in references if RANGE in text]
    places = sorted({place for text in marked for place, line in enumerate(text) if line == RANGE} - {0})
    if not places or len(set(map(len, texts))) > 1:
        return
    for text in marked:
        cause = f"has {text.count(RANGE)} line(s) that hold only the marker {RANGE}"
        text.warn(f"{cause}; in every text, each is joined to the line before it")
    for text in texts:
        for lines in (own for own in (text, text.uncomposed) if isinstance(own, list) and own):
            for place in reversed(places):
                parts = (line for line in lines[place - 1 : place + 1] if line not in ("", RANGE))
                lines[place - 1 : place + 1] = " ".join(parts), ""


def sort_batch(results: Segments, size: int, path: Path) -> None:
    """Batch results come back in any order, so only their numbers tell that of the `size` requests."""
    if not (ids := results.ids.get(BATCH_ID)):
        return
    if not _are_distinct(ids):
        [(name, count)] = Counter(ids).most_common(1)
        raise InputError(f"{count} results have the `{BATCH_ID}` {name!r}; keep one for each request", path)
    if len(ids) < size:
        fix = "add the rows of the batch's error file, which then count as empty outputs"
        raise InputError(f"there are {len(ids)} results for {size} segments; {fix}", path)
    if places := dict(orders_by_number(results)).get(BATCH_ID):
        results.keep(places)


def drop_stray_lines(texts: Sequence[Segments]) -> None:
    """Empty lines at the end of a text are segments only if every other text has as many lines."""
    size = min(map(len, texts), default=0)
    if not any(any(text[size:]) for text in texts):
        for text in texts:
            if len(text) > size:
                text.keep(range(size))


def join_on_ids(files: Mapping[Path, Segments], test_set: Sequence[Path]) -> None:
    """Put records in the order of the first file of `test_set` with ids, or else of one whose ids ascend."""
    require_same_length({path: len(segments) for path, segments in files.items()})
    with_ids = [path for path, segments in files.items() if segments.ids]
    leaders = [path for path in test_set if path in with_ids] or [p for p in with_ids if _ascend(files[p])]
    for path in with_ids:
        leader = (leaders or with_ids)[0]
        if not (columns := _differently_ordered(files[path], files[leader])):
            _refuse_other_records(files[path], files[leader], path, leader)
            continue
        places = _places(files[path], files[leader], columns)
        cause = f"by `{'`, `'.join(columns)}`, its records are in another order than those of {leader}"
        if not (places and leaders):
            raise InputError(f"{cause}; put every file in the order of the reference", path)
        logger.info("%s: %s, and are joined on that", path, cause)
        files[path].keep(places)


def orders_by_number(segments: Segments) -> Iterator[tuple[str, list[int]]]:
    """Each column that numbers the records out of order, with their places in the order of the numbers."""
    for key, ids in segments.ids.items():
        if numbers := _numbers(ids):
            places = sorted(range(len(ids)), key=numbers.__getitem__)
            if places != sorted(places):
                yield key, places


def orders_by_other_headings(segments: Segments, leader: Segments) -> Iterator[tuple[str, list[int], bool]]:
    """Each column that has the ids of one of the leader's under another heading, as `request-7` has `7`.

    With it come the places of the leader's records, and whether the ids are the very same names. Numbers
    alone may just count each file's own rows.
    """
    if any(_are_distinct(ids) and ids == leader.ids.get(key) for key, ids in segments.ids.items()):
        return
    for (key, ids), wanted in product(segments.ids.items(), leader.ids.values()):
        are_names = set(ids) == set(wanted) and not all(map(str.isdecimal, ids))
        own, theirs = (ids, wanted) if are_names else (_numbers(ids), _numbers(wanted))
        if own and _are_distinct(own) and set(own) == set(theirs):
            places = {name: place for place, name in enumerate(own)}
            yield key, [places[name] for name in theirs], are_names


def has_unknown_order(results: Segments) -> bool:
    """Whether these are batch results whose ids don't number them."""
    return BATCH_ID in results.ids and len(results) > 1 and not _numbers(results.ids[BATCH_ID])


def _are_distinct(ids: Sequence[object]) -> bool:
    return len(set(ids)) == len(ids)


def _numbers(ids: Sequence[str]) -> list[tuple[int, ...]]:
    """The numbers in ids that differ in nothing else, such as `7`, `request-7` or `doc2-7`. Else nothing."""
    if len({_DIGITS.sub("0", name) for name in ids}) > 1:
        return []
    numbers = [tuple(map(int, _DIGITS.findall(name))) for name in ids]
    return numbers if _are_distinct(numbers) else []


def _refuse_other_records(segments: Segments, leader: Segments, path: Path, leaders_path: Path) -> None:
    """Where most ids are the leader's, but in another order, and the rest keep them from being joined."""
    for key in sorted(segments.ids.keys() & leader.ids.keys()):
        ids, wanted = segments.ids[key], leader.ids[key]
        shared = set(ids) & set(wanted)
        orders = {tuple(filter(shared.__contains__, column)) for column in (ids, wanted)}
        if len(set(wanted)) == len(wanted) < 2 * len(shared) and len(orders) > 1:
            missing = next(name for name in wanted if name not in shared)
            cause = f"its records are not those of {leaders_path}: none has the `{key}` {missing[:60]!r}"
            raise InputError(f"{cause}; give one record for each of that file's", path)


def _ascend(segments: Segments) -> bool:
    """Whether some column counts the records, and none of those that could is out of order."""
    return any(map(_numbers, segments.ids.values())) and not any(orders_by_number(segments))


def _differently_ordered(segments: Segments, leader: Segments) -> list[str]:
    """The columns that hold the same ids in both, in another order. Others may just number a file's rows."""
    shared = ((key, ids, leader.ids[key]) for key, ids in segments.ids.items() if key in leader.ids)
    return [key for key, ids, wanted in shared if ids != wanted and Counter(ids) == Counter(wanted)]


def _places(segments: Segments, leader: Segments, columns: Sequence[str]) -> list[int]:
    """Where each of the leader's records is. Records with one id, such as a document's, keep their order."""
    for keys in (
        [key for key in segments.ids if key in columns or segments.ids[key] == leader.ids.get(key)],
        columns,
    ):
        found, wanted = (
            list(zip(*(text.ids[key] for key in keys), strict=True)) for text in (segments, leader)
        )
        if Counter(found) == Counter(wanted):
            places = defaultdict(list)
            for place in reversed(range(len(found))):
                places[found[place]].append(place)
            return [places[record].pop() for record in wanted]
    return []
