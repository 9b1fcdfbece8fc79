"""A campaign in long tables: a row for each system and segment, with its texts, its rating, or both."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.columns import Columns
from mtdisparity.io.documents import Documents
from mtdisparity.io.lines import MAX_LINE_LENGTH, normalize
from mtdisparity.io.tables import Row, Sheet, read_sheet
from mtdisparity.judgments.importers.base import Found, RatingSource
from mtdisparity.judgments.importers.rating_table import HEADINGS, RatingTable
from mtdisparity.judgments.ratings import SOURCE, Rating
from mtdisparity.options import option
from mtdisparity.study.campaigns.base import AS_IN_JUDGMENTS, HUMAN_TRANSLATION, PAIR, Campaign, TestSet
from mtdisparity.study.campaigns.paragraphs import locate_paragraph, split_like, split_paragraphs

_HEADINGS = HEADINGS | {
    "reference": ("reference", "ref"),
    "domain": ("domain",),
    "pair": ("langpair", "lp", "language_pair"),
}
_SOURCE = ""
"""The source's name among the texts, which no system can have."""


class Place(NamedTuple):
    """Which segment a row is about."""

    document: str
    segment: str


class _Entry(NamedTuple):
    path: Path
    row: Row
    cells: dict[str, str]
    """By role."""

    @property
    def system(self) -> str:
        return normalize(self.cells["system"])

    @property
    def place(self) -> Place:
        return Place(normalize(self.cells["document"]), self.cells["segment"].removesuffix(".0"))


