"""What XLIFF and TMX share: parsing XML as people save it, and writing inline codes as text."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from mtdisparity.errors import InputError
from mtdisparity.io.encodings import iter_text
from mtdisparity.io.files import open_binary
from mtdisparity.io.lines import ODD_SPACES

MAX_DEPTH = 100
DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
NATIVE_CODE = {"bpt", "ept", "it", "ph", "ut"}
"""The elements that hold a formatting code of the original document, and no text."""
_OPENING, _CLOSING, _PAIRED = {"bpt", "bx", "sc"}, {"ept", "ex", "ec"}, {"g", "pc"}
_FAMILIAR_CODE = re.compile(r"(</?[A-Za-z][^<>]*>)+|\$?\{\{? ?[\w.]+ ?\}\}?|%[\w$().#+-]*[A-Za-z@]")


def iter_elements(path: Path, encoding: str, name: str) -> Iterator[Element]:
    """Stream the elements of this name, in any namespace. Each is emptied once the next is asked for."""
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
                    message = f"elements nest past the limit of {MAX_DEPTH} levels; export the file again"
                    raise InputError(message, path)
                if event[0] == "end" and isinstance(element, Element) and name_of(element) == name:
                    yield element
                    element.clear()
        parser.close()
    except ParseError as error:
        cause = str(error).partition(": line")[0].removeprefix("not well-formed (").removesuffix(")")
        line = skipped_lines + error.position[0]
        raise InputError(f"not well-formed XML: {cause}; export the file again", path, line) from None


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def text_of(element: Element | None, write_child: Callable[[Element], str] | None = None) -> str:
    """The text of a segment. By default its inline codes become tags and placeholders."""
    if element is None:
        return ""
    write = write_child or _inline
    return (element.text or "") + "".join(write(child) + (child.tail or "") for child in element)


def _inline(element: Element) -> str:
    """A code such as `%s` or `<b>` stays as it is. Any other is named by its id: `{1}` or `<g1>...</g1>`."""
    name = name_of(element)
    if name == "cp":  # A character that XML forbids.
        return " "
    if name not in NATIVE_CODE | _OPENING | _CLOSING | _PAIRED | {"x"}:
        return text_of(element)  # An annotation, or highlighted text.
    if name in NATIVE_CODE and _FAMILIAR_CODE.fullmatch(code := "".join(element.itertext()).strip()):
        return code
    ids = (element.get(key) for key in ("startRef", "rid", "id", "i", "x"))
    label = re.sub(r"\W", "_", next(filter(None, ids), name))
    if name in _PAIRED:
        return f"<g{label}>{text_of(element)}</g{label}>"
    return f"<g{label}>" if name in _OPENING else f"</g{label}>" if name in _CLOSING else f"{{{label}}}"
