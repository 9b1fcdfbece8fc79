"""The units of a translation memory in TMX."""

from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from mtdisparity.errors import InputError
from mtdisparity.text.bilingual.markup import iter_elements, text_of
from mtdisparity.text.bilingual.units import Unit
from mtdisparity.text.languages import match_language

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def variants_of(unit: Element, write: Callable[[Element], str] = text_of) -> dict[str, str | None]:
    """The first text in each language of a `tu`, or None where a variant lacks its `seg`."""
    texts: dict[str, str | None] = {}
    for variant in unit.iterfind("{*}tuv"):
        if (code := variant.get(XML_LANG) or variant.get("lang")) and texts.get(code) is None:
            segment = variant.find("{*}seg")
            texts[code] = None if segment is None else write(segment)
    return texts


def read_memory(path: Path, encoding: str, language: str | None) -> Iterator[Unit]:
    """The source is the header's `srclang`, or else the first language. The target is the only other one."""
    declared = next((header.get("srclang") for header in iter_elements(path, encoding, "header")), None)
    units = [
        (unit.get("tuid", ""), {code.lower(): text or "" for code, text in variants_of(unit).items()})
        for unit in iter_elements(path, encoding, "tu")
    ]
    codes = list(dict.fromkeys(code for _, texts in units for code in texts))
    if not codes:
        return
    wanted = match_language(language, codes, path) if language else None
    others = [code for code in codes if code != wanted] or codes
    source = (declared and match_language(declared, others, path)) or others[0]
    targets = [wanted] if language else [code for code in codes if code != source]
    if len(targets) != 1 or not (target := targets[0]):
        fix = "name that of the translations with --language, or as FILE:LANGUAGE"
        raise InputError(f"its languages are {', '.join(codes)}; {fix}", path)
    for name, texts in units:
        if source in texts:
            yield Unit(name, texts[source], texts.get(target, ""))
