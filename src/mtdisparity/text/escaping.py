"""Hiding the characters that Moses' file formats reserve, as sacremoses does, which is slow to load."""

import re

ENTITIES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
# Older releases of Moses wrote the last three.
CHARACTERS = {entity: text for text, entity in ENTITIES.items()} | {"&bar;": "|", "&bra;": "[", "&ket;": "]"}
RESERVED = re.compile("|".join(map(re.escape, ENTITIES)))
ENTITY = re.compile("|".join(CHARACTERS))


def escape(text: str) -> str:
    return RESERVED.sub(lambda match: ENTITIES[match[0]], text)


def unescape(text: str) -> str:
    return ENTITY.sub(lambda match: CHARACTERS[match[0]], text)
