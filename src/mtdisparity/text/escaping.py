"""Hiding the characters that Moses' file formats reserve: & | < > ' " [ ]."""

import re
from functools import cache
from typing import Any

RESERVED = re.compile(r"""[&|<>'"\[\]]""")


def escape(text: str) -> str:
    return _moses()[0].escape_xml(text) if RESERVED.search(text) else text


def unescape(text: str) -> str:
    return _moses()[1].unescape_xml(text) if "&" in text else text


@cache
def _moses() -> tuple[Any, Any]:
    from sacremoses import MosesDetokenizer, MosesTokenizer  # Takes most of a second.

    return MosesTokenizer(), MosesDetokenizer()
