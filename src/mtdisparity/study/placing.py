"""Holding each judgment to the segment of the study that it is about."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from html import unescape
from itertools import zip_longest

from mtdisparity.errors import InputError
from mtdisparity.io.documents import Documents, read_documents
from mtdisparity.io.numbering import require_segment
from mtdisparity.judgments.importers.base import BY_TEXT, Found, having
from mtdisparity.judgments.ratings import SOURCE, Rating, Span
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS, Vote, text_hash
from mtdisparity.study.campaigns.paragraphs import locate_paragraph
from mtdisparity.study.model import Study

FEW_EDITS = 2
EDITED_SHARE = 0.05
SMALL_EDIT = 0.8
"""The share of their characters that a text and its edited copy have in common, at least."""


def is_current(found: Found[Vote], study: Study) -> bool:
    """Whether the vote was cast on the texts as they are now."""
    vote = found.judgment
    if not vote.text_hash:
        require_segment(vote.segment, study.size, found.path, found.line)
    elif not study.texts.source:
        message = "this vote's `text_hash` covers the source text; give the source, or remove that column"
        raise InputError(message, found.path, found.line)
    elif vote.segment > study.size:
        return False
    index = vote.segment - 1
    output, baseline = study.outputs[vote.system][index], study.outputs[vote.baseline][index]
    if vote.text_hash:
        return vote.text_hash == text_hash(study.source[index], output, baseline)
    return vote.judge != IDENTICAL_OUTPUTS or output == baseline


def place_ratings(rows: list[Found[Rating]], study: Study, documents_file: str = "") -> list[Found[Rating]]:
    """Each rating under its line number in the test set, with that line's domain."""
    documents = read_documents(documents_file, study.size, None) if documents_file else study.documents
    if any(row.judgment.segment == BY_TEXT for row in rows):
        rows = _by_texts(rows, study)
    if restart := _first_restart(rows):
        if documents is None or not any(documents.names):
            cause = (
                f"segment {restart.judgment.segment} occurs in two documents, so numbers count within each"
            )
            fix = "give the file of each line's document, as `test.documents` or `--documents`"
            raise InputError(f"{cause}; {fix}", restart.path, restart.line)
        rows = _through_documents(rows, documents)
    _check_source_texts(rows, study.source)
    # A file may name its documents in a way of its own, which then tells nothing.
    comparable = documents and {row.document for row in rows}.intersection(documents.names) - {""}
    placed, places = [], list(zip(*documents, strict=True)) if documents else []
    for row in rows:
        rating = row.judgment
        require_segment(rating.segment, study.size, row.path, row.line)
        domain, document = places[rating.segment - 1] if places else ("", "")
        if comparable and row.document not in ("", document):
            cause = f"segment {rating.segment} is in the document {document!r}, not {row.document!r}"
            raise InputError(f"{cause}; check `segment_offset` and `skip_lines`", row.path, row.line)
        spans = rating.spans and tuple(_within_text(span, rating, study) for span in rating.spans)
        placed.append(having(row, domain=domain, spans=spans))
    return placed


def of_current_texts(rows: Sequence[Found[Rating]], study: Study) -> list[bool]:
    """Whether each placed rating is of the output as it is now, as far as its file quotes the text.

    A rater may edit a text a little. Where many of a system's texts differ, they are another run's.
    """
    quoted: dict[str, set[int]] = defaultdict(set)
    matching: dict[str, set[int]] = defaultdict(set)
    for row in rows:
        if row.output_text and (system := row.judgment.system) in study.outputs:
            segment = row.judgment.segment
            quoted[system].add(segment)
            if _same_words(row.output_text, study.outputs[system][segment - 1]):
                matching[system].add(segment)

    def counts(row: Found[Rating]) -> bool:
        system, index = row.judgment.system, row.judgment.segment - 1
        if not row.output_text or system not in study.outputs:
            return True
        if _same_words(row.output_text, output := study.outputs[system][index]):
            return True
        if len(quoted[system]) - len(matching[system]) > max(FEW_EDITS, EDITED_SHARE * len(quoted[system])):
            return False
        if any(_same_words(row.output_text, lines[index]) for lines in study.outputs.values()):
            return False
        return (
            SequenceMatcher(None, row.output_text, output, autojunk=len(output) > 2000).ratio() >= SMALL_EDIT
        )

    return list(map(counts, rows))