@dataclass(frozen=True, kw_only=True)
class LongTable(Campaign):
    """A file with no output in any row gives only ratings."""

    columns: Mapping[str, str] = option(AS_IN_JUDGMENTS, dict)
    pair: str = option(PAIR, "")
    paragraphs: bool = option("`table`: each row is a whole document, to be split at its empty lines.", False)
    only_judged: bool = option("`table`: keep only the segments and the systems that have ratings.", False)
    protocol: str = option(AS_IN_JUDGMENTS, "")
    lower_is_better: bool | None = option(AS_IN_JUDGMENTS, None)
    encoding: str = option(AS_IN_JUDGMENTS, "utf-8")

    def __post_init__(self) -> None:
        Columns(_HEADINGS, self.columns)

    def names(self) -> tuple[Collection[str], Collection[str]]:
        names = self._translations.keys()
        human = set(filter(HUMAN_TRANSLATION.fullmatch, names))
        rated = {entry.system for entry in self._rated}
        return (names & rated if self.only_judged else names) - human, human

    def test_set(self) -> TestSet:
        texts = {
            name: [normalize(self._translations[name][place]) for place in self.places]
            for name in (*self.all_references, *self.chosen)
        }
        source = [normalize(self._sources[place]) for place in self.places]
        names = [place.document for place in self.places]
        domains = [self._domains[place] for place in self.places]
        documents = Documents(*(column if all(column) else [""] * len(names) for column in (domains, names)))
        return TestSet(source if any(source) else [], texts, documents if any(map(any, documents)) else None)

    def ratings(self) -> RatingSource:
        paths = list(dict.fromkeys(entry.path for entry in self._rated))
        return _Ratings(paths, extra_systems=self.unscored_references, campaign=self)

    def warnings(self) -> list[str]:
        warnings = self.lacking_segments(len(self._wanted) - len(self.places), self._translations)
        used = {place.document for place in self.places}
        for name in (*self.all_references, *self.chosen):
            if uneven := [document for document in self._split[1][name] if document in used]:
                cause = (
                    f"{name} has another number of paragraphs than the source in {len(uneven)} document(s)"
                )
                effect = "Those that it lacks are taken as empty, and further ones are joined to the last"
                warnings.append(f"{cause}, such as {uneven[0]}. {effect}.")
        return warnings

    @cached_property
    def places(self) -> list[Place]:
        """The segments for which every chosen system and reference has a row."""
        texts = [self._translations[name] for name in (*self.all_references, *self.chosen)]
        shared = [place for place in self._wanted if all(place in text for text in texts)]
        if not shared:
            raise self.error("no segment has a text of every system and reference; list fewer in `systems`")
        return shared

    def read_ratings(self, names: Collection[str]) -> Iterator[Found[Rating]]:
        """Through the reader of any table of ratings, once each row has its line's number."""
        lines = {place: line for line, place in enumerate(self.places, 1)}
        rows = defaultdict(list)
        for entry in self._rated:
            if entry.system in names and (line := lines.get(self._rated_place(entry))):
                kept = {role: entry.cells[role] for role in ("system", "score", "judge", "source", "output")}
                further = {key: entry.row.cells.get(key, "") for key in ("annotations", "judge_kind")}
                rows[entry.path].append(Row(entry.row.line, kept | further | {"segment": str(line)}))
        for path, rated in rows.items():
            sheet = Sheet({key: key for key in rated[0].cells}, rated)
            table = RatingTable([path], sheet, protocol=self.protocol, lower_is_better=self.lower_is_better)
            yield from map(self._with_spans_placed, table.read(names, ""))

    def _with_spans_placed(self, found: Found[Rating]) -> Found[Rating]:
        rating = found.judgment
        place = self.places[rating.segment - 1]
        texts = self._sources[place], self._translations.get(rating.system, {}).get(place, "")
        spans = tuple(span.after_normalizing(texts[span.side != SOURCE]) for span in rating.spans)
        return found._replace(judgment=rating._replace(spans=spans))

    @cached_property
    def _tables(self) -> list[list[_Entry]]:
        columns = Columns(_HEADINGS, self.columns)
        tables = []
        for path in self.files.values():
            # A file of ratings may lack the columns that are named for the texts.
            sheet = read_sheet(path, [columns.named.get("system", "system")], self.encoding, quoting="auto")
            keys = columns.find(sheet, path)
            if not (keys["segment"] or keys["document"]):
                raise InputError("there is no column `segment` or `document`; name one in `columns`", path)
            entries = [
                _Entry(path, row, {role: row.cells.get(key, "") for role, key in keys.items()})
                for row in sheet.rows
            ]
            pairs = sorted({entry.cells["pair"] for entry in entries})
            if keys["pair"] and (self.pair not in pairs if self.pair else len(pairs) > 1):
                raise InputError(f"set `pair` to one of the file's: {', '.join(pairs[:30])}", path)
            tables.append(
                [entry for entry in entries if not self.pair or entry.cells["pair"] in ("", self.pair)]
            )
        return tables

    @cached_property
    def _written(self) -> list[_Entry]:
        tables = [table for table in self._tables if any(entry.cells["output"] for entry in table)]
        if not tables:
            raise self.error("no row has a translation; name its column in `columns`, as {output: HEADING}")
        return [entry for table in tables for entry in table]

    @cached_property
    def _rated(self) -> list[_Entry]:
        return [entry for table in self._tables for entry in table if entry.cells["score"]]

    @cached_property
    def _split(self) -> tuple[dict[str, dict[Place, str]], dict[str, list[str]]]:
        """Each text by its name and place, and the documents in which its paragraphs are not the source's."""
        texts: dict[str, dict[Place, str]] = defaultdict(dict)
        uneven: dict[str, list[str]] = defaultdict(list)
        for entry in self._written:
            roles = {entry.system: "output", _SOURCE: "source", self._reference_name: "reference"}
            for name, role in roles.items():
                parts = {entry.place: entry.cells[role]}
                if self.paragraphs:
                    parts, fits = self._paragraphs(entry, role)
                    if not fits and (document := next(iter(parts)).document) not in uneven[name]:
                        uneven[name].append(document)
                for place, text in parts.items():
                    _store(texts[name], place, text, role, entry)
        absent = [
            name for name in filter(HUMAN_TRANSLATION.fullmatch, texts) if not any(texts[name].values())
        ]
        return {name: text for name, text in texts.items() if name not in absent}, uneven

    def _paragraphs(self, entry: _Entry, role: str) -> tuple[dict[Place, str], bool]:
        if not entry.cells["source"]:
            message = "`paragraphs` needs each document's source; add the column, or name it in `columns`"
            raise InputError(message, entry.path, entry.row.line)
        paragraphs, fits = split_like(entry.cells[role], len(split_paragraphs(entry.cells["source"])))
        document = entry.place.document or entry.place.segment
        return {Place(document, str(number)): text for number, text in enumerate(paragraphs, 1)}, fits

    @cached_property
    def _translations(self) -> dict[str, dict[Place, str]]:
        return {name: text for name, text in self._split[0].items() if name != _SOURCE}

    @property
    def _sources(self) -> dict[Place, str]:
        return self._split[0][_SOURCE]

    @cached_property
    def _domains(self) -> dict[Place, str]:
        def whole(place: Place) -> object:
            return (place.document or place.segment) if self.paragraphs else place

        domains = {whole(entry.place): normalize(entry.cells["domain"]) for entry in self._written}
        return {place: domains[whole(place)] for place in self._sources}

    @cached_property
    def _reference_name(self) -> str:
        """Where one human translation is rated but has no rows of text, it is the column of references."""
        written = {entry.system for entry in self._written if entry.cells["output"]}
        rated = {entry.system for entry in self._rated if HUMAN_TRANSLATION.fullmatch(entry.system)} - written
        return rated.pop() if len(rated) == 1 else "reference-1" if "reference" in written else "reference"

    @cached_property
    def _wanted(self) -> list[Place]:
        """In the order of their numbers if these count through, and else by document."""
        places = list(self._sources)
        if all(place.segment.isdecimal() for place in places):
            firsts = {name: index for index, name in enumerate(dict.fromkeys(p.document for p in places))}
            within = len({place.segment for place in places}) < len(places)
            places.sort(key=lambda place: (firsts[place.document] if within else 0, int(place.segment)))
        judged = set(map(self._rated_place, self._rated))
        if self.only_judged and not judged:
            raise self.error(
                "no row has a `score`; add the file of ratings to `path`, or remove `only_judged`"
            )
        return [place for place in places if place in judged or not self.only_judged]

    def _rated_place(self, entry: _Entry) -> Place:
        place = entry.place
        if self.paragraphs and (located := locate_paragraph(place.document)):
            place = Place(located[0], str(located[1]))
        if place not in self._sources:
            place = self._by_number.get(place.segment, place)
        if place not in self._sources:
            cause = f"no row has the texts of segment {' of '.join(filter(None, reversed(entry.place)))}"
            raise InputError(
                f"{cause}; name segments and documents alike in every file", entry.path, entry.row.line
            )
        return place

    @cached_property
    def _by_number(self) -> dict[str, Place]:
        """Numbers that count through the test set tell a segment without its document."""
        uses = Counter(place.segment for place in self._sources)
        return {place.segment: place for place in self._sources} if max(uses.values()) == 1 else {}


def _store(texts: dict[Place, str], place: Place, text: str, role: str, entry: _Entry) -> None:
    """Rows repeat the source and the reference, and an output too if each rating has a row."""
    if not entry.system:
        raise InputError("the system is empty; fill it in on every row", entry.path, entry.row.line)
    if len(text) > MAX_LINE_LENGTH:
        message = (
            f"the {role} is past the limit of {MAX_LINE_LENGTH:,} characters; split it, or set `paragraphs`"
        )
        raise InputError(message, entry.path, entry.row.line)
    earlier = texts[place] = texts.get(place) or text
    if text and text != earlier and normalize(text) != normalize(earlier):
        cause = f"an earlier row has another {role} for this segment"
        fix = "correct one, or name the columns that tell segments apart in `columns`"
        raise InputError(f"{cause}; {fix}", entry.path, entry.row.line)


@dataclass(frozen=True, kw_only=True)
class _Ratings(RatingSource):
    campaign: LongTable

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Rating]]:
        return self.campaign.read_ratings({*systems, *self.extra_systems})
