"""Pairing two languages' translations in gettext catalogs: loose files, folders, wheels or zip archives."""

import io
import logging
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.files import read_whole, refuse_expansion
from mtdisparity.io.lines import normalize
from mtdisparity.text.bilingual.catalogs import read_entries
from mtdisparity.text.languages import match_language, refuse_mixed_regions
from mtdisparity.text.scripts import lacks_own_script

logger = logging.getLogger(__name__)

SUFFIXES = (".po", ".mo", ".po.gz")
LANGUAGE_HEADER = re.compile(rb'(?:^|["\n\0])Language: *([A-Za-z][\w@-]*)')

# (context, message id) -> translation
Messages = dict[tuple[str, str], str]


class CatalogFile(NamedTuple):
    name: str
    language: str
    domain: str
    """Its path without the language, which is the same for the catalogs that translate the same messages."""
    content: bytes


def read_gettext(
    paths: Sequence[Path], source: str, target: str, msgid_language: str = "en", encoding: str = "utf-8"
) -> Iterator[tuple[str, str]]:
    """Join on domain, context and message id, leaving out fuzzy, obsolete and untranslated entries.

    The language of the message ids needs no catalogs. Of a plural, the form for one is used.
    """
    files = [file for path in paths for file in _find_catalogs(path)]
    sides = [_choose(files, language, msgid_language) for language in (source, target)]
    if not any(sides):
        raise InputError(
            f"both {source} and {target} are the language of the message ids; choose two languages"
        )
    if all(len(side) == 1 for side in sides):  # Two lone catalogs belong together, whatever their names.
        sides = [{"": next(iter(side.values()))} for side in sides]
    count = copied = 0
    for domain in sides[0] or sides[1]:
        if any(side and domain not in side for side in sides):
            continue
        first, second = (_read_domain(side[domain], encoding) if side else None for side in sides)
        for key in first or second or ():
            pair = [normalize(key[1]) if side is None else side.get(key) for side in (first, second)]
            if not (pair[0] and pair[1]):
                continue
            if lacks_own_script(pair[0], source) or lacks_own_script(pair[1], target):
                copied += 1
            else:
                count += 1
                yield pair[0], pair[1]
    if copied:
        logger.info("%d pairs left out as untranslated: a side has nothing in its own script", copied)
    if not count:
        raise InputError(
            f"no message is translated in both {source} and {target}; the paths of one domain's catalogs "
            "must differ in the language alone, as in locale/ko/LC_MESSAGES/app.po or po/ko.po"
        )


def _choose(files: Sequence[CatalogFile], language: str, msgid_language: str) -> dict[str, list[CatalogFile]]:
    """One language's catalogs by domain; none for the language of the message ids."""
    if language.lower() == msgid_language.lower():
        return {}
    by_domain: dict[str, list[CatalogFile]] = defaultdict(list)
    for file in files:
        by_domain[file.domain].append(file)
    chosen = {}
    for domain, candidates in by_domain.items():
        if code := match_language(language, {file.language for file in candidates}, candidates[0].name):
            chosen[domain] = [file for file in candidates if file.language == code]
    if not chosen:
        found = ", ".join(sorted({file.language for file in files}))
        raise InputError(f"there is no gettext catalog for {language}; the languages found are: {found}")
    refuse_mixed_regions(language, {catalogs[0].language for catalogs in chosen.values()})
    return chosen


def _find_catalogs(path: Path) -> Iterator[CatalogFile]:
    if path.is_dir():
        found = {file.relative_to(path).as_posix(): file for file in path.rglob("*") if file.is_file()}
        for member in _catalog_names(list(found), path):
            yield _identify(
                str(found[member]), found[member].absolute().as_posix(), read_whole(found[member])
            )
        return
    content = read_whole(path)
    if not content.startswith(b"PK"):
        yield _identify(str(path), path.absolute().as_posix(), content)
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = _catalog_names(archive.namelist(), path)
            refuse_expansion(sum(archive.getinfo(member).file_size for member in members), len(content), path)
            for member in members:
                yield _identify(f"{path}/{member}", member, archive.read(member))
    except (zipfile.BadZipFile, zlib.error):
        raise InputError("the archive is truncated or damaged; fetch it again", path) from None


def _catalog_names(names: Sequence[str], container: Path) -> list[str]:
    """Catalogs in a fixed order, without compiled copies of sources, or the ._ files that a Mac adds."""
    catalogs = {name for name in names if name.endswith(SUFFIXES) and "/._" not in f"/{name}"}
    if not catalogs:
        raise InputError("there are no .po or .mo files in it; is the corpus format right?", container)
    return sorted(name for name in catalogs if not (name.endswith(".mo") and f"{name[:-3]}.po" in catalogs))


def _identify(name: str, location: str, content: bytes) -> CatalogFile:
    parts = list(PurePosixPath(location.removesuffix(".gz")).with_suffix("").parts)
    header = LANGUAGE_HEADER.search(content[:20_000])
    if len(parts) >= 3 and parts[-2] == "LC_MESSAGES":
        language = parts.pop(-3)
        return CatalogFile(name, language, "/".join(parts), content)
    words = re.split("([/.])", "/".join(parts))
    language = header[1].decode() if header else words[-1]
    for index in reversed(range(len(words))):
        if match_language(language, [words[index]]):
            words[index] = ""
            break
    return CatalogFile(name, language, "".join(words), content)


def _read_domain(files: Sequence[CatalogFile], encoding: str) -> Messages:
    messages: Messages = {}
    for file in files:
        for context, key, text in read_entries(file.content, file.name, encoding):
            if key and (text := normalize(text)):
                messages.setdefault((context, key), text)
    return messages
