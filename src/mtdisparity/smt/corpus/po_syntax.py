"""The entries of a .po file, as msgfmt compiles them.

Read by hand: Babel leaves octal and hex escapes as they stand, and refuses catalogs that msgfmt takes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mtdisparity.errors import InputError

STRING = r'"((?:[^"\\]|\\.)*+)"'
LINE = re.compile(rf"(msgctxt|msgid_plural|msgid|msgstr)? *(?:\[ *(\d\d?) *\])? *((?:{STRING} *)*+)(?:#.*)?")
KEYWORDS_IN_ORDER = re.compile(r"(msgctxt )?msgid (msgstr|msgid_plural( msgstr\[\d+\])+)")
ESCAPE = re.compile(r'\\([0-7]{1,3}|x[0-9A-Fa-f]+|[abfnrtv"\\])')
NAMED_BYTES = dict(zip('abfnrtv"\\', b'\a\b\f\n\r\t\v"\\', strict=True))


@dataclass
class Entry:
    line: int
    fuzzy: bool
    strings: list[tuple[str, list[str]]] = field(default_factory=list)
    """Each keyword, and the pieces of its string as they are written."""


def parse_po(text: str, name: str, encoding: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each entry's context, id and translations. Fuzzy entries are left out, except for the header."""
    for entry in _entries(text, name):
        keywords = [keyword for keyword, _ in entry.strings]
        if not (KEYWORDS_IN_ORDER.fullmatch(" ".join(keywords)) and all(p for _, p in entry.strings)):
            raise InputError("the entry is malformed; `msgfmt --check` shows how", name, entry.line)
        try:
            texts = {keyword: _unescape(pieces, encoding) for keyword, pieces in entry.strings}
        except UnicodeError:
            message = f"the escaped bytes are not {encoding}; mend them, or the header's charset"
            raise InputError(message, name, entry.line) from None
        if not entry.fuzzy or not texts["msgid"]:
            forms = [texts[keyword] for keyword in sorted(texts) if keyword.startswith("msgstr")]
            yield texts.get("msgctxt", ""), texts["msgid"], forms


def _entries(text: str, name: str) -> Iterator[Entry]:
    entry, fuzzy = None, False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("#,"):
            fuzzy |= "fuzzy" in re.split("[ ,]+", line)
        elif line.startswith("#~"):
            fuzzy = False  # The flags above were an obsolete entry's.
        if not line or line.startswith("#"):
            continue
        parts = LINE.fullmatch(line)
        if not parts or not (parts[1] or entry):
            raise InputError("not a line of a gettext catalog; look for a missing quote", name, number)
        keyword, index, strings = parts.group(1, 2, 3)
        follows_context = entry and entry.strings[-1][0] == "msgctxt"
        if entry is None or keyword == "msgctxt" or (keyword == "msgid" and not follows_context):
            if entry:
                yield entry
            entry, fuzzy = Entry(number, fuzzy), False
        if keyword:
            entry.strings.append((f"{keyword}[{index}]" if index else keyword, []))
        entry.strings[-1][1].extend(re.findall(STRING, strings))
    if entry:
        yield entry


def _unescape(pieces: list[str], encoding: str) -> str:
    """Escapes stand for bytes, and one character's bytes may be spread over two pieces."""
    content = bytearray()
    for piece in pieces:
        text, *rest = ESCAPE.split(piece)
        content += text.encode(encoding)
        for escape, text in zip(rest[::2], rest[1::2], strict=True):
            content.append(_byte(escape))
            content += text.encode(encoding)
    return content.decode(encoding)


def _byte(escape: str) -> int:
    if escape in NAMED_BYTES:
        return NAMED_BYTES[escape]
    return (int(escape[1:], 16) if escape.startswith("x") else int(escape, 8)) % 256
