"""Blind sheets, one a judge, for work offline or on a crowd platform."""

import csv
import io
import logging
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from mtdisparity.errors import InputError
from mtdisparity.io.files import atomic_path
from mtdisparity.io.tidy import guard_formula
from mtdisparity.judging.database import Database
from mtdisparity.judging.questions import comparisons, queues, voter
from mtdisparity.judging.sample import Sample

log = logging.getLogger(__name__)

HEADER = ("item", "source", "A", "B", "better")
COLUMN_WIDTHS = {"A": 19, "B": 50, "C": 50, "D": 50, "E": 10}
HOW_TO_ANSWER = 'In the column "better", write A, B or tie. Leave the other columns as they are.'


def export_sheets(sample: Sample, folder: Path, file_format: str, kind: str) -> None:
    """Write each judge's unanswered items, and the instructions."""
    tasks = queues(sample)
    database = Database(sample.database, create=True)
    instructions = [sample.design.instructions, HOW_TO_ANSWER]
    files = {}
    for judge, queue in tasks.items():
        answered = set(database.answered(voter(judge, kind)))
        rows = [(t.id, t.question.source, *t.sides, "") for t in queue if t.question.id not in answered]
        if rows:
            path = folder / f"{judge}.{file_format}"
            files[path] = _as_xlsx(rows, instructions) if file_format == "xlsx" else _as_csv(rows)
            if path.exists() and path.read_bytes() != files[path]:
                raise InputError(
                    "a different sheet is there and may hold answers; choose another folder", path
                )
    # The key is stored first, so that no sheet exists which could not be imported.
    database.register(
        comparisons(sample), (task for queue in tasks.values() for task in queue), on_sheets=True
    )
    if not files:
        log.info("Every item is answered: 0 sheets written.")
        return
    log.info("%d sheet(s) in %s; the key to them is in %s", len(files), folder, sample.database)
    files[folder / "instructions.txt"] = "\n\n".join(instructions).encode() + b"\n"
    for path, content in files.items():
        with atomic_path(path) as scratch:
            scratch.write_bytes(content)


def _as_csv(rows: Sequence[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(guard_formula, row) for row in (HEADER, *rows))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to recognize UTF-8.


def _as_xlsx(rows: Sequence[Sequence[str]], instructions: Sequence[str]) -> bytes:
    book = Workbook()
    sheet, notes = book.active, book.create_sheet("Instructions")
    sheet.title = "Items"
    _put_text(sheet, [HEADER, *rows])
    _put_text(notes, [[paragraph] for paragraph in instructions])
    notes.column_dimensions["A"].width = 100
    for column, width in COLUMN_WIDTHS.items():
        sheet.column_dimensions[column].width = width
        sheet[f"{column}1"].font = Font(bold=True)
    for cell in sheet["E"]:
        cell.fill = PatternFill("solid", fgColor="FFF6D6")
    sheet.freeze_panes = "A2"
    choices = DataValidation(type="list", formula1='"A,B,tie"', allow_blank=True)
    choices.add(f"E2:E{len(rows) + 1}")
    sheet.add_data_validation(choices)
    saved = io.BytesIO()
    book.save(saved)
    return _without_time_stamps(saved)


def _put_text(sheet: Worksheet, rows: Sequence[Sequence[str]]) -> None:
    wrapped = Alignment(wrap_text=True, vertical="top")
    for line, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(line, column, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text) or None)
            cell.alignment = wrapped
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
