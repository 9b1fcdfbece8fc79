"""Placeholders, markup and addresses that are lost, changed or invented."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from mtdisparity.checks.base import Check, Finding, Output, quoted
from mtdisparity.metrics.spelling.marks import SPECIAL_TOKENS
from mtdisparity.text.searching import rows_with

_PLACEHOLDER = re.compile(
    r"""
      (?P<url> (?:(?:https?|ftp)://|(?<![\w.])www\.) [!#-&(-;=?-Z^-z~]* [\w/=] )
    | (?P<email> (?<![\w.+@-]) [\w.+-]+ @ [\w-]+ (?:\.[\w-]+)+ )
    | (?P<tag> </? (?:[A-Za-z][\w:.-]*|\d+) (?:\s+[\w:-]+\s*=\s*[^<>]*)? \s*/?> )
    | (?P<named> %\(\w+\) [-+#0-9.]* [a-zA-Z] | %<\w+>[a-z] | %[A-Z][A-Z_]{2,}% )
    | (?P<printf> (?<![\d%]) % (?:\d+\$)? [-+#0-9.]* (?:ll?|hh?|z)? (?:[sd@]|[ifruxXgc](?![a-z]))
        (?![a-z]{2}) )
    | (?P<numbered> (?<![\d%]) %[1-9] (?![\d.,]?\d) )
    | (?P<icu> \{ \s*\w+\s*,\s* (?:plural|selectordinal|select) \s*, )
    | (?P<brace> \{\{ [^{}]{1,60} \}\} | \{%[^{}]*%\} | \{\$[^{}]*\$\}
        | [$%#]?\{ \s* (?u:[\w.$\[\]-]*) \s* (?:[:!][^{}\s]{1,20} | ,\s*(?:number|date|time|-?\d)[^{}]*)? \} )
    | (?P<variable> (?<![\w$]) \$[A-Za-z_]{2}\w*\$? )
    | (?P<handle> (?<![A-Za-z@]) @\w[\w\u00c0-\u024f]* )
    """,
    re.ASCII | re.VERBOSE,
)
_MARKS = (*"%{<@$", "://", "www.")  # Each has one of these, and their search is far quicker.
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_TRANSLATED_ATTRIBUTES = ("alt", "title", "placeholder", "label", "aria-label", "value", "content")
_HASHTAG = re.compile(r"(?<!\S)#\S+")
_SELECTOR = re.compile(r"\s*(?:offset:\d+\s*)?([^\s{}]+)\s*\{")
_PLURAL_FORMS = re.compile(r"zero|one|two|few|many|=\d+")


class Placeholder(NamedTuple):
    key: str
    """What must stay the same."""
    kind: str
    text: str
    start: int
    end: int


class Placeholders(Check):
    """The source shows what to keep, or else the reference. What a reference also does is no error."""

    meaning = "with a broken placeholder"

    @property
    def applies(self) -> bool:
        return bool(self.texts.source or self.texts.references)

    @cached_property
    def _originals(self) -> dict[int, list[list[Placeholder]]]:
        """Those of the source and of each reference, for the segments that may have some."""
        sides = (self.texts.source, *self.texts.references)
        return {row: self._in_originals(row) for lines in sides for row in rows_with(lines, _MARKS)}

    def _in_originals(self, row: int) -> list[list[Placeholder]]:
        return [placeholders(text) for text in self.given.originals[row] if text]

    def find(self, lines: Output) -> Iterator[Finding]:
        for row in sorted(self._originals.keys() | rows_with(lines, _MARKS)):
            line, originals = lines[row], self._originals.get(row) or self._in_originals(row)
            found = placeholders(line)
            if originals and (found or originals[0]):
                yield from self._compare(row, line, found, originals)

    def _compare(
        self, row: int, line: str, found: list[Placeholder], originals: Sequence[list[Placeholder]]
    ) -> Iterator[Finding]:
        own, counts = _keys(found), list(map(_keys, originals))
        lost = [one for one in originals[0] if all(own[one.key] < count[one.key] for count in counts)]
        added = [one for one in found if all(own[one.key] > count[one.key] for count in counts)]
        if not self.texts.references:
            lost = [one for one in lost if not _may_be_a_word(one, line, added)]
            added = [one for one in added if lost or one.kind != "handle"]
        # Turkish writes 5% as %5.
        added = [one for one in added if lost or one.kind != "numbered"]
        # Special tokens have a check of their own.
        added = [one for one in added if not SPECIAL_TOKENS.sign.pattern.fullmatch(one.text)]
        # Losing one unnumbered argument moves the later ones, which are not to blame.
        written, expected = (Counter(one.text for one in side) for side in (found, originals[0]))
        gone = [one for one in lost if written[one.text] < expected[one.text]]
        new = [one for one in added if written[one.text] > expected[one.text]]
        for before, after in zip(gone, new, strict=False):
            yield Finding(row, f"{quoted(before.text)} became {quoted(after.text)}", after.start, after.end)
        for one in gone[len(new) :]:
            yield self.lost(row, one.text, one.start, one.end)
        for one in new[len(gone) :]:
            yield Finding(row, f"{quoted(one.text)} is added", one.start, one.end)
        if not gone and not new:
            moved = (
                added[0] if added else None if any(map(_closed_early, originals)) else _closed_early(found)
            )
            if moved:
                yield Finding(row, f"{quoted(moved.text)} is out of order", moved.start, moved.end)


def placeholders(text: str) -> list[Placeholder]:
    """Those of a text, in order. Of an ICU message they are the parts that no language changes."""
    if not _has_mark(text):
        return []
    found, unnumbered = [], 0
    text, messages = _without_icu_syntax(text)
    for match in _PLACEHOLDER.finditer(text):
        kind, key = str(match.lastgroup), match[0]
        if kind == "tag":
            key = _tag_key(key)
        elif kind == "printf" and "$" not in key:  # A translation may number the arguments to reorder them.
            unnumbered += 1
            key = f"%{unnumbered}${key[1:]}"
        elif kind == "brace":
            key = key.replace(" ", "")
        found.append(Placeholder(key, kind, match[0], *match.span()))
    if messages:  # Languages differ in their number of plural forms, and each form repeats the arguments.
        return list({one.key: one for one in [*messages, *found]}.values())
    return found


def without_placeholders(text: str) -> str:
    """With spaces in their place, so that the rest stays where it is."""
    return _PLACEHOLDER.sub(lambda match: " " * len(match[0]), text) if _has_mark(text) else text


def prose(text: str) -> str:
    """Without placeholders and hashtags, which a good translation may keep as they are."""
    return _HASHTAG.sub(" ", without_placeholders(text))


def _has_mark(text: str) -> bool:
    return any(map(text.__contains__, _MARKS))


def _without_icu_syntax(text: str) -> tuple[str, list[Placeholder]]:
    """The text with the frame of each `{n, plural, one {…} other {…}}` blanked, and that frame's parts."""
    parts: list[Placeholder] = []
    letters = list(text)

    def take(key: str | None, start: int, end: int) -> None:
        parts.extend([Placeholder(key, "icu", text[start:end].strip(), start, end)] if key else [])
        letters[start:end] = " " * (end - start)

    for head in _PLACEHOLDER.finditer(text) if "plural" in text or "select" in text else ():
        if head.lastgroup != "icu":
            continue
        name, at = head[0].replace(" ", ""), head.end()
        take(name, *head.span())
        while (selector := _SELECTOR.match(text, at)) and (end := _closing_brace(text, selector.end())):
            take(None if _PLURAL_FORMS.fullmatch(selector[1]) else name + selector[1], *selector.span())
            take(None, end, at := end + 1)
            if (sign := text.find("#", selector.end(), end)) >= 0:
                take(f"{name}#", sign, sign + 1)
        if text[at:].lstrip().startswith("}"):
            take(f"{name}}}", at, text.index("}", at) + 1)
    return "".join(letters), parts


def _closing_brace(text: str, start: int) -> int:
    """The place of the brace that closes the one before `start`; 0 if there is none."""
    depth = 1
    for brace in re.finditer("[{}]", text[start:]):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return start + brace.start()
    return 0


def _may_be_a_word(one: Placeholder, line: str, added: Sequence[Placeholder]) -> bool:
    """People translate a stand-in such as @user12, and write a share's $symbol as its name."""
    if stand_in := re.fullmatch(r"@user(\d+)", one.text):
        from rapidfuzz.distance import Levenshtein  # Few texts need it.

        words = re.findall(rf"[@＠]([^\s\d@]+){stand_in[1]}(?!\d)", line)
        return any(Levenshtein.distance(word, "user") > 1 for word in words)
    return bool(re.fullmatch(r"\$[a-z]{2,4}", one.text)) and not added


def _tag_key(tag: str) -> str:
    kept = sorted(
        f"{name}={value.strip(chr(34) + chr(39))}" if name not in _TRANSLATED_ATTRIBUTES else name
        for name, value in _ATTRIBUTE.findall(tag.rstrip("/> "))
    )
    return " ".join([tag.rstrip("/> ").split()[0].lower(), *kept])


def _closed_early(found: Sequence[Placeholder]) -> Placeholder | None:
    """The first closing tag whose element is not the innermost open one."""
    tags = [(one.key.split()[0][1:], one) for one in found if one.kind == "tag"]
    closed, open_names = {name[1:] for name, _ in tags if name[0] == "/"}, []
    for name, tag in tags:
        if name in closed:
            open_names.append(name)
        elif name[0] == "/" and (not open_names or open_names.pop() != name[1:]):
            return tag
    return None


def _keys(found: Sequence[Placeholder]) -> Counter[str]:
    return Counter(one.key for one in found)
