"""Every format of judgments by name. The workflow imports this package, so it stays free of pandas."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any, get_type_hints

from mtdisparity.errors import InputError
from mtdisparity.io.tables import MissingColumns, Sheet, read_sheet
from mtdisparity.judgments.importers.appraise import Appraise
from mtdisparity.judgments.importers.base import RatingSource, Source
from mtdisparity.judgments.importers.mqm import MqmErrors
from mtdisparity.judgments.importers.rating_table import RatingTable
from mtdisparity.judgments.importers.vote_table import VoteRows
from mtdisparity.judgments.importers.wide import WideSheet
from mtdisparity.judgments.importers.wmt_ranking import WmtRanking
from mtdisparity.option_types import require_type

FORMATS: dict[str, type[Source]] = {
    "votes": VoteRows,
    "wide": WideSheet,
    "wmt-ranking": WmtRanking,
    "appraise": Appraise,
    "mqm": MqmErrors,
    "ratings": RatingTable,
}


def parse_source(entry: Mapping[str, Any], table: Sheet | None = None) -> Source:
    """An entry of the config's `judgments`. With no `format`, the columns tell it.

    `table` holds rows that are in memory already, and for which `path` is only a name.
    """
    if not entry.get("path"):
        raise InputError("an entry of judgments has no `path`; add the file or the frame")
    options = resolve_paths(entry, str)
    paths = [Path(name) for name in options.pop("path")]
    if not (name := options.pop("format", None)):
        name, rows = _recognize(paths[0], options, table)
        table = rows if len(paths) == 1 else table
    if name not in FORMATS:
        raise InputError(f"the format {name!r} is unknown; choose from {', '.join(FORMATS)}", paths[0])
    known = _options_of(FORMATS[name])
    for key in sorted(options.keys() - known):
        takers = {
            other: _options_of(kind)[key] for other, kind in FORMATS.items() if key in _options_of(kind)
        }
        # The schema fills some defaults in for every format.
        if options[key] not in takers.values():
            fix = f"remove it, or set `format` to {' or '.join(takers)}" if takers else "remove it"
            raise InputError(f"`{key}` does not apply to the format {name}; {fix}", paths[0])
    for key, hint in get_type_hints(FORMATS[name]).items():
        if key in options:
            require_type(f"`{key}`", options[key], hint, paths[0])
    return FORMATS[name](paths, table, **{key: value for key, value in options.items() if key in known})


def require_known_systems(
    entries: Iterable[Mapping[str, Any]], systems: Collection[str], baseline: str
) -> None:
    """Read the files that are there already, so that a wrong name stops a run before it trains or scores."""
    for entry in entries:
        if all(Path(path).is_file() for path in files_named_by(entry)):
            parse_source(entry).read_matched(systems, baseline, [])


def resolve_paths(entry: Mapping[str, Any], resolve: Callable[[str], str]) -> dict[str, Any]:
    """The entry with `path` as a list, and every file name put through `resolve`."""
    paths = entry["path"] if isinstance(entry["path"], list | tuple) else [entry["path"]]
    documents = {"documents": resolve(entry["documents"])} if entry.get("documents") else {}
    return {**entry, "path": [resolve(path) for path in paths], **documents}


def files_named_by(entry: Mapping[str, Any]) -> list[str]:
    resolved = resolve_paths(entry, str)
    return [*resolved["path"], *filter(None, [resolved.get("documents")])]


def _options_of(kind: type[Source]) -> dict[str, Any]:
    """Each option of a format, with its default."""
    return {f.name: None if f.default is MISSING else f.default for f in fields(kind) if f.kw_only}


def _recognize(path: Path, options: Mapping[str, Any], table: Sheet | None) -> tuple[str, Sheet | None]:
    """The format, and the file's rows if they were read as that format reads them."""
    if isinstance(options.get("columns"), Mapping):
        return "mqm" if {"severity", "category", "target"} & set(options["columns"]) else "ratings", table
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