def _same_words(one: str, other: str) -> bool:
    """Whatever the tokenizing, escaping and letter case."""
    return one == other or len({"".join(unescape(text).casefold().split()) for text in (one, other)}) == 1


def _by_texts(rows: Sequence[Found[Rating]], study: Study) -> list[Found[Rating]]:
    """Each rating on the first line that has its source and its output, or else either."""
    lines: dict[tuple[str, ...], int] = {}
    for system, outputs in study.outputs.items():
        for line, (source, output) in enumerate(zip_longest(study.source, outputs, fillvalue=""), 1):
            for key in ((system, source, output), (source,), (system, output)):
                if key[-1]:
                    lines.setdefault(key, line)
    for row in rows:  # With no source, a segment's other outputs are placed by this one.
        if row.source_text and (line := lines.get((row.judgment.system, row.output_text), 0)):
            lines.setdefault((row.source_text,), line)
    placed = []
    for row in rows:
        system, source, output = row.judgment.system, row.source_text, row.output_text
        keys = ((system, source, output), (source,), (system, output))
        if line := next((lines[key] for key in keys if key in lines), 0):
            placed.append(having(row, segment=line))
    if not placed:
        cause = "no rated text is in the test set or the outputs"
        raise InputError(f"{cause}; give the source and outputs that were rated", rows[0].path)
    return placed


def _first_restart(rows: Sequence[Found[Rating]]) -> Found[Rating] | None:
    """The first row whose segment number has been seen in another document."""
    seen: dict[int, str] = {}
    named = (row for row in rows if row.document)
    return next(
        (row for row in named if seen.setdefault(row.judgment.segment, row.document) != row.document), None
    )


def _through_documents(rows: Sequence[Found[Rating]], documents: Documents) -> list[Found[Rating]]:
    lines = defaultdict(list)
    for line, name in enumerate(documents.names, 1):
        lines[name].append(line)
    renumbered = []
    for row in (row if row.document in lines else _in_whole_document(row) for row in rows):
        if row.document not in lines:
            message = f"the document {row.document!r} is not in the documents file; correct one of them"
            raise InputError(message, row.path, row.line)
        if row.judgment.segment > (size := len(lines[row.document])):
            cause = f"numbers count within documents here, and {row.document!r} has only {size} segment(s)"
            raise InputError(f"{cause}; check the number and `segment_offset`", row.path, row.line)
        segment = lines[row.document][row.judgment.segment - 1]
        renumbered.append(having(row, segment=segment))
    return renumbered


def _in_whole_document(row: Found[Rating]) -> Found[Rating]:
    document, number = locate_paragraph(row.document) or (row.document, row.judgment.segment)
    return row._replace(document=document, judgment=row.judgment._replace(segment=number))


def _check_source_texts(rows: Sequence[Found[Rating]], source: Sequence[str]) -> None:
    """A file that quotes its segments shows whether its numbers are those of the test set's lines."""
    quoted = {row.judgment.segment: row for row in rows if row.source_text}
    lines = defaultdict(list)
    for line, text in enumerate(source, 1):
        lines[text].append(line)
    known = {n: lines[row.source_text] for n, row in quoted.items() if row.source_text in lines}
    misplaced = [n for n, places in known.items() if n not in places]
    if 2 * len(misplaced) <= len(known):
        return
    [(slip, explained)] = Counter(line - n for n in misplaced for line in known[n]).most_common(1)
    row = quoted[misplaced[0]]
    if explained < len(misplaced):
        cause = f"the source text of segment {misplaced[0]} is line {known[misplaced[0]][0]} of the test set"
        raise InputError(f"{cause}; number the segments by those lines", row.path, row.line)
    cause = f"by its source texts, the segment numbers are {abs(slip)} too {'low' if slip > 0 else 'high'}"
    raise InputError(f"{cause}; add {slip} to `segment_offset`, or to the numbers", row.path)


def _within_text(span: Span, rating: Rating, study: Study) -> Span:
    lines = study.source if span.side == SOURCE else study.outputs.get(rating.system)
    if lines is None or span.start is None or span.end is None:
        return span
    length = len(lines[rating.segment - 1])
    if not 0 <= span.start <= min(span.end, length):
        return span._replace(start=None, end=None)
    return span if span.end <= length else span._replace(end=length)
