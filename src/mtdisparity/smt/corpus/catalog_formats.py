"""The translated messages of one gettext catalog, as text (.po) or compiled (.mo)."""

import gettext
import re
import struct
from collections.abc import Iterator

import polib

from mtdisparity.errors import InputError
from mtdisparity.io.encodings import decode_chunks
from mtdisparity.io.lines import ODD_SPACES

CHARSET = re.compile(rb"Content-Type:[^\n]*charset=([\w.-]+)", re.IGNORECASE)
MO_MAGIC = (b"\xde\x12\x04\x95", b"\x95\x04\x12\xde")
PLURAL_RULE = re.compile(r"\bplural *=([^;\n]+)")
# polib would misread a line of any other form in silence: one with an open quote, or an escape such as \303.
PO_LINE = re.compile(r'(#.*|(msg\w+(\[\d\])? +)?"([^"\\]|\\[^0-7xa])*+")?')


def read_entries(content: bytes, name: str, encoding: str = "utf-8") -> Iterator[tuple[str, str, str]]:
    """Context, message id and translation; of a plural, the form for one.

    Fuzzy and obsolete entries are left out. The header's charset holds unless `encoding` is another.
    """
    declared = CHARSET.search(content)
    if encoding == "utf-8" and declared and declared[1] != b"CHARSET":
        encoding = declared[1].decode()
    catalog = (_read_mo if content.startswith(MO_MAGIC) else _read_po)(content, name, encoding)
    singular = _form_for_one(catalog.metadata.get("Plural-Forms", ""))
    for entry in catalog:
        if not (entry.obsolete or "fuzzy" in entry.flags):
            forms = entry.msgstr_plural
            yield entry.msgctxt or "", entry.msgid, forms.get(singular, forms.get(0, entry.msgstr))


def _form_for_one(plural_forms: str) -> int:
    """The index of the plural form for one. It is not always 0: Arabic starts with the form for zero."""
    rule = PLURAL_RULE.search(plural_forms)
    try:
        return gettext.c2py(rule[1])(1) if rule else 0
    except (ValueError, ZeroDivisionError):  # Such as a template's `plural=EXPRESSION`.
        return 0


def _read_po(content: bytes, name: str, encoding: str) -> polib.POFile:
    text = "".join(decode_chunks([content], encoding, name))
    for space in ODD_SPACES:
        text = text.replace(space, " ")
    fix = "look for a missing quote, or rewrite the file with gettext's `msgcat`"
    for number, line in enumerate(text.split("\n"), 1):
        if not PO_LINE.fullmatch(line.strip()):
            raise InputError(f"cannot read this line of the catalog; {fix}", name, number)
    try:
        return polib.pofile(f"{text}\n", encoding="utf-8")  # With a line feed, it is never taken for a path.
    except OSError as error:
        raise InputError(f"{error}; {fix}", name) from None


def _read_mo(content: bytes, name: str, encoding: str) -> polib.MOFile:
    damaged = InputError("the compiled catalog is damaged; give the .po file instead", name)
    if not content.endswith(b"\0"):  # polib would read a file that is cut short as far as it goes.
        raise damaged
    try:
        return polib.mofile(content, encoding=encoding)
    except (OSError, struct.error):
        raise damaged from None
    except (UnicodeDecodeError, LookupError):
        raise InputError(f"cannot read the catalog as {encoding}; set `encoding` to its own", name) from None
