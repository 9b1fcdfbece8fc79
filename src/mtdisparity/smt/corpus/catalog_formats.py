"""The translated messages of one gettext catalog, as text (.po) or compiled (.mo)."""

import gettext
import re
import struct
from collections.abc import Iterator

from mtdisparity.errors import InputError
from mtdisparity.io.encodings import BYTE_ORDER_MARKS, decode_chunks
from mtdisparity.io.lines import ODD_SPACES
from mtdisparity.smt.corpus.po_syntax import parse_po

CHARSET = re.compile(rb"Content-Type:[^\n]*charset=([\w.-]+)", re.IGNORECASE)
MO_BYTE_ORDERS = {b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"}
PLURAL_RULE = re.compile(r"Plural-Forms:.*\bplural *=([^;\n]+)", re.IGNORECASE)

Entries = Iterator[tuple[str, str, list[str]]]
"""Context, message id, and the translation's forms."""


def read_entries(content: bytes, name: str, encoding: str = "utf-8") -> Iterator[tuple[str, str, str]]:
    """Context, message id and translation; of a plural, the form for one.

    Fuzzy and obsolete entries are left out. The header's charset holds unless `encoding` is another.
    """
    declared = CHARSET.search(content)
    if encoding == "utf-8" and declared and declared[1] != b"CHARSET":
        encoding = declared[1].decode()
    singular = 0
    for context, key, forms in (_read_mo if content[:4] in MO_BYTE_ORDERS else _read_po)(
        content, name, encoding
    ):
        if key:
            yield context, key, forms[singular if singular < len(forms) else 0]
        elif not context:
            singular = _form_for_one(forms[0])


def _form_for_one(header: str) -> int:
    """Not always the first: Arabic starts with the form for zero."""
    rule = PLURAL_RULE.search(header)
    try:
        return max(0, gettext.c2py(rule[1])(1)) if rule else 0
    except (ValueError, ZeroDivisionError):  # Such as a template's `plural=EXPRESSION`.
        return 0


def _read_po(content: bytes, name: str, encoding: str) -> Entries:
    text = "".join(decode_chunks(iter([content]), encoding, name))
    for space in ODD_SPACES:
        text = text.replace(space, " ")
    # Escaped bytes are never UTF-16 or UTF-32, even if an editor has saved the file so.
    is_unicode = content.startswith(tuple(BYTE_ORDER_MARKS)) or encoding.lower().startswith("utf")
    return parse_po(text, name, "utf-8" if is_unicode else encoding)


def _read_mo(content: bytes, name: str, encoding: str) -> Entries:
    """Read by hand, since Babel and the standard library both refuse a careless header."""
    order = MO_BYTE_ORDERS[content[:4]]

    def forms(table: int, index: int) -> list[str]:
        length, offset = struct.unpack_from(f"{order}2I", content, table + 8 * index)
        return struct.unpack_from(f"{length}s", content, offset)[0].decode(encoding).split("\0")

    try:
        count, ids, translations = struct.unpack_from(f"{order}3I", content, 8)
        for index in range(count):
            context, _, key = forms(ids, index)[0].rpartition("\x04")
            yield context, key, forms(translations, index)
    except struct.error:
        raise InputError("the compiled catalog is damaged; give the .po file instead", name) from None
    except (UnicodeDecodeError, LookupError):
        raise InputError(f"cannot read the catalog as {encoding}; set `encoding` to its own", name) from None
