"""What every format of judgments has in common. A subclass's fields are its options."""

import logging
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.io.numbering import require_system
from mtdisparity.io.tables import Required, Sheet, column_key, missing_columns, read_sheet
from mtdisparity.judgments.ratings import Rating
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS, Vote
from mtdisparity.options import Choice, File, option

log = logging.getLogger(__name__)
Judgment = TypeVar("Judgment", Vote, Rating)
T = TypeVar("T")

ANY_OTHER = "*"
"""In `extra_systems`, every name that is not one of the study's."""
BY_TEXT = 0
"""The segment of a rating whose file has no numbers. The texts that it quotes then place it."""
LANGUAGES = "The source and target language to keep, as the file spells them."
COLUMNS = "[The heading of each column](../docs/prepare-inputs.md#columns), where it is not a usual one."
WEIGHTS_OPTION = "MQM penalties by severity, category or `severity/category`."
_ID_AS_FLOAT = re.compile(r"\d+\.0")
"""As pandas saves a column of ids with a gap."""
_OTHER_FIXES = ", map it to one in `aliases`, or list it in `extra_systems` (--extra-systems; * is any)"


class Found(NamedTuple, Generic[Judgment]):
    """A judgment with its place in a file, and whatever the file says of the segment."""

    path: Path
    line: int
    judgment: Judgment
    document: str = ""
    source_text: str = ""
    output_text: str = ""
    sitting: int = 0
    """Numbers one judge's ratings of one output where the campaign counts them all: none is a repeat."""


def having(found: Found[Judgment], **fields: Any) -> Found[Judgment]:
    """With these fields of the judgment. Most have them already, and a copy takes longer than a look."""
    for name, value in fields.items():
        if getattr(found.judgment, name) != value:
            return Found(found.path, found.line, found.judgment._replace(**fields), *found[3:])
    return found


@dataclass(frozen=True)
class Source(ABC, Generic[Judgment]):
    paths: Sequence[Path]
    table: Sheet | None = None
    """Rows in memory, in place of a file."""
    _: KW_ONLY
    judge_kind: Annotated[str, Choice(KIND_LABELS)] = option(
        "`human` or `model`, where the file does not say. Only people give HUMAN.", HUMAN
    )
    encoding: str = option("The encoding of a file with no byte order mark.", "utf-8")
    segment_offset: int = option(
        "Added to the file's segment numbers, so that 1 is the first line after `skip_lines`.", 0
    )
    extra_systems: Sequence[str] = option(
        "Judged systems with no output here. They get a mean rating, and no votes.", ()
    )
    aliases: Mapping[str, str] = option("`name in the file: name in systems`.", dict)

    telltale_columns: ClassVar[tuple[str, ...]] = ()
    """Any of these in a table's header shows that it has this format."""

    @abstractmethod
    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Judgment]]:
        """The judgments as the files have them. `baseline` is the study's, for files that name none."""

    def read_matched(
        self, systems: Collection[str], baseline: str, warnings: list[str]
    ) -> list[Found[Judgment]]:
        """The same, with each system under the name that the study gives it."""
        names: dict[str, str] = {}
        matched = []
        for found in self.read(systems, baseline):
            renamed: dict[str, Any] = {}
            for side in ("system", "baseline"):
                if name := getattr(found.judgment, side, None):
                    if name not in names:
                        names[name] = self._match(name, systems, found, warnings)
                    renamed[side] = names[name]
            if renamed["system"] == renamed.get("baseline"):
                message = f"{renamed['system']!r} is compared with itself; correct one name, or `aliases`"
                raise InputError(message, found.path, found.line)
            if _ID_AS_FLOAT.fullmatch(found.judgment.judge):
                renamed["judge"] = found.judgment.judge.removesuffix(".0")
            matched.append(having(found, **renamed))
        if ANY_OTHER in self.extra_systems and names and not any(name in systems for name in names.values()):
            cause = (
                f"none of the judged systems ({', '.join(list(names)[:12])}) is one of {', '.join(systems)}"
            )
            raise InputError(f"{cause}; correct the names, or map them in `aliases`", self.paths[0])
        return matched

    def sheets(self, required: Required, **options: Any) -> Iterator[tuple[Path, Sheet]]:
        for path in self.paths:
            sheet = self.table or read_sheet(path, required, self.encoding, **options)
            if missing := missing_columns(required, sheet.columns):
                raise InputError(f"the column(s) {', '.join(missing)} are missing; add them", path)
            yield path, sheet

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return {normalize(str(alias)): normalize(str(name)) for alias, name in self.aliases.items()}

    def _match(
        self, written: str, systems: Collection[str], found: Found[Judgment], warnings: list[str]
    ) -> str:
        name = self._aliases.get(written, written)
        if name in map(normalize, self.extra_systems):
            return name
        spellings = {normalize(system): system for system in systems}
        alike = [system for spelling, system in spellings.items() if spelling.casefold() == name.casefold()]
        if name not in spellings and len(alike) == 1:
            warnings.append(f"The judgments' system {name} is taken for {alike[0]}; the letter case differs.")
            return alike[0]
        if ANY_OTHER not in self.extra_systems:
            require_system(name, spellings, found.path, found.line, _OTHER_FIXES)
        return spellings.get(name, name)


@dataclass(frozen=True, kw_only=True)
class RatingSource(Source[Rating]):
    protocol: str = option(
        "The kind of rating, such as `da`, `esa` or `mqm`. Two kinds are never averaged.", ""
    )
    tie_band: float = option("Two ratings that differ by no more than this are a tie.", 0, ge=0)
    standardize: bool = option("Turn each judge's ratings into z-scores.", False)
    documents: File = option("Takes the place of `test.documents` for these ratings.", "")

    latest_counts: ClassVar[bool] = False
    """Whether a judge's second score is always a correction, whatever the rule for repeats."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"([A-Za-z][\w.+-]*)?", self.protocol):
            raise InputError(f"the protocol {self.protocol!r} is no name such as da, esa or mqm; correct it")

    def system_totals(self) -> dict[str, float]:
        """The makers' own scores of whole systems, if they give any."""
        return {}


def in_languages(rows: list[tuple[tuple[str, str], T]], languages: Sequence[str], path: Path) -> list[T]:
    """The rows of one language pair, which must be named if there are several."""
    wanted = tuple(map(column_key, languages))
    keys = {pair: tuple(map(column_key, pair)) for pair in sorted({pair for pair, _ in rows})}
    kept = [row for pair, row in rows if not wanted or keys[pair] == wanted]
    others = ", ".join([f"[{', '.join(pair)}]" for pair, key in keys.items() if key != wanted][:12])
    if rows and (not kept or (not wanted and len(set(keys.values())) > 1)):
        raise InputError(f"set `languages` to one of the file's pairs: {others}", path)
    if len(kept) < len(rows):
        log.info("%d row(s) in other languages are left out: %s", len(rows) - len(kept), others)
    return kept
