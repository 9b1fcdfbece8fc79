"""The units of an XLIFF file: each `trans-unit` of version 1, or each `segment` of version 2."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from mtdisparity.text.bilingual.markup import iter_elements, name_of, text_of
from mtdisparity.text.bilingual.units import Unit


def read_xliff(path: Path, encoding: str) -> Iterator[Unit]:
    for root in iter_elements(path, encoding, "xliff"):
        files = root.findall("{*}file")
        for file in files:
            # Ids are unique only within a `file`. A lone one is often named after the system's own copy.
            prefix = f"{file.get('id') or file.get('original')}/" if len(files) > 1 else ""
            yield from _units_in(file, prefix, is_translated=True)


def _units_in(parent: Element, prefix: str, is_translated: bool) -> Iterator[Unit]:
    """Groups pass `translate="no"` down. Suggestions, notes and ignorable text are no units."""
    is_translated = {"yes": True, "no": False}.get(parent.get("translate", ""), is_translated)
    name, own_id = name_of(parent), prefix + parent.get("id", "")
    if name in ("file", "body", "group"):
        for child in parent:
            yield from _units_in(child, prefix, is_translated)
    elif name == "trans-unit" and is_translated and parent.get("restype") != "x-gettext-domain-header":
        yield _unit(own_id, parent)
    elif name == "unit" and is_translated:
        for number, segment in enumerate(parent.iterfind("{*}segment"), 1):
            yield _unit(own_id if number == 1 else f"{own_id}/{number}", segment)


def _unit(name: str, element: Element) -> Unit:
    return Unit(name, text_of(element.find("{*}source")), text_of(element.find("{*}target")))
