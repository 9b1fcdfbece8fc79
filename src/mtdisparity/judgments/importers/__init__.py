"""Every format of judgments by name, and the way from an entry of `judgments` to its reader."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, Required

from pydantic import Field

from mtdisparity.errors import InputError
from mtdisparity.io.frames import as_sheet
from mtdisparity.io.segments import locate
from mtdisparity.io.tables import MissingColumns, Sheet, column_key, read_sheet
from mtdisparity.judgments.importers.appraise import Appraise
from mtdisparity.judgments.importers.base import RatingSource, Source
from mtdisparity.judgments.importers.mqm import MqmErrors
from mtdisparity.judgments.importers.pearmut import Pearmut
from mtdisparity.judgments.importers.rating_table import RatingTable
from mtdisparity.judgments.importers.vote_table import VoteRows
from mtdisparity.judgments.importers.wide import WideSheet
from mtdisparity.judgments.importers.wmt_ranking import WmtRanking
from mtdisparity.options import Choice, OneOrMore, Prepared, as_path
from mtdisparity.validation import entry_type, validate

FORMATS: dict[str, type[Source]] = {
    "votes": VoteRows,
    "wide": WideSheet,
    "wmt-ranking": WmtRanking,
    "appraise": Appraise,
    "pearmut": Pearmut,
    "mqm": MqmErrors,
    "ratings": RatingTable,
}


def _as_file_or_frame(given: Any) -> Any:
    if not (hasattr(given, "columns") or isinstance(given := as_path(given), str)):
        raise InputError(f"expected a path or a frame, not {str(given)[:80]}")
    return given


Entry = entry_type(
    FORMATS,
    path=Required[
        Annotated[
            OneOrMore[Annotated[Any, Prepared(_as_file_or_frame)]],
            Field(description="A table, or a list of files that belong together.", min_length=1),
        ]
    ],
    format=Annotated[
        str,
        Choice(FORMATS),
        Field(
            description="`votes`, `ratings`, `mqm` and `pearmut` are told by their columns; name `wide`, "
            "`wmt-ranking` and `appraise`. [Each one's options](../docs/prepare-inputs.md#votes-and-ratings)."
        ),
    ],
)


def parse_source(entry: Mapping[str, Any]) -> Source:
    """The reader for an entry of `judgments`. With no `format`, the columns tell it."""
    options, table = validate(Entry, entry), None
    if not isinstance((given := options.pop("path"))[0], str):
        given, table = ["the frame of judgments"], as_sheet(given[0])
    paths = [locate(file)[0] for file in given]
    if columns := set(filter(None, (locate(file)[1] for file in given))):
        options["columns"] = {
            **options.get("columns", {}),
            "score": _score_column(columns, paths[0], options),
        }
    if not (name := options.pop("format", None)):
        name, rows = _recognize(paths[0], options, table)
        table = rows if len(paths) == 1 else table
    for key in sorted(options.keys() - _options_of(FORMATS[name])):
        takers = [other for other, kind in FORMATS.items() if key in _options_of(kind)]
        fix = f"remove it, or set `format` to {' or '.join(takers)}"
        # A config may give every entry `tie_band: 0`, which asks for nothing.
        if options.pop(key):
            raise InputError(f"`{key}` does not apply to the format {name}; {fix}", paths[0])
    return FORMATS[name](paths, table, **options)


def _score_column(named: set[str], path: Path, options: Mapping[str, Any]) -> str:
    """The column that `FILE:COLUMN` names. Votes would be misread as ratings of one of their two systems."""
    column, *others = named
    if others:
        raise InputError("the files of one entry name different columns; give each an entry", path)
    sheet = read_sheet(path, [column_key(column)], options.get("encoding", Source.encoding), quoting="auto")
    if "baseline" in sheet.columns:
        raise InputError("these are votes; give the file alone, with their column headed `vote`", path)
    return column


def _options_of(kind: type[Source]) -> set[str]:
    return {entry.name for entry in fields(kind) if entry.kw_only}


def _recognize(path: Path, options: Mapping[str, Any], table: Sheet | None) -> tuple[str, Sheet | None]:
    """The format, and the file's rows if they were read as that format reads them."""
    if isinstance(options.get("columns"), Mapping):
        return "mqm" if {"severity", "category", "target"} & set(options["columns"]) else "ratings", table
    if table is None and Pearmut.is_export(path):
        return "pearmut", None
    encoding = options.get("encoding", Source.encoding)
    try:
        sheet = table or read_sheet(path, ["system"], encoding, quoting="auto")
    except MissingColumns as error:
        try:
            sheet = read_sheet(path, [MqmErrors.telltale_columns], encoding, quoting="auto")
        except MissingColumns:
            raise error from None
    for name, kind in FORMATS.items():
        if sheet.columns.keys() & kind.telltale_columns:
            return name, sheet if issubclass(kind, RatingSource) else table
    cause = f"there is no column `vote` or `score` among {', '.join(sheet.columns.values())}"
    raise InputError(f"{cause}; rename one, or set `format` and `columns` in a config", path)
