"""The translated messages of one gettext catalog, as text (.po) or compiled (.mo)."""

import re
import struct
from collections.abc import Iterator

from babel.messages import pofile

from mtdisparity.errors import InputError
from mtdisparity.io.encodings import decode_chunks
from mtdisparity.io.lines import ODD_SPACES

CHARSET = re.compile(rb"Content-Type:[^\n]*charset=([\w.-]+)", re.IGNORECASE)
MO_BYTE_ORDERS = {b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"}
# A keyword with its string, or a string that continues one. Babel would accept a missing quote.
PO_LINE = re.compile(r'(?:(?:msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?) *)?"(?:[^"\\]|\\.)*"')
# Babel refuses a header with an odd date or a template's `nplurals=INTEGER`. Neither matters to the text.
PO_HEADER = re.compile(r'^msgid ""\nmsgstr ".*(?:\n".*)*', re.MULTILINE)
NEUTRAL_HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=9; plural=0;"'

# Context, message id and translation. Of a plural, the first form.
Entries = Iterator[tuple[str, str, str]]


def read_entries(content: bytes, name: str, encoding: str = "utf-8") -> Entries:
    """Fuzzy and obsolete entries are left out. The header's charset holds unless `encoding` is another."""
    declared = CHARSET.search(content)
    if encoding == "utf-8" and declared and declared[1] != b"CHARSET":
        encoding = declared[1].decode()
    return (_read_mo if content[:4] in MO_BYTE_ORDERS else _read_po)(content, name, encoding)


def _read_po(content: bytes, name: str, encoding: str) -> Entries:
    text = "".join(decode_chunks(iter([content]), encoding, name))
    for space in ODD_SPACES:
        text = text.replace(space, " ")
    lines = [line.strip() for line in text.split("\n")]
    for number, line in enumerate(lines, 1):
        if line and not line.startswith("#") and not PO_LINE.fullmatch(line):
            raise InputError("not a line of a gettext catalog; look for a missing quote", name, number)
    text = PO_HEADER.sub(lambda header: NEUTRAL_HEADER + "\n" * (header[0].count("\n") - 1), "\n".join(lines))
    try:
        catalog = pofile.read_po(text.split("\n"), ignore_obsolete=True, abort_invalid=True)
    except pofile.PoFileError as error:
        message = "the entry is malformed; `msgfmt --check` shows how"
        raise InputError(message, name, error.lineno + 1) from None
    except ValueError as error:
        raise InputError(f"the catalog's header is malformed ({error}); mend that field", name) from None
    for entry in catalog:
        if not entry.fuzzy:
            key, text = (
                part if isinstance(part, str) else (part or [""])[0] for part in (entry.id, entry.string)
            )
            yield entry.context or "", key, text


def _read_mo(content: bytes, name: str, encoding: str) -> Entries:
    """Read by hand, since Babel and the standard library both refuse a careless header."""
    order = MO_BYTE_ORDERS[content[:4]]

    def first_form(table: int, index: int) -> str:
        length, offset = struct.unpack_from(f"{order}2I", content, table + 8 * index)
        return struct.unpack_from(f"{length}s", content, offset)[0].partition(b"\0")[0].decode(encoding)

    try:
        count, ids, translations = struct.unpack_from(f"{order}3I", content, 8)
        for index in range(count):
            context, _, key = first_form(ids, index).rpartition("\x04")
            if key:
                yield context, key, first_form(translations, index)
    except struct.error:
        raise InputError("the compiled catalog is damaged; give the .po file instead", name) from None
    except (UnicodeDecodeError, LookupError):
        raise InputError(f"cannot read the catalog as {encoding}; set `encoding` to its own", name) from None
