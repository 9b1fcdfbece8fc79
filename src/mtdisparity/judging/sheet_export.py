"""Blind sheets, one a judge, for work offline or on a crowd platform."""

import csv
import io
import logging
import re
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from mtdisparity.errors import InputError
from mtdisparity.io.files import atomic_path
from mtdisparity.io.tidy import guard_formula
from mtdisparity.judging.advice import describe_plan, log_progress
from mtdisparity.judging.database import Database, is_written
from mtdisparity.judging.dealing import History, deal, read_history, save_deal
from mtdisparity.judging.interim import InterimTests, settled_systems
from mtdisparity.judging.planning import save_plan
from mtdisparity.judging.questions import Task
from mtdisparity.judging.sample import Sample

log = logging.getLogger(__name__)

HEADER = ("item", "source", "A", "B", "better")
CONTEXT_HEADER = ("text before", "text after")
COLUMN_WIDTHS = (19, 50, 50, 50, 10, 50, 50)
ABOUT_CONTEXT = "The last two columns show the text around the source, to help you understand it."
HOW_TO_ANSWER = 'In the column "better", write A, B or tie. Leave the other columns as they are.'
MAX_CELL_LENGTH = 32_767  # Excel's limit, in UTF-16 units.
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel reads _x0041_ as A, unless the underscore is itself written in that way.
LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
ALIGNMENTS = {
    "ltr": Alignment(wrap_text=True, vertical="top", horizontal="left", readingOrder=1),
    "rtl": Alignment(wrap_text=True, vertical="top", horizontal="right", readingOrder=2),
    "auto": Alignment(wrap_text=True, vertical="top"),
}


def export_sheets(sample: Sample, folder: Path, file_format: str, kind: str) -> None:
    """Write each judge's unanswered items, and the instructions. A refusal leaves the plan as it was."""
    history, settled = History(kind), set[str]()
    if is_written(sample.database):
        database = Database(sample.database, write=True)
        history = read_history(database, kind)
        settled = settled_systems(InterimTests(sample, database, kind).statuses())
    dealt = deal(sample, history, settled)
    instructions = [sample.design.instructions, HOW_TO_ANSWER, *([ABOUT_CONTEXT] if sample.contexts else [])]
    files, exported = {}, []
    for judge, tasks in dealt.waiting.items():
        if tasks:
            exported += tasks
            path = folder / f"{judge}.{file_format}"
            files[path] = (
                _as_xlsx(tasks, instructions, sample) if file_format == "xlsx" else _as_csv(tasks, sample)
            )
            if path.exists() and path.read_bytes() != files[path]:
                raise InputError(
                    "a different sheet is there and may hold answers; choose another folder", path
                )
    sheets = len(files)
    if sheets:
        files[folder / "instructions.txt"] = "\n\n".join(instructions).encode() + b"\n"
    with ExitStack() as written:
        for path, content in files.items():
            written.enter_context(atomic_path(path)).write_bytes(content)
        # The sheets get their names only after the key is stored, so that each can be imported.
        database = Database(sample.database, create=True)
        tests = InterimTests(sample, database, kind)
        tests.register()
        save_deal(dealt, sample, database, kind)
        database.register((), exported, on_sheets=True)
        save_plan(sample, kind)
    for line in describe_plan(sample):
        log.info("%s", line)
    log_progress(sample, database, tests.look(), dealt)
    if sheets:
        log.info("%d sheet(s) in %s; the key to them is in %s", sheets, folder, sample.database)
    else:
        log.info("No judge has an item left: 0 sheets written.")


def _rows(tasks: Sequence[Task], sample: Sample) -> list[Sequence[str]]:
    rows: list[Sequence[str]] = [(*HEADER, *CONTEXT_HEADER)]
    for task in tasks:
        context = sample.contexts.get(task.question.segment, ("", ""))
        rows.append((task.id, task.question.source, *task.sides, "", *context))
    return rows if sample.contexts else [row[: len(HEADER)] for row in rows]


def _as_csv(tasks: Sequence[Task], sample: Sample) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(guard_formula, row) for row in _rows(tasks, sample))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to recognize UTF-8.


def _as_xlsx(tasks: Sequence[Task], instructions: Sequence[str], sample: Sample) -> bytes:
    rows = _rows(tasks, sample)
    for task, row in zip(tasks, rows[1:], strict=True):
        _refuse_long_texts(row, f"a text of segment {task.question.segment}")
    _refuse_long_texts(instructions, "`judging.instructions`")
    book = Workbook()
    sheet, notes = book.active, book.create_sheet("Instructions")
    sheet.title = "Items"
    source, target = sample.source_direction, sample.target_direction
    _put_text(sheet, rows, ["ltr", source, target, target, "ltr", source, source][: len(rows[0])])
    _put_text(notes, [[paragraph] for paragraph in instructions], ["auto"])
    notes.column_dimensions["A"].width = 100
    for heading, width in zip(sheet[1], COLUMN_WIDTHS, strict=False):
        sheet.column_dimensions[heading.column_letter].width = width
        heading.font = Font(bold=True)
    for cell in sheet["E"]:
        cell.fill = PatternFill("solid", fgColor="FFF6D6")
    sheet.freeze_panes = "A2"
    choices = DataValidation(type="list", formula1='"A,B,tie"', allow_blank=True)
    choices.add(f"E2:E{len(tasks) + 1}")
    sheet.add_data_validation(choices)
    saved = io.BytesIO()
    try:
        book.save(saved)
    except Exception as error:
        # openpyxl writes each sheet to a scratch file, and lxml's failures to write are no OSError.
        if not (isinstance(error, OSError) or str(error).startswith("IO_")):
            raise
        message = f"cannot write a scratch file here ({error}); make room, or set TMPDIR"
        raise InputError(message, tempfile.gettempdir()) from None
    return _without_time_stamps(saved)


def _cell_text(text: str) -> str:
    return LIKE_AN_ESCAPE.sub("_x005F_", NOT_IN_XML.sub("\ufffd", text))


def _refuse_long_texts(texts: Sequence[str], what: str) -> None:
    if any(len(_cell_text(text).encode("utf-16-le")) > 2 * MAX_CELL_LENGTH for text in texts):
        raise InputError(
            f"{what} is longer than the limit of {MAX_CELL_LENGTH:,} characters in an xlsx cell; "
            "use --format csv or the judging page"
        )


def _put_text(sheet: Worksheet, rows: Sequence[Sequence[str]], directions: Sequence[str]) -> None:
    for line, row in enumerate(rows, 1):
        for column, (text, direction) in enumerate(zip(row, directions, strict=True), 1):
            cell = sheet.cell(line, column, _cell_text(text) or None)
            cell.alignment = ALIGNMENTS[direction]
            if text:
                # openpyxl takes a leading = for a formula; the prefix keeps it text when edited, too.
                cell.data_type, cell.quotePrefix = "s", True


def _without_time_stamps(workbook: io.BytesIO) -> bytes:
    result = io.BytesIO()
    with zipfile.ZipFile(workbook) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name == "docProps/core.xml":
                content = re.sub(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>", b"", content)
            target.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return result.getvalue()
