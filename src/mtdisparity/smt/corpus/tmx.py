"""A translation memory as a corpus, without its formatting codes."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.text.bilingual.markup import NATIVE_CODE, iter_elements, name_of, text_of
from mtdisparity.text.bilingual.tmx import variants_of
from mtdisparity.text.languages import match_language, refuse_mixed_regions

logger = logging.getLogger(__name__)

# Some codes stand for a gap between words: by their type (line, column or page break), or by their content.
BREAK_TYPE = re.compile(r"(x-)?(lb|cb|pb|br|tab|nbsp|line-?break)", re.IGNORECASE)
BREAK_CODE = re.compile(
    r"</?(\w+:)?(br|cr|tab|line-break|p|li|td|div)(?![\w:-])|^\{?\\(line|par|tab|n|r|t)\b|^(\s+|&nbsp;)$",
    re.IGNORECASE,
)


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
    for unit in iter_elements(path, encoding, "tu"):
        variants = variants_of(unit, _plain_text)
        texts = {code: normalize(text) for code, text in variants.items() if text is not None}
        languages.update(texts)
        without_segment.update(variants.keys() - texts.keys())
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


def _plain_text(element: Element) -> str:
    return text_of(
        element, lambda child: _gap(child) if name_of(child) in NATIVE_CODE else _plain_text(child)
    )


def _gap(code: Element) -> str:
    return " " if BREAK_TYPE.fullmatch(code.get("type", "")) or BREAK_CODE.search(code.text or "") else ""
