"""Languages in any spelling: `zh`, `zho`, `cmn`, `zh-TW`, `zho_Hans` and `Chinese` are one."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from mtdisparity.errors import InputError

SIDE_TITLES = {
    "source": {"source", "src", "original"},
    "target": {"target", "tgt", "trg", "reference", "ref", "translation"},
}
# Spellings that CLDR lacks.
_ALIASES = {"jp": "ja", "cn": "zh", "mandarin": "zh", "farsi": "fa", "bengali": "bn", "myanmar": "my"}
# The language whose tokenizer and segmenter serve all text in a script.
_LANGUAGE_OF_SCRIPT = {
    **dict.fromkeys(("Hans", "Hant", "Hani"), "zh"),
    **dict.fromkeys(("Jpan", "Hira", "Kana"), "ja"),
    **dict.fromkeys(("Kore", "Hang"), "ko"),
    **{"Thai": "th", "Khmr": "km", "Laoo": "lo", "Mymr": "my", "Tibt": "bo"},
}


@cache
def base_language(language: str) -> str:
    """The shortest code: `pt` for `pt_BR`, `PT-br`, `por` or `Brazilian Portuguese`."""
    code = _as_code(language).partition("_")[0]
    return code if len(code) < 3 else _cldr("language_aliases").get(code, code).partition("_")[0]


def usual_script(language: str) -> str | None:
    """The script that the code names, as `ku_Arab` does, or else the usual one in its region."""
    subtags = _as_code(language).split("_")[1:]
    if named := [subtag.title() for subtag in subtags if len(subtag) == 4 and subtag.isalpha()]:
        return named[0]
    base = base_language(language)
    base = _cldr("language_aliases").get(base, base).partition("_")[0]
    if base in ("", "und"):
        return None
    usual = _cldr("likely_subtags")
    codes = [*(f"{base}_{region.upper()}" for region in subtags), base]
    return next((usual[code].split("_")[1] for code in codes if code in usual), None)


def written_like(language: str) -> str:
    """The code to choose a tokenizer or segmenter by: `zh` for Cantonese, `und` for `ja-Latn`."""
    base = base_language(language)
    transliterated = base in _LANGUAGE_OF_SCRIPT.values()
    return _LANGUAGE_OF_SCRIPT.get(usual_script(language) or "", "und" if transliterated else base)


def match_language(wanted: str, present: Collection[str], path: Path | str | None = None) -> str | None:
    """The code that is `wanted`, in any spelling, or else its only regional form: ko_KR for ko."""
    if as_written := [code for code in present if _subtags(code) == _subtags(wanted)]:
        return as_written[0]
    key = _spelling(wanted)
    exact = [code for code in present if _spelling(code) == key]
    regional = sorted(code for code in present if _spelling(code).startswith(f"{key}_"))
    general = [code for code in present if key.startswith(f"{_spelling(code)}_")]
    if not exact and len(regional) > 1:
        raise InputError(f"the language {wanted} could be {' or '.join(regional)}; give the full code", path)
    return next(iter(exact or regional or general), None)


def refuse_mixed_regions(wanted: str, used: Collection[str], path: Path | str | None = None) -> None:
    """zh-CN in one part of a corpus and zh-TW in the next are as ambiguous as both side by side."""
    spellings = {_spelling(code): code for code in sorted(used)}
    spellings.pop(_spelling(wanted), None)
    match_language(wanted, spellings.values(), path)


def side_named(title: str, source_language: str | None, target_language: str | None) -> str | None:
    """The side that a column's title stands for: `src`, `ko_KR`, `Korean` and `한국어` may be the source."""
    word = re.split("[-_@.]", title.lower())[0].rstrip(" 0123456789")
    for side, language in (("source", source_language), ("target", target_language)):
        if word in SIDE_TITLES[side] or (language and _is_name_of(word, base_language(language))):
            return side
    return None


def _is_name_of(word: str, code: str) -> bool:
    from babel import Locale, localedata

    own_name = Locale(code).languages.get(code, code) if localedata.exists(code) else code
    return base_language(word) == code or word == own_name.lower()


def _subtags(code: str) -> list[str]:
    return re.split("[-_]", code.lower())


def _spelling(code: str) -> str:
    language, *subtags = _subtags(code)
    return "_".join([base_language(language) if language.isalpha() else language, *subtags])


def _as_code(language: str) -> str:
    """In lower case, with `_` between its parts."""
    written = language.strip().lower()
    first, *rest = re.split(r"[-_@.(), ]+", written.rstrip(")"))
    names = _ALIASES if len(first) < 4 and " " not in written else _english_names()
    return names.get(written) or "_".join([names.get(first, first), *rest])


@cache
def _english_names() -> dict[str, str]:
    from babel import Locale

    return {name.lower(): code.lower() for code, name in Locale("en").languages.items()} | _ALIASES


def _cldr(table: str) -> dict[str, str]:
    from babel.core import get_global

    return get_global(table)  # type: ignore[arg-type, return-value]
