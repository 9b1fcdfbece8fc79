"""Reading translation memories in TMX."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from mtdisparity.errors import InputError
from mtdisparity.io.encodings import iter_text
from mtdisparity.io.files import open_binary
from mtdisparity.io.lines import ODD_SPACES, normalize
from mtdisparity.text.languages import match_language

logger = logging.getLogger(__name__)

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
# These hold the formatting codes of the original document, not text.
NATIVE_CODE = {"bpt", "ept", "it", "ph", "ut"}


def read_tmx(path: Path, source: str, target: str, encoding: str = "utf-8") -> Iterator[tuple[str, str]]:
    """The units that have both languages, in file order."""
    kept = skipped = 0
    languages: set[str] = set()
    for unit in _iter_units(path, encoding):
        texts: dict[str, str] = {}
        for variant in unit.iterfind("{*}tuv"):
            segment = variant.find("{*}seg")
            code = variant.get(XML_LANG) or variant.get("lang")
            if code and segment is not None:
                texts.setdefault(code, normalize(_text(segment)))
        languages.update(texts)
        first, second = (match_language(wanted, texts, path) for wanted in (source, target))
        if first and second and first != second:
            kept += 1
            yield texts[first], texts[second]
        else:
            skipped += 1
    if not kept:
        found = ", ".join(sorted(languages)) or "none"
        raise InputError(
            f"no translation unit has both {source} and {target}; its languages are: {found}", path
        )
    logger.info("%s: %d units read, %d without both languages left out", path, kept, skipped)


def _iter_units(path: Path, encoding: str) -> Iterator[Element]:
    # The XML parser knows no multi-byte encoding but Unicode's, so it is given decoded text.
    with open_binary(path) as stream:
        declared = DECLARED_ENCODING.match(stream.read(200))
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says: an editor saved it again.
    if encoding == "utf-8" and declared and not declared[1].lower().startswith(b"utf"):
        encoding = declared[1].decode()
    parser: XMLPullParser[Element] = XMLPullParser(["end"])
    skipped_lines = 0
    try:
        for index, piece in enumerate(iter_text(path, encoding)):
            for space in ODD_SPACES:  # XML forbids some of them.
                piece = piece.replace(space, " ")
            if index == 0:  # Nothing may stand before the declaration.
                skipped_lines = piece.count("\n") - piece.lstrip().count("\n")
                piece = piece.lstrip()
            parser.feed(piece)
            for event in parser.read_events():
                element = event[-1]
                if isinstance(element, Element) and _name(element) == "tu":
                    yield element
                    element.clear()
        parser.close()
    except ParseError as error:
        cause = str(error).partition(": line")[0].removeprefix("not well-formed (").removesuffix(")")
        line = skipped_lines + error.position[0]
        raise InputError(f"not well-formed XML: {cause}; export the TMX again", path, line) from None


def _text(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        parts += ["" if _name(child) in NATIVE_CODE else _text(child), child.tail or ""]
    return "".join(parts)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
