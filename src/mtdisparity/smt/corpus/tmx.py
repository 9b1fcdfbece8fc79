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
from mtdisparity.text.languages import match_language, refuse_mixed_regions

logger = logging.getLogger(__name__)

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
# These hold the formatting codes of the original document, not text.
NATIVE_CODE = {"bpt", "ept", "it", "ph", "ut"}
# Some of them stand for a gap between words: by their type (line, column or page break), or by their code.
BREAK_TYPE = re.compile(r"(x-)?(lb|cb|pb|br|tab|nbsp|line-?break)", re.IGNORECASE)
BREAK_CODE = re.compile(
    r"</?(\w+:)?(br|cr|tab|line-break|p|li|td|div)(?![\w:-])|^\{?\\(line|par|tab|n|r|t)\b|^(\s+|&nbsp;)$",
    re.IGNORECASE,
)
MAX_DEPTH = 100


def read_tmx(
    path: Path, source: str, target: str, encoding: str = "utf-8", used: dict[str, set[str]] | None = None
) -> Iterator[tuple[str, str]]:
    """The units that have both languages, in file order.

    `used` gathers the codes that stood for each language, over all the files of a corpus.
    """
    used = {} if used is None else used
    kept = skipped = 0
    languages: set[str] = set()
    without_segment: set[str] = set()
    for unit in _iter_units(path, encoding):
        texts: dict[str, str] = {}
        for variant in unit.iterfind("{*}tuv"):
            segment = variant.find("{*}seg")
            if code := variant.get(XML_LANG) or variant.get("lang"):
                (without_segment if segment is None else languages).add(code)
                if segment is not None:
                    texts.setdefault(code, normalize(_text(segment)))
        first, second = (match_language(wanted, texts, path) for wanted in (source, target))
        if first and second and first != second:
            for wanted, code in ((source, first), (target, second)):
                if code not in used.setdefault(wanted, set()):
                    used[wanted].add(code)
                    refuse_mixed_regions(wanted, used[wanted], path)
            kept += 1
            yield texts[first], texts[second]
        else:
            skipped += 1
    if not kept and without_segment - languages:
        codes = ", ".join(sorted(without_segment - languages))
        message = f"the variants (`tuv`) in {codes} have no `seg` element; TMX needs one around each text"
        raise InputError(message, path)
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
    parser: XMLPullParser[Element] = XMLPullParser(["start", "end"])
    skipped_lines = depth = 0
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
                depth += 1 if event[0] == "start" else -1
                if depth > MAX_DEPTH:
                    message = f"elements nest past the limit of {MAX_DEPTH} levels; export the TMX again"
                    raise InputError(message, path)
                if event[0] == "end" and isinstance(element, Element) and _name(element) == "tu":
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
        parts += [_gap(child) if _name(child) in NATIVE_CODE else _text(child), child.tail or ""]
    return "".join(parts)


def _gap(code: Element) -> str:
    return " " if BREAK_TYPE.fullmatch(code.get("type", "")) or BREAK_CODE.search(code.text or "") else ""


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
