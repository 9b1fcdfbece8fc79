"""The translated messages of one gettext catalog, as text (.po) or compiled (.mo)."""

import gettext
import re
import struct
from collections.abc import Iterator
from pathlib import Path

import polib

from mtdisparity.errors import InputError
from mtdisparity.io.encodings import decode_chunks
from mtdisparity.io.files import read_whole
from mtdisparity.io.lines import ODD_SPACES
from mtdisparity.text.bilingual.units import Unit

CHARSET = re.compile(rb"Content-Type:[^\n]*charset=([\w.-]+)", re.IGNORECASE)
MO_MAGIC = (b"\xde\x12\x04\x95", b"\x95\x04\x12\xde")
PLURAL_RULE = re.compile(r"\bplural *=([^;\n]+)")
FIX = "look for a missing quote, or rewrite the file with gettext's `msgcat`"
PO_LINE = re.compile(r'(msg[a-z_]+ *(?:\[\d\])?)?((?: *"(?:[^"\\]|\\.)*+")*) *(?:#.*)?')
PO_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
ESCAPE = re.compile(r"(?:\\[0-7]{1,3}|\\x[0-9a-fA-F]{1,2}|\0)+|\\.")
STRING_END = "\0"
"""Ends an escape where two strings meet. The text has none of its own, since NUL is read as a space."""


def read_entries(content: bytes, name: str, encoding: str = "utf-8") -> Iterator[tuple[str, str, str]]:
    """Context, message id and translation; of a plural, the form for one. Fuzzy entries are left out."""
    entries, singular = _parse(content, name, encoding)
    for entry in entries:
        if "fuzzy" not in entry.flags:
            forms = entry.msgstr_plural
            yield entry.msgctxt or "", entry.msgid, forms.get(singular, forms.get(0, entry.msgstr))


def read_catalog(path: Path, encoding: str) -> Iterator[Unit]:
    """A unit for each entry, and for each form of a plural."""
    entries, singular = _parse(read_whole(path), str(path), encoding)
    for entry in entries:
        name = f"{entry.msgctxt}|{entry.msgid}" if entry.msgctxt else entry.msgid
        forms, is_fuzzy = entry.msgstr_plural, "fuzzy" in entry.flags
        if not forms:
            yield Unit(name, entry.msgid, entry.msgstr, is_fuzzy)
        for index, form in sorted(forms.items()):
            source = entry.msgid if index == singular and len(forms) > 1 else entry.msgid_plural
            yield Unit(f"{name}[{index}]", source, form, is_fuzzy)


def _parse(content: bytes, name: str, encoding: str) -> tuple[list[polib.POEntry], int]:
    """The entries but the obsolete ones, and the index of the form for one.

    The header's charset holds unless `encoding` is another.
    """
    declared = CHARSET.search(content)
    if encoding == "utf-8" and declared and declared[1] != b"CHARSET":
        encoding = declared[1].decode()
    catalog = (_read_mo if content.startswith(MO_MAGIC) else _read_po)(content, name, encoding)
    entries = [entry for entry in catalog if not entry.obsolete]
    return entries, _form_for_one(catalog.metadata.get("Plural-Forms", ""))


def _form_for_one(plural_forms: str) -> int:
    """The index of the plural form for one. It is not always 0: Arabic starts with the form for zero."""
    rule = PLURAL_RULE.search(plural_forms)
    try:
        return gettext.c2py(rule[1])(1) if rule else 0
    except (ValueError, ZeroDivisionError):  # Such as a template's `plural=EXPRESSION`.
        return 0


def _read_po(content: bytes, name: str, encoding: str) -> polib.POFile:
    text = "".join(decode_chunks([content], encoding, name))
    if "\n" not in text:
        text = text.replace("\r", "\n")
    for space in ODD_SPACES:
        text = text.replace(space, " ")
    try:
        # With a line feed, it is never taken for a path.
        return polib.pofile("\n".join([*_plain_lines(text, name, encoding), ""]), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{error}; {FIX}", name) from None


def _plain_lines(text: str, name: str, encoding: str) -> list[str]:
    """As many lines, with each keyword's strings as one on its own line, and no numeric escapes.

    polib would silently misread such an escape, an open quote, or a remark after a string.
    """
    lines = [line.strip() for line in text.split("\n")]
    strings: dict[int, list[str]] = {}
    for index, line in enumerate(lines):
        if not line or line.startswith("#"):
            continue
        if not (parts := PO_LINE.fullmatch(line)) or not (parts[1] or strings):
            raise InputError(f"cannot read this line of the catalog; {FIX}", name, index + 1)
        lines[index] = (parts[1] or "").replace(" ", "")
        strings.setdefault(index if parts[1] else next(reversed(strings)), []).extend(
            PO_STRING.findall(parts[2])
        )

    def unescaped(found: re.Match[str]) -> str:
        if not (codes := re.findall(r"\\([0-7]+|x[0-9a-fA-F]+)", found[0])):
            return found[0].replace(STRING_END, "").replace(r"\a", " ")
        raw = bytes(int(code[1:], 16) if code[0] == "x" else int(code, 8) % 256 for code in codes)
        return polib.escape(" ".join(re.split("[\x1c-\x1e\x85\u2028\u2029]", raw.decode(encoding))))

    for index, own in strings.items():
        try:
            lines[index] += f' "{ESCAPE.sub(unescaped, STRING_END.join(own))}"'
        except UnicodeDecodeError:
            cause = f"its numeric escapes are not valid {encoding}; correct them, or the header's charset"
            raise InputError(cause, name, index + 1) from None
    return lines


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
